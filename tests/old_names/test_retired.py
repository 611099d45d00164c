"""What is retired still does what it did."""

import subprocess
import sys

import pytest

from core.picture.canvas import Canvas
from tests.helpers import ROOT, Player, game_after


def test_pause_and_show_results_open_their_screens():
    from core.app.pause import Pause, pause
    from core.app.results import show_results

    player = Player()
    player.start()
    play = player.screen
    pause(play)
    assert isinstance(player.screen, Pause) and not play.hurried
    show_results(play)
    assert "AGAIN" in player.labels()


def test_options_are_tuples_with_labels():
    from core.saves.options import OPTIONS

    assert OPTIONS[1] == ("rate", "REPEAT RATE", range(9), {0: "MAX"})


def test_saved_names_attributes_that_are_there():
    game = game_after("hard")
    for part in (game, game.well, game.piece, game.lock, game.dice):
        assert part.SAVED and all(hasattr(part, name) for name in type(part).SAVED)


@pytest.mark.parametrize("upright", [True, False])
def test_initials_are_drawn(upright):
    from core.picture.lettering import draw_initials

    pictures = set()
    for letters in ("AAA", "ABC"):
        canvas = Canvas(upright, lambda *_: None)
        draw_initials(canvas, letters, 1)
        pictures.add(bytes(canvas.memory))
    assert len(pictures) == 2


def test_the_other_layouts_place_a_well():
    from core.picture.other_layouts import panel, sideways, strip

    from core.picture.layout import Layout

    game = game_after()
    assert [layout.cell for layout in (sideways(Layout(game)), panel(Layout(game), 5), strip(Layout(game), 4))] == [
        3,
        5,
        4,
    ]


def test_modules_are_loaded_and_forgotten():
    program = """if True:
        import sys
        from core.catalog import Setup
        from firmware import modules, name_table
        modules.load_early()
        for name in modules.wanted_soon(Setup("wide")) + modules.wanted_soon(Setup(mode="versus-hard")):
            __import__(name)
        modules.forget_all_but("wide")
        print([name in sys.modules for name in ("core.rules.wide", "core.rules.modern", "core.modes.versus")])
    """
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "[True, False, False]\n"


def test_a_tile_has_its_phases():
    from core.picture.layer import Tile

    phases = Tile(Canvas(False, lambda *_: None), 1, [1, 1]).phases
    assert (phases[0], phases[7]) == ((0b11,), (0b1000_0000, 128 << 8 | 1))
