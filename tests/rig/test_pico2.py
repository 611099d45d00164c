"""The game on a Pico 2. Its emulator is slow, so CI runs only the first of these."""

import pytest

from sim.board.simulator import LcdSimulator
from tests.helpers import Player
from tests.rig.full_store import full_nvm
from tests.rig.handheld import expect_no_crash, installed_flash, screen_of, switched_on, wait_ready
from tests.rig.images import PICO_2, with_nvm
from tests.rig.pico import Pico
from tests.rig.tour import Log, tour
from tests.rig.ways import plan

pytestmark = [pytest.mark.rig, pytest.mark.parametrize("image", [PICO_2], indirect=True)]

SLACK_BYTES = 100_000


def drops_a_piece(pico):
    """From the title. Returns whether the game counts the piece, and the display shows it."""
    pico.tap("start", 30, 0)
    assert pico.run_until(lambda: screen_of(pico).attributes().get("countdown") == 0, 5000, 250)
    before = bytes(pico.oled.ram)
    pico.tap("up", 30, 70)
    expect_no_crash(pico)
    return screen_of(pico)["game"]["pieces"] == 1 and pico.oled.on and bytes(pico.oled.ram) != before


def test_the_first_game(image):
    with Pico(installed_flash(image)) as pico:
        wait_ready(pico)
        assert drops_a_piece(pico)


def test_the_colour_hat(image):
    with switched_on(image, "pico-lcd-1.3") as pico:
        assert pico.oled.image() == LcdSimulator(Player().app).image()
        assert drops_a_piece(pico) and not pico.oled.ignored


@pytest.mark.timeout(3600)
def test_the_tour(image):
    route = plan(full_nvm())
    with switched_on(image, "pico", lambda flash: with_nvm(flash, full_nvm())) as pico:
        log = Log(pico)
        tour(pico, route, log.visit)
    assert min(stop.free for stop in log.stops) > SLACK_BYTES and "can't save" not in pico.serial
    assert len({stop.picture for stop in log.stops if stop.name.endswith("in play")}) == len(route.to_games)
