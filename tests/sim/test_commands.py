"""The commands that need no terminal: replay, bot, scores and config."""

import multiprocessing

import pytest
from PIL import Image

from core.app.app import App
from core.saves import scores
from sim import __version__, cli
from sim.desktop_host import DesktopHost, SharedStore
from sim.files import replay_files
from sim.files.folders import keys_file, saves_file
from sim.terminal import keymap
from tests.helpers import FORMAT_1, RULES, Player, command, json_of

REPLAY = FORMAT_1 / "modern-marathon.pmr"


def desktop_player():
    player = Player()
    player.host = DesktopHost(SharedStore(saves_file()))
    player.app = App(player.host)
    return player


def play_games(count, pieces=0):
    player, points = desktop_player(), []
    for _ in range(count):
        game = player.start()
        player.play_well(pieces)
        player.top_out()
        points.append(game.score)
    return points


@pytest.mark.parametrize(("flag", "text"), [("--version", __version__), ("--help", "examples:")])
def test_version_and_help(flag, text, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([flag])
    assert text in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "needs a terminal"),
        (["--rules", "wide", "--mode", "sprint"], "it has endless"),
        (["--level", "16"], "1 to 15"),
        (["--backdrop", __file__], "isn't a picture"),
        (["--backdrop", "absent.png"], "No such file"),
        (["bot", "--json", "--record", "absent/game.pmr"], "folder that exists"),
        (["replay"], "no game has been recorded"),
        (["replay", __file__], "isn't a Pocketmino replay"),
        (["replay", REPLAY.read_text("utf-8")[:-9]], "damaged or cut short"),
        (["handheld", "--settings", "absent.toml"], "can't read"),
    ],
)
def test_refusals(arguments, message, capsys):
    status, _, err = command(capsys, *arguments)
    assert status == 2 and message in err


def test_an_oversized_replay_is_refused(tmp_path, capsys):
    (tmp_path / "big").write_text("pocketmino:" + "A" * replay_files.MAX_BYTES)
    assert "larger than" in command(capsys, "replay", tmp_path / "big", "--json")[2]


@pytest.mark.parametrize("rules", RULES)
def test_the_bots_recording_gives_its_result_again(rules, tmp_path, capsys):
    played = json_of(capsys, "bot", "--rules", rules, "--seed", 3, "--lines", 30, "--json", "--record", tmp_path / "r")
    assert played["lines"] >= 30 and json_of(capsys, "replay", tmp_path / "r", "--json") == played


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_replay_is_found_as_a_line_or_in_a_consoles_log(tmp_path, capsys, encoding):
    line = REPLAY.read_text("utf-8").strip()
    log = "\x1b]0;code.py\x1b\\Pocketmino ready\r\n" * 50 + f"{line}\r\nmore\r\n"
    (tmp_path / "log").write_text(log, encoding=encoding)
    results = [json_of(capsys, "replay", source, "--json") for source in (REPLAY, line, tmp_path / "log")]
    assert results[0] == results[1] == results[2]


def test_a_gif_lasts_as_long_as_the_game(tmp_path, capsys):
    status, _, err = command(capsys, "replay", REPLAY, "--gif", tmp_path / "a.gif", "--speed", 8)
    assert status == 0 and "100%" in err
    with Image.open(tmp_path / "a.gif") as gif:
        lasts = sum(gif.seek(frame) or gif.info["duration"] for frame in range(gif.n_frames - 1))
        assert gif.size == (192, 384) and abs(lasts - replay_files.load(str(REPLAY)).ticks / 0.06 / 8) < 200


def test_the_last_games_and_every_best_are_kept(home, capsys):
    points = play_games(replay_files.RECENT_GAMES + 2)
    bests = [score for at, score in enumerate(points) if score > max(points[:at], default=0)]
    assert len(list((home / "replays/recent").iterdir())) == replay_files.RECENT_GAMES
    kept = sorted((home / "replays/best").iterdir())
    assert [json_of(capsys, "replay", path, "--json")["score"] for path in kept] == bests
    assert json_of(capsys, "replay", "--json")["score"] == points[-1]


def test_a_continued_game_keeps_its_whole_replay(capsys):
    before = desktop_player()
    before.start()
    before.play_well(10)
    before.app.interrupt()
    after = desktop_player()
    after.tap("A")
    game = after.counted_in()
    after.top_out()
    assert len(json_of(capsys, "replay", "--json")["locks"]) == game.pieces > 10


def test_scores_are_printed(capsys):
    assert "No results yet" in command(capsys, "scores")[1]
    best = max(play_games(2))
    assert f"1. AAA{best:>22}" in command(capsys, "scores")[1]
    printed = json_of(capsys, "scores", "--json")
    assert (printed["tables"][0]["results"][0]["score"], printed["totals"]["games"]) == (best, 2)


def test_copies_running_at_once_lose_no_score():
    with multiprocessing.get_context("spawn").Pool(3) as pool:
        points = [score for some in pool.map(play_games, [15] * 3) for score in some]
    journal = desktop_player().app.journal
    assert scores.totals(journal)[0] == 45
    assert [entry.value for entry in scores.table(journal, "modern", "marathon")] == sorted(points, reverse=True)[:5]


def test_a_home_that_cant_be_written_warns_and_plays(home):
    home.write_text("a file, where the folder should be")
    player = desktop_player()
    player.start()
    player.top_out()
    assert player.screen.title == "NEW BEST!" and "can't save" in player.host.warnings[0]


def test_a_full_disk_leaves_the_old_saves_whole(home, monkeypatch):
    play_games(1)
    before = saves_file().read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert play_games(1)[0] > 0
    assert saves_file().read_bytes() == before and not list(home.rglob("*.tmp"))


def test_config_creates_the_file_once_with_the_usual_keys(capsys):
    assert command(capsys, "config")[1].splitlines()[0] == str(keys_file())
    assert keymap.read(keys_file()) == keymap.DEFAULTS
    keys_file().write_text('hold = "j"')
    assert "hold       j" in command(capsys, "config")[1]


def test_keys_are_read_as_people_save_them(tmp_path):
    (tmp_path / "k").write_bytes("[Keys]\r\nDROP = ['Up', 'ESC']\r\nHalf-Turn = \"A\"\r\n".encode("utf-8-sig"))
    changed = {"drop": ("up", "escape"), "half_turn": ("a",), "up": ("w",), "left": ("left",), "back": ()}
    assert keymap.read(tmp_path / "k") == keymap.DEFAULTS | changed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('hlod = "c"', "hlod: there is no such action; did you mean hold?"),
        ('drop = "spcae"', 'drop: there is no key "spcae"; did you mean space?'),
        ('cw = "k"\nccw = "K"', 'ccw: "k" is already the key for cw'),
        ("hold = true", "hold: give a key in quotes"),
        ("hold = c", "line 1"),
    ],
)
def test_a_mistake_in_the_keys_is_named(text, message, tmp_path, capsys):
    (tmp_path / "k").write_text(text)
    status, _, err = command(capsys, "config", tmp_path / "k")
    assert status == 2 and message in err
