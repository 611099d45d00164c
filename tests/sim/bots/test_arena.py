import json
import time

import pytest

from sim.cli import main
from tests.sim.bots.helpers import guest


def arena(capsys, *arguments):
    assert main(["bot", "--seed", "3", "--json", *arguments]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_strong_bot_beats_the_handhelds(capsys):
    found = arena(capsys, "--bot", "strong", "--rival", "handheld", "--games", "2")
    assert (found["games"], found["draws"], found["bot"]["wins"], found["rival"]["wins"]) == (2, 0, 2, 0)
    assert found["bot"]["attack"] > found["rival"]["attack"] and found["rival"]["forfeits"] == 0


def test_a_pair_of_games_is_fair_and_a_long_one_is_a_draw(capsys):
    found = arena(capsys, "--rival", "handheld", "--games", "2", "--lines", "30")
    assert found["draws"] == 2 and found["bot"] == found["rival"] and found["bot"]["pieces"] > 20


def test_a_bot_that_fails_forfeits_and_starts_anew(capsys):
    rival = arena(capsys, "--rival", guest("dies"), "--games", "2")["rival"]
    assert (rival["forfeits"], rival["wins"], rival["pieces"]) == (2, 0, 4)


def test_a_bot_with_no_move_yet_is_asked_again(capsys):
    assert arena(capsys, "--bot", guest("dithers"), "--lines", "2")["lines"] >= 2


def test_think_is_the_wait_before_each_question(capsys, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    pieces = arena(capsys, "--bot", guest("plain"), "--lines", "1", "--think", "50000")["pieces"]
    assert sum(40 < wait <= 50 for wait in waits) >= pieces > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--bot", guest("plain"), "--mode", "master"], "instant gravity"),
        (["--games", "2"], "--rival"),
        (["--bot", "strong", "--think", "5"], "--think"),
        (["--rival", "strong", "--mode", "zen"], "--mode"),
        (["--rival", "./no-such-bot"], "can't start"),
    ],
)
def test_refusals(capsys, arguments, cause):
    assert main(["bot", "--json", *arguments]) == 2
    assert cause in capsys.readouterr().err
