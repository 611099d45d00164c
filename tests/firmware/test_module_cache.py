"""What a board preloads, and what it unloads."""

import re
import sys
from types import SimpleNamespace

import pytest

from core import word_table, words
from core.picture.canvas import Canvas
from firmware import spare_memory
from tests.firmware.conftest import Reload
from tests.helpers import ROOT

SCREEN = "core.app.screens."


def loaded(prefix):
    return {name.removeprefix(prefix) for name in sys.modules if name.startswith(prefix)}


def test_every_module_that_the_policy_names_exists():
    names = re.findall(r'"((?:core|firmware)[\w.]+\w)"', (ROOT / "firmware/residency.py").read_text("utf-8"))
    paths = [ROOT / name.replace(".", "/") for name in names]
    assert len(names) > 20 and not [path for path in paths if not (path.is_dir() or path.with_suffix(".py").is_file())]


def test_the_title_preloads_a_game_and_a_game_unloads_the_menus(model):
    model.power_on()
    model.run(300)
    assert loaded(SCREEN) == {"play", "resume"} and "modern" in loaded("core.rules.")
    model.start()
    assert loaded(SCREEN) == {"play"} and "menu_view" not in loaded("core.picture.")
    assert not hasattr(sys.modules["core.app.screens"], "resume") and not words._pages


def test_a_paused_games_modules_stay_while_other_menus_show(model):
    """Unloaded, they would live on in the game, and the next import would load a second copy."""
    model.power_on()
    model.start()
    play = sys.modules[SCREEN + "play"]
    model.tap("START DOWN DOWN A")
    model.run(200)
    assert model.app.screen.title == "OPTIONS" and sys.modules[SCREEN + "play"] is play
    assert loaded("core.modes.") == {"marathon"}


def test_nothing_is_preloaded_in_a_full_heap(model):
    model.power_on()
    model.free_bytes = 20_000
    model.run(300)
    assert not loaded(SCREEN)


@pytest.fixture
def low_memory(model, monkeypatch):
    """The model is a Pico that runs the source."""
    free = property(lambda _: 90_000 if "firmware.start" in sys.modules else 160_000)
    monkeypatch.setattr(type(model), "free_bytes", free, raising=False)
    monkeypatch.setitem(sys.modules, "storage", SimpleNamespace())  # the idle title loads the second copy's code


def test_source_on_a_pico_has_the_pause_ready_in_a_game(model, low_memory):
    model.power_on()
    model.run(300)
    assert not loaded(SCREEN)
    model.start()
    assert "pause" in loaded(SCREEN) and "plain_menu" in loaded("core.picture.")


def test_source_on_a_pico_lets_go_of_the_sounds_in_a_pause_and_plays_them_after_it(model, low_memory):
    def tones():
        return {model.run(50) or model.app.screen.tone for _ in range(30)}

    model.power_on()
    model.start()
    play = model.app.screen
    assert len(tones()) > 3
    model.tap("START")
    assert play._jukebox is None
    model.tap("A")
    model.run(1200)
    assert model.app.screen is play and len(tones()) > 3


def test_a_board_with_plenty_unloads_nothing(model):
    model.free_bytes = 330_000
    model.power_on()
    model.tap("DOWN A B DOWN DOWN A B")
    model.start()
    assert loaded(SCREEN) >= {"title", "help", "games", "play"} and words.whole_table == word_table.table()


def test_cached_widths_are_the_true_ones_and_only_so_many_are_kept():
    canvas, measured = Canvas(True, None), []
    canvas.text_width = lambda text: measured.append(text) or Canvas.text_width(canvas, text)
    spare_memory._cache_widths(canvas)
    assert canvas.text_width("WIDE") == canvas.text_width("WIDE") == Canvas.text_width(canvas, "WIDE")
    for number in range(1000):
        canvas.text_width(str(number))
    assert measured.count("WIDE") == 1 and canvas.text_width("WIDE") and measured.count("WIDE") == 2


@pytest.mark.parametrize("buttons", ["START", "START DOWN DOWN A"], ids=["in play", "in a menu"])
def test_after_an_upgrade_the_game_restarts_before_it_loads_anything(model, tmp_path, monkeypatch, buttons):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "code.py").write_text("old")
    model.power_on()
    model.start()
    *before, last = buttons.split()
    model.tap(" ".join(before))
    model.run(100)
    assert not model.reloads and not model.runtime.autoreload
    (tmp_path / "code.py").write_text("newer")
    modules = set(sys.modules)
    with pytest.raises(Reload):
        model.tap(last)
    assert model.runtime.autoreload and set(sys.modules) <= modules
