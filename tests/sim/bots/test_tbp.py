import shlex
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from core.battle import Side
from sim.bots.engine import BotError
from sim.bots.player import Player
from sim.bots.process import BotProcess
from sim.bots.tbp import TbpBot, cells_at
from tests.helpers import ROOT, command, json_of
from tests.sim.bots.helpers import game_of, guest, heard, play_pieces


def wait_until(done):
    deadline = time.monotonic() + 15
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def have_ended(log):
    pids = heard(log)[0]["pids"]
    return all(
        each.info["status"] == psutil.STATUS_ZOMBIE for each in psutil.process_iter(["status"]) if each.pid in pids
    )


@pytest.mark.parametrize(
    ("kind", "turns", "picture"),
    [
        ("O", 0, "## @#"), ("O", 1, "@# ##"), ("O", 2, "#@ ##"), ("O", 3, "## #@"),
        ("I", 0, "#@##"), ("I", 1, "# @ # #"), ("I", 2, "##@#"), ("I", 3, "# # @ #"),
        ("S", 0, ".## #@."), ("J", 1, "## @. #."), ("T", 2, "#@# .#."),
    ],
)  # fmt: skip
def test_the_centres_are_the_protocols(kind, turns, picture):
    marks = {(x, y): mark for y, row in enumerate(picture.split()[::-1]) for x, mark in enumerate(row) if mark != "."}
    centre = next(cell for cell in marks if marks[cell] == "@")
    assert cells_at(kind, turns, *centre) == tuple(sorted(marks))


def test_a_game_needs_one_start_and_replays_without_the_bot(capsys, tmp_path):
    log, replay = tmp_path / "a log", tmp_path / "game"
    played = json_of(
        capsys, "bot", "--bot", guest("plain", log), "--seed", 2, "--lines", 6, "--json", "--record", replay
    )
    assert played["hold"] and json_of(capsys, "replay", replay, "--json") == played
    kinds = [message["type"] for message in heard(log)]
    assert kinds[1:6] == ["rules", "start", "suggest", "play", "new_piece"]
    assert kinds.count("start") == 1 and kinds[-2:] == ["stop", "quit"]
    start = heard(log)[2]
    assert sorted(start["queue"] + start["randomizer"]["bag_state"]) == sorted("IOTSZJL")


def test_garbage_starts_it_again(tmp_path):
    game, log = game_of(), tmp_path / "log"
    game.mode = Side(game)
    game.mode.receive(1)
    with closing(TbpBot("guest", shlex.split(guest("plain", log)))) as bot:
        play_pieces(Player(game, bot), 4)
    messages = [message for message in heard(log) if message["type"] in ("start", "stop")]
    assert [message["type"] for message in messages] == ["start", "stop", "start", "stop"]
    assert messages[2]["board"][0].count("G") == 9 and len(messages[2]["board"]) == 40


def test_the_first_reachable_move_is_played_with_the_spin_that_it_has(capsys, tmp_path):
    json_of(capsys, "bot", "--bot", guest("hedges", tmp_path / "log"), "--seed", 2, "--lines", 1, "--json")
    third = [message["move"] for message in heard(tmp_path / "log") if message["type"] == "play"][2]
    assert third["location"]["y"] < 5 and third["spin"] == "none"


@pytest.mark.parametrize(
    ("manner", "says"),
    [
        ("dies", 'ended with status 1: "panic \\x1b]0;owned'),
        ("babbles", "isn't a JSON object: \"hello \\x1b"),
        ("nests", "isn't a JSON object"),
        ("floods", "longer than 262,144 bytes"),
        ("chatters", "over 1,000 lines"),
        ("fails", "can't play"),
        ("floats", "can't be reached"),
        ("mumbles", "isn't a move"),
        ("resigns", "gives up"),
    ],
)
def test_a_fault_gets_one_clean_line(capsys, tmp_path, manner, says):
    log, replay = tmp_path / "log", tmp_path / "game"
    status, out, err = command(capsys, "bot", "--bot", guest(manner, log), "--json", "--record", replay)
    assert (status, out) == (2, "") and says in err and err.removesuffix("\n").isprintable()
    assert have_ended(log) and json_of(capsys, "replay", replay, "--json")["pieces"] == 2


@pytest.mark.parametrize("wait", [True, False])
def test_a_hang(tmp_path, wait):
    with closing(TbpBot("guest", shlex.split(guest("hangs", tmp_path / "log")))) as bot:
        player = Player(game_of(), bot)
        play_pieces(player, 1)
        bot.timeout = 0.1
        with pytest.raises(BotError, match="doesn't answer"):
            while True:
                if player.play(wait):
                    player.game.tick()
        assert have_ended(tmp_path / "log")


def test_one_that_never_reads():
    program = BotProcess("deaf", [sys.executable, "-S", "-c", "import time; time.sleep(60)"])
    with closing(program), pytest.raises(BotError, match="doesn't read"):
        for _ in range(1000):
            program.send({"type": "x" * 1000})


def test_no_shell_runs(capsys, tmp_path):
    status, _, err = command(capsys, "bot", "--json", "--bot", f"no-such-bot; touch {tmp_path}/made")
    assert status == 2 and "can't start the bot" in err and not (tmp_path / "made").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process with no signal")
def test_a_bot_that_lingers_is_ended_with_its_child_even_on_a_signal(tmp_path):
    log = tmp_path / "log"
    arguments = [sys.executable, "-m", "sim", "bot", "--json", "--bot", guest("lingers", log)]
    with subprocess.Popen(arguments, cwd=ROOT) as process:
        try:
            wait_until(lambda: log.exists() and len(heard(log)) > 4)
            assert not have_ended(log)
        finally:
            process.terminate()
    wait_until(lambda: have_ended(log))
