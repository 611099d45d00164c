"""The pause has a small view of its own on the upright OLED. It must look exactly like any other menu."""

import pytest

from sim.board.simulator import Simulator
from tests.helpers import Player


@pytest.mark.parametrize("battery", [None, 0, 1, 2, 3])
@pytest.mark.parametrize(
    ("mode", "question"), [("marathon", None), ("practice", None), ("marathon", "QUIT"), ("marathon", "RESTART")]
)
def test_the_plain_view_draws_what_the_full_one_would(mode, question, battery):
    player = Player()
    player.host.battery = lambda: battery
    player.start(mode=mode)
    player.tap("UP START")
    if question:
        player.choose(question)
    plain, menu = Simulator(player.app), player.screen
    for step in ["", "DOWN", "DOWN", "fail", "UP UP UP", "fail", "DOWN"]:
        if step == "fail":
            player.app.journal.failing ^= True
            player.wait(1)
        else:
            player.tap(step)
        menu.is_plain = False
        full = Simulator(player.app).pixels()
        menu.is_plain = True
        assert plain.pixels() == full, step
    assert type(plain.painter._view).__name__ == "PlainMenuView"
