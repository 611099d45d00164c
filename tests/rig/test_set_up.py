"""Any parts on any pins, on real CircuitPython."""

import pytest

from sim.board.oled_chip import Oled
from tests.rig.full_store import full_nvm
from tests.rig.handheld import installed_flash, screen_of, settle, wait_ready, wait_restart
from tests.rig.images import PICO_2, PICO_9, PICO_10, with_nvm
from tests.rig.pico import Pico

pytestmark = pytest.mark.rig
LED, POWER_SAVING = 25, 23


def answer(pico, presses):
    for press in presses:
        settle(pico)
        pico.run(300)
        pico.tap(press, 80, 80)


def finish(pico, press):
    answer(pico, [press])
    wait_restart(pico)


def until_asked(pico):
    """Run until the display has been lit, which the set-up does once its page is drawn."""
    assert pico.run_until(lambda: pico.oled.on, 15_000, 50) and "ready" not in pico.serial, pico.serial


def moves(pico, press):
    before = screen_of(pico)["game"]["piece"]["x"]
    press()
    return screen_of(pico)["game"]["piece"]["x"] - before


def start(pico, button):
    pico.tap(button)
    assert pico.run_until(lambda: screen_of(pico).attributes().get("countdown") == 0, 15_000, 500)


@pytest.mark.parametrize(
    ("image", "source"), [(PICO_9, False), (PICO_10, False), (PICO_10, True), (PICO_2, False)], indirect=["image"]
)
def test_an_sh1106_and_four_buttons_on_other_pins_with_no_settings(image, source):
    flash = installed_flash(image, source)
    with Pico(flash if source else with_nvm(flash, full_nvm()), Oled("sh1106"), i2c=(26, 27)) as pico:
        pico.press(1)
        until_asked(pico)
        assert pico.driven_pins() <= {LED, POWER_SAVING}
        pico.release(1)
        answer(pico, [0, 1, 2, 3, 0, 0, 0, 0, 1, 3, 2])
        finish(pico, 3)
        wait_ready(pico)
        settle(pico)
        start(pico, 3)
        assert moves(pico, lambda: pico.tap(1)) == 1 and any(map(any, pico.oled.pixels()))
        pieces = screen_of(pico)["game"]["pieces"]
        pico.tap(2)
        pico.tap(2)
        assert screen_of(pico)["game"]["pieces"] == pieces + 1
        pico.tap(3, 1200)
        settle(pico)
        assert screen_of(pico)["title"] == "PAUSED" and "No display" not in pico.serial


@pytest.mark.parametrize("image", [PICO_9, PICO_10], indirect=True)
def test_options_lead_to_it_and_a_thumbstick_is_learned(image):
    def push(pin, volts):
        settle(pico)
        for level in (volts, 1.65):
            pico.set_volts(pin, level)
            pico.run(100)

    with Pico(installed_flash(image)) as pico:
        pico.set_volts(26, 1.65)
        pico.set_volts(27, 1.65)
        wait_ready(pico)
        answer(pico, "up a up up up a down".split())
        finish(pico, "a")
        pico.run(2500)
        push(26, 3.3)
        push(27, 3.3)
        answer(pico, [2] * 5)
        finish(pico, 2)
        wait_ready(pico)
        settle(pico)
        start(pico, 2)
        assert moves(pico, lambda: push(26, 3.3)) == -1 and moves(pico, lambda: push(26, 0)) == 1
