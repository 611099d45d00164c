"""Two boards, on a cable that spoils or drops one byte in a hundred."""

import re

import pytest

from core import controls
from core.bot.player import Bot
from core.catalog import Setup
from core.link import LOST
from core.modes.match import new_side
from core.replay.decoding import from_line
from core.replay.playback import Playback
from core.replay.snapshot import capture
from core.words import explain
from tests.rig.handheld import at_title, installed_flash, screen_of, used_flash
from tests.rig.heap import Heap
from tests.rig.images import PICO_9, PICO_10
from tests.rig.linked import linked
from tests.rig.pico import Pico, whats_missing

pytestmark = pytest.mark.rig

BUTTONS = {controls.LEFT: "left", controls.RIGHT: "right", controls.HARD: "up", controls.CW: "a", controls.CCW: "b"}
PRINT_PADS = """
import memorymap
from firmware.parts.cable_port import open_port
from firmware.wiring import Wiring

port = open_port(None, Wiring())
pads = memorymap.AddressRange(start=0x4001C024, length=8)[0:8]  # of GP8 and GP9
print("pulls", pads[0] & 8, pads[4] & 8)
"""


class Hands:
    """Presses the first board's buttons as a bot presses a copy's."""

    def __init__(self, boards, game):
        self._boards, self._game, self.release = boards, game, game.release

    def press(self, control):
        self._game.press(control)
        self._boards.tap(BUTTONS[control], 0, ms=25)
        self._boards.run(250 * (not self._game.piece.in_play))


def send_garbage(boards):
    copy = new_side(Setup(mode="match", seed=boards.screens()[0]["game"]["setup"]["seed"]))
    bot = Bot(copy, pace=1, recorder=Hands(boards, copy))
    while not copy.mode.sent:
        bot.tick()
    boards.run(500)
    return copy.mode.sent


def replayed(pico):
    playback = Playback(from_line(re.findall(r"pocketmino:\S+", pico.serial)[-1]))
    playback.finish()
    return playback.game


def test_circuitpython_10_plays_9(image):
    if reason := whats_missing(PICO_9):
        pytest.skip(reason)

    def expect_room():
        assert min(Heap(pico).free for pico in boards.picos) >= 30_000

    with linked(used_flash(PICO_10), used_flash(PICO_9), damage=0.01) as boards:
        boards.start()
        sent = send_garbage(boards)
        assert boards.screens()[1]["game"]["mode"]["incoming"] == sent
        expect_room()

        boards.tap("start", 1)
        boards.until_kind("LinkPause")
        boards.tap("start", 1)
        boards.until_playing()
        boards.plugged = False
        boards.until_kind("LinkPause")
        assert all(explain(LOST) in screen.attributes().values() for screen in boards.screens())
        boards.plugged = True
        boards.until_playing()

        for _ in range(14):
            boards.tap("up", 1)
        boards.until_kind("Lobby")
        assert [screen["title"] for screen in boards.screens()] == ["YOU WIN", "YOU LOSE"]
        winner, loser = map(replayed, boards.picos)
        assert winner.won and capture(winner) == capture(loser.mode.rival)
        assert capture(loser) == capture(winner.mode.rival)

        boards.tap("down", 0, 1)
        boards.tap("a", 0, 1)
        boards.until_kind("LinkRerun")
        expect_room()
        boards.tap("b", 0, 1)
        boards.until_kind("Lobby")
        boards.tap("up", 0, 1)
        boards.tap("start", 0, 1)
        boards.until_playing()
        for screen, count in zip(boards.screens(), ("WINS 1-0", "WINS 0-1"), strict=True):
            assert count in screen.attributes().values()
        expect_room()


def test_tx_wired_to_rx_shows_nothing(flash):
    with at_title(flash) as pico:
        pico.cable_out.clear()
        for _ in range(100):
            echoed, pico.cable_out = list(pico.cable_out), bytearray()
            pico._send(cable=echoed, run=20)
        assert screen_of(pico)["version"] == 0 and "Pocketmino:" not in pico.serial


def test_rx_has_a_pull_up(image):
    with Pico(installed_flash(image, code_py=PRINT_PADS)) as pico:
        assert pico.run_until(lambda: "pulls 0 8" in pico.serial, 6000, 100), pico.serial
