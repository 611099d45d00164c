"""What surrounds a match in the terminal: its replay, its rematch, and what is said of a bot that fails."""

import re
from contextlib import ExitStack

import pytest

from tests.helpers import json_of
from tests.sim.bots.helpers import guest
from tests.sim.terminal import Terminal

PLAYING = r"TIME +\d+:\d\d\.[1-9]"


class Friends:
    """A host and its guest, on loopback, after a match that the host has won."""

    def __init__(self, stack, guests_home):
        self.host = host = stack.enter_context(Terminal("host", "--bind", "127.0.0.1", "--port", 0))
        address, code = host.until(r"join (127.0.0.1:\d+) (\w{6})").groups()
        self.guest = stack.enter_context(Terminal("join", address, code, POCKETMINO_HOME=str(guests_home)))
        self.until("READY", "READY")
        host.send("\r")
        self.guest.send("\r")
        self.until(PLAYING, PLAYING)
        host.send(" ")
        self.guest.until(lambda: self.guest.send(" x") or host.read(0.03) or "YOU WIN" in host.text)
        self.until("AGAIN", "AGAIN")

    def until(self, on_host, on_guest=""):
        host, other = self.host, self.guest
        host.until(lambda: other.read(0.01) or (re.search(on_host, host.text) and re.search(on_guest, other.text)))


@pytest.fixture
def friends(tmp_path):
    with ExitStack() as stack:
        yield Friends(stack, tmp_path / "guest")


def test_r_asks_a_friend_for_a_rematch(friends):
    friends.until("R again")
    friends.host.send("r")
    friends.until("WAITING", "RIVAL IS READY")
    friends.guest.send("r")
    friends.until("WINS 1-0", "WINS 0-1")


def test_a_friend_stays_joined_through_the_usual_replay_viewer_and_practice_from_it(friends):
    host = friends.host
    host.click("REPLAY")
    friends.until("SPEED x1")
    host.send(" r")
    friends.until("0:00 / .*PAUSED")
    host.send("t")
    friends.until(r"(?s)PRACTICE.*TIME +0:02")  # longer than a silent line lasts
    assert "NO SIGNAL" not in friends.guest.text
    host.send(" q")
    friends.until("KEEP FOR LATER")
    host.click("KEEP FOR LATER")
    friends.until("YOUR WINS +1")
    host.click("AGAIN")
    friends.guest.send("\r")
    friends.until("WINS 1-0", "WINS 0-1")


@pytest.mark.parametrize("way_out", ["\x03", "pfq"])
def test_a_match_against_a_bot_that_is_broken_off_has_its_replay(way_out, capsys):
    with Terminal("--bot", guest("plain"), "--seed", 4) as terminal:
        terminal.playing()
        terminal.send(" " + way_out)
        assert terminal.exit_status() == 0
    assert json_of(capsys, "replay", "--json")["pieces"] == 1


def test_a_bots_fault_is_told_to_its_end_and_not_again_in_the_next_game():
    with Terminal("--bot", guest("dies") + " /dev" + "/." * 100 + "/null", "--pace", 30) as terminal:
        for _ in range(2):
            terminal.until(lambda: "AGAIN" in terminal.text and "panic" in terminal.text)
            terminal.send("r")
            terminal.until(lambda: "Space drop" in terminal.text and "Warning" not in terminal.text)
