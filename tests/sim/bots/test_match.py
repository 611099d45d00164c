import time
from argparse import Namespace
from contextlib import closing

import pytest

from core.controls import HARD
from core.replay.playback import Playback
from core.saves.journal import Store
from sim.bots.match import BotMatch
from sim.bots.rival import Rival
from sim.bots.strong import StrongEngine
from sim.errors import UserError
from tests.helpers import Player as Person
from tests.helpers import json_of
from tests.sim.bots.helpers import guest
from tests.sim.terminal import Terminal


class SlowMachine(StrongEngine):
    """Each answer is ready only when it has been asked for that many times."""

    def __init__(self, polls):
        super().__init__(300)
        self.polls = polls

    def ask(self, situation):
        super().ask(situation)
        self.left = self.polls

    def answer(self, wait):
        self.left -= 1
        return None if self.left >= 0 else super().answer(wait)


def options(**keys):
    return Namespace(**{"bot": None, "pace": None, "think": None, "rules": None, "mode": None} | keys)


def played_out(polls):
    """The person sends a row every 67 ticks, drops a piece every 150, and so loses."""
    person = Person(replay_bytes=1 << 16)
    match = BotMatch(person.app, SlowMachine(polls), 2, None, 5)
    person.app.show(match)
    while not person.host.replays:
        ticks = match.game.ticks
        match.game.mode.sent += ticks % 67 == 66 and not match.game.over
        if ticks % 150 == 149:
            match.recorder.press(HARD)
        waits = match.countdown or match.game.over
        person.app.tick()
        assert waits or match.game.over or match.game.ticks == ticks + 1
    return match, person.host.replays[0]


def test_a_slow_machine_plays_the_same_match_and_its_replay_needs_no_bot():
    (_, quick_replay), (slow, replay) = played_out(0), played_out(10)
    rival = slow.rival.game
    assert rival.won and rival.mode.taken > 10 and slow.game.mode.taken > 0
    assert replay.events == quick_replay.events and replay.rival.events[:-9] in quick_replay.rival.events
    playback = Playback(replay)
    playback.finish()
    assert (playback.game.well.rows, playback.game.mode.rival.well.rows) == (slow.game.well.rows, rival.well.rows)


def test_a_bot_that_fails_forfeits_and_is_started_again():
    person = Person()
    with closing(Rival(person.app, options(bot=guest("dies"), pace=30))) as rival:
        rival.play(wait=True)
        for _ in range(2):
            match = person.screen
            while person.screen is match:
                person.app.tick()
                time.sleep(0.001)
            assert match.game.won and match.rival.game.pieces == 2
            person.tap("A")
    assert "ended with status 1" in person.host.warnings[0]


def test_the_menu_keeps_the_pace():
    store = Store()
    for before, after in (("2", "1.5"), ("1.5", "1.25")):
        person = Person(store)
        rival = Rival(person.app, options())
        assert not rival.items("classic")
        rival.items("modern")[0].choose()
        assert person.screen.items[0].value == before
        person.tap("UP LEFT")
        assert person.screen.items[0].value == after


@pytest.mark.parametrize("keys", [{"bot": "strong", "mode": "sprint"}, {"pace": 1, "mode": "versus"}, {"pace": 99}])
def test_flags_that_make_no_match(keys):
    with pytest.raises(UserError, match="--bot|pace"):
        Rival(Person().app, options(**keys))


def test_watching_in_a_terminal():
    with Terminal("bot", "--bot", "strong", "--pace", 30, "--lines", 2, "--seed", 1) as terminal:
        terminal.until("FINISHED")
        terminal.send("q")
        assert terminal.exit_status() == 0


def test_a_fault_while_watching_gives_the_terminal_back():
    with Terminal("bot", "--bot", guest("babbles"), "--pace", 30) as terminal:
        assert terminal.exit_status() == 2 and terminal.is_restored()
        assert b"JSON object" in terminal.output and b"\x1b]0;owned" not in terminal.output


def test_a_match_in_a_terminal(capsys):
    with Terminal("--bot", "strong", "--seed", 4) as terminal:
        terminal.playing()
        terminal.send(" x" * 20)
        terminal.until("AGAIN")
        terminal.send("\x03")
        assert terminal.exit_status() == 0
    replayed = json_of(capsys, "replay", "--json")
    assert replayed["over"] and not replayed["won"]
