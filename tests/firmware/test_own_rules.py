"""A file of rules that is dropped on the drive."""

import sys

import pytest

from core import catalog
from core.saves import scores
from sim.board.simulator import LcdSimulator
from sim.library import own_rules, rules
from sim.views.stills import oled_pixels, staged
from tests.firmware.test_handheld import notices, shows_the_app
from tests.helpers import game_after
from tests.sim.test_rules_on_a_board import HEAD, MINE


@pytest.fixture
def dropped(model, tmp_path, monkeypatch):
    """Switches on with these files on the drive, and nothing left from before."""
    ours = catalog.RULE_SETS[:]
    for name in ("pocketmino", "pocketmino.rules"):
        monkeypatch.setitem(sys.modules, name, None)

    def power_on(**files):
        catalog.RULE_SETS[:] = ours
        del sys.modules["pocketmino"]
        for name, text in files.items():
            (tmp_path / f"{name}.py").write_bytes(text if isinstance(text, bytes) else text.encode())
        if not model.power_on():  # after a trial, source restarts
            catalog.RULE_SETS[:] = ours
            assert model.power_on()
        sys.modules.setdefault("pocketmino", None)
        return model.app.screen.items[model.app.screen.cursor].label

    return power_on


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_title_offers_it_until_another_game_has_been_played(model, dropped, encoding):
    assert dropped(mine=MINE.replace("\n", "\r\n").encode(encoding)) == dropped() == "PLAY NARROW"
    assert model.start().well.width == 6
    model.tap("UP " * 40)
    model.run(2000)
    assert shows_the_app(model) and dropped() == "PLAY NARROW"
    model.app.play("modern", "zen")
    model.run(1000)
    model.tap("UP START UP A UP A")
    assert dropped() == "PLAY ZEN" and scores.totals(model.app.journal)[0] == 2
    assert dropped(mine=MINE.replace("= 6", "= 7")) == "PLAY NARROW"


def test_it_has_the_desktops_modes_with_or_without_its_trial(dropped):
    for _ in range(2):
        dropped(mine=MINE, other=HEAD.replace("import Modern", "import *"))
        assert set(catalog.modes("mine")) - set(catalog.modes("narrow")) == {"marathon", "master"}


def test_no_other_file_is_run(model, dropped, monkeypatch):
    shown = notices(model, monkeypatch)
    assert dropped(blink="1 // 0") == "PLAY MARATHON" and not shown


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("X = 1 // 0", "mine.py line 4", "division"),
        ("    height = 2", "mine.py", "height must be"),
        ("    period = lambda self, level: 0.5", "mine.py", "must be a whole number"),
        ("#" * 17000, "mine.py", "larger than"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_shown_and_the_game_starts_without_it(model, dropped, monkeypatch, text, place, cause):
    shown = notices(model, monkeypatch)
    assert dropped(mine=HEAD + text) == "PLAY MARATHON" and "mine" not in catalog.rule_names()
    assert shown[0][1].endswith(place) and cause in shown[0][3] and shows_the_app(model)


@pytest.mark.parametrize("mode", ["endless", "versus"])
@pytest.mark.parametrize(("width", "height"), [(4, 4), (4, 40), (16, 4), (16, 40), (11, 24)])
def test_the_strangest_wells_can_be_drawn_on_every_display(width, height, mode):
    figures = {"width": width, "height": height, "previews": 7}
    figures["shapes"] = rules.build(**dict.fromkeys("IOTSZJL", "#/#/#/#"))
    app = staged(game_after("hold hard", rules=own_rules.offer(type("Odd", (rules.Modern,), figures)()), mode=mode))
    assert all(any(map(any, oled_pixels(app, rotation))) for rotation in (0, 90))
    assert all(LcdSimulator(app, *size).image().getbbox() for size in ((128, 128), (135, 240), (240, 240), (240, 320)))
