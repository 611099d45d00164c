"""A board that runs short of heap, on real CircuitPython."""

import pytest

from core.app.screens.games import group_of
from core.replay.playback import Playback
from core.words import say
from tests.rig.handheld import (
    at_title,
    choose,
    installed_drive,
    installed_flash,
    kept_game,
    screen_of,
    start_game,
    wait_ready,
)
from tests.rig.pico import Pico
from tests.rig.tour import Visitor

pytestmark = pytest.mark.rig

HOG_PIN = 22
HOGGING = """
import board, digitalio
from firmware.loop import Loop
from firmware.main import main

pin = digitalio.DigitalInOut(board.GP22)
pin.switch_to_input(digitalio.Pull.UP)

def run(loop):
    while pin.value:
        loop.step()
    hoard = None
    while True:
        hoard = [hoard, bytearray(100)]

Loop.run = run
main()
"""


def test_when_memory_runs_out_the_player_is_told_and_the_game_goes_on_after_a_restart(image, tmp_path):
    with at_title(installed_drive(tmp_path, image, code_py=HOGGING)) as pico:
        start_game(pico)
        for _ in range(3):
            pico.tap("up", 40, 160)
        in_play = bytes(pico.oled.ram)
        pico.tap(HOG_PIN, 100, 0)
        assert pico.run_until(lambda: "ran out of memory" in pico.serial, 3000, 50)
        pico.run(500)
        assert "The game is kept" in pico.serial and "Traceback" not in pico.serial
        assert pico.oled.on and any(pico.oled.ram) and pico.oled.ram != in_play and not pico.buzzer_hertz()
        assert Playback(kept_game(pico.flash())).game.pieces == 3

        assert pico.run_until(lambda: pico.serial.count("Pocketmino ready") == 2, 8000, 100)
        pico.serial = pico.serial[pico.serial.rindex("Pocketmino ready") :]
        wait_ready(pico)
        choose(pico)
        assert screen_of(pico)["game"]["pieces"] == 3


def test_a_board_with_too_little_heap_says_so_in_words(image, tmp_path):
    small = "hoard = [bytearray(1000) for _ in range(70)]\nfrom firmware.main import main\nmain()"
    with Pico(installed_drive(tmp_path, image, code_py=small)) as pico:
        assert pico.run_until(lambda: "too little memory" in pico.serial, 6000, 50), pico.serial
        pico.run(500)
        assert pico.oled.on and any(pico.oled.ram) and "Traceback" not in pico.serial


@pytest.mark.parametrize(("source", "mode"), [(False, "MARATHON"), (True, "MARATHON"), (True, "VERSUS")])
def test_there_is_room_for_a_game_its_initials_and_its_replay(image, source, mode):
    stops = []
    with at_title(installed_flash(image, source)) as pico:
        visitor = Visitor(pico, lambda name, wait_ms: stops.append(name))
        visitor.follow(("GAMES", "MODERN", say(group_of(mode.lower())), mode))
        visitor.play_and_replay(mode)
        visitor.go_home()
    assert f"{mode}, replay" in stops and "memory" not in pico.serial
