"""The terminal game, played through a pty."""

import re
import signal
import unicodedata

import pytest

from tests.helpers import FORMAT_1
from tests.sim.terminal import Terminal

GAME = ("--mode", "zen", "--seed", "1")
BOTH_KEYBOARDS = pytest.mark.parametrize("kitty", [False, True])


def test_a_game_from_the_title_to_the_end_and_again():
    with Terminal() as terminal:
        terminal.until("PLAY MARATHON")
        terminal.send("\r")
        terminal.playing()
        terminal.send("xz " * 20)
        terminal.until("YOUR INITIALS")
        terminal.send("qa7\r")
        terminal.until("AGAIN")
        terminal.send("\r")
        terminal.playing()
        terminal.send("q")
        terminal.until(r"QUIT\?")
        terminal.send("q")
        assert terminal.exit_status() == 0 and terminal.is_restored()
    with Terminal("scores") as terminal:
        terminal.until("1. QA7")


def test_unbound_keys_do_nothing_and_case_is_ignored():
    with Terminal(*GAME) as terminal:
        terminal.playing()
        column = terminal.piece_column()
        terminal.send(b"\x1b[H\x1b[3~\x1bOP\x1b[15;5~\x1b[999D\xc3(\xff" + b"D")
        terminal.until(lambda: terminal.piece_column() == column + 1)
        terminal.send("\x1b")
        terminal.until("PAUSED")
        assert "░" not in terminal.text


def test_with_releases_a_held_key_repeats_through_a_turn():
    with Terminal(*GAME, kitty=True) as terminal:
        terminal.playing()
        terminal.send("\x1b[D\x1b[120u\x1b[120;1:3u")
        terminal.until(lambda: terminal.piece_column() == 0)
        terminal.send("\x1b[O")
        terminal.until("PAUSED")
        terminal.send("\x1b[112u\x1b[112;1:3u")
        terminal.until("NEXT")
        terminal.read(1.1)
        terminal.send("\x1b[C\x1b[1;1:3C")
        terminal.read(0.4)
        assert terminal.piece_column() == 1  # Left was let go with the focus


@BOTH_KEYBOARDS
def test_the_options_say_which_keyboard_this_is(kitty):
    with Terminal(kitty=kitty) as terminal:
        terminal.until("OPTIONS")
        terminal.read(0.2)
        terminal.click("OPTIONS")
        terminal.until("KEY RELEASES +" + ("YES" if kitty else "NO"))


def test_the_buttons_take_clicks():
    with Terminal() as terminal:
        terminal.until("Start")
        terminal.click("Start")
        terminal.playing()
        terminal.send(" ")
        for label, then in [("Pause", "PAUSED"), ("Restart", r"RESTART\?"), ("NO", "RESUME")]:
            terminal.click(label)
            terminal.until(then)
        terminal.click("Quit")
        terminal.until("KEEP FOR LATER")
        terminal.click("KEEP FOR LATER")
        terminal.until("CONTINUE")
        terminal.click("QUIT")
        assert terminal.exit_status() == 0


@pytest.mark.parametrize(
    ("kitty", "way"),
    [
        (False, "ctrl-c"),
        (True, "ctrl-c"),
        (False, signal.SIGINT),
        (True, signal.SIGTERM),
        (False, getattr(signal, "SIGHUP", None)),
    ],
)
def test_every_way_out_restores_the_terminal_and_keeps_the_game(kitty, way):
    with Terminal(*GAME, kitty=kitty) as terminal:
        terminal.playing()
        terminal.send(" ")
        score = terminal.until(r"SCORE +([1-9]\d*)")[1]
        if way == "ctrl-c":
            terminal.send("\x1b[99;5u" if kitty else "\x03")
        else:
            terminal.process.send_signal(way)
        assert terminal.exit_status() == 0 and terminal.is_restored()
    with Terminal() as terminal:
        terminal.until("CONTINUE")
        terminal.send("\r")
        terminal.until(f"SCORE +{score}")


@BOTH_KEYBOARDS
def test_ctrl_z_restores_the_terminal_and_pauses(kitty):
    with Terminal(*GAME, kitty=kitty) as terminal:
        terminal.playing()
        terminal.send("\x1b[122;5u" if kitty else "\x1a")
        terminal.until(terminal.is_restored)
        terminal.read(0.2)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.until("PAUSED")
        assert terminal.screen.cursor.hidden


def test_a_window_too_small_pauses_with_a_message():
    with Terminal(*GAME) as terminal:
        terminal.playing()
        for size in ((30, 10), (1, 1), (40, 8)):
            terminal.resize(*size)
            terminal.read(0.1)
        terminal.until("window too small")
        terminal.send("p")
        terminal.read(0.1)
        terminal.resize(120, 40)
        terminal.until("RESUME")


def test_only_changed_cells_are_written():
    with Terminal(*GAME) as terminal:
        terminal.playing()
        terminal.output = b""
        terminal.send("a")
        terminal.until(lambda: terminal.piece_column() == 2)
        assert b"SCORE" not in terminal.output and b"\x1b[2J" not in terminal.output


@pytest.mark.parametrize(
    ("environment", "allowed"),
    [
        ({"NO_COLOR": "1"}, rb"0(;7)?|8"),
        ({"TERM": "xterm", "PYTHONIOENCODING": "ascii"}, rb"0(;7)?(;4)?(;(3|4|9|10)[0-7])*"),
    ],
)
def test_plainer_terminals(environment, allowed):
    with Terminal(*GAME, **environment) as terminal:
        terminal.playing()
        assert all(re.fullmatch(allowed, code) for code in re.findall(rb"\x1b\[([\d;]*)m", terminal.output))
        assert terminal.output.isascii() == ("PYTHONIOENCODING" in environment)


def test_a_key_switches_to_the_oled_and_back():
    with Terminal("--rules", "tall") as terminal:
        terminal.until("SPEED")
        terminal.send("\t")
        terminal.until("[\u2801-\u28ff]")
        terminal.send("\t")
        terminal.until("SPEED")


def test_rebound_keys_work_and_are_on_screen(home):
    home.mkdir()
    (home / "keys.toml").write_text('[keys]\nleft = "h"')
    with Terminal(*GAME) as terminal:
        terminal.playing()
        terminal.until("H +left")
        terminal.send("ah")
        terminal.until(lambda: terminal.piece_column() == 2)
        terminal.send("p")
        terminal.until("HOW TO PLAY")
        terminal.click("HOW TO PLAY")
        terminal.until("H → +MOVE")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--language", "tlh"), "no language 'tlh'; there are en, zh-CN"),
        (("--language", "zh"), "encoding, ascii, can't show zh-CN"),
        (("--palette", "pink"), "no palette 'pink'; there are usual, colour-blind"),
    ],
)
def test_a_look_that_cant_be_had_is_refused(flags, message):
    with Terminal(*flags, size=(120, 24), PYTHONIOENCODING="ascii") as terminal:
        assert terminal.exit_status() == 2 and message in terminal.text


def test_a_home_that_cant_be_written_is_a_warning(home):
    home.write_text("")
    with Terminal(*GAME) as terminal:
        terminal.playing()
        terminal.send(" p")
        terminal.until("Warning: can't save")


def test_a_replay_pauses_seeks_and_changes_speed():
    with Terminal("replay", FORMAT_1 / "modern-marathon.pmr") as terminal:
        terminal.until("REPLAY")
        terminal.send(" ")
        seconds = int(terminal.until(r"0:(\d\d) / .*PAUSED")[1])
        terminal.send("\x1b[C" * 3)
        terminal.until(f"0:{seconds + 15} / ")
        terminal.send("\x1b[D")
        terminal.until(f"0:{seconds + 10} / ")
        terminal.send(" " + "\x1b[A" * 6)
        terminal.until(r"(\d:\d\d) / \1  SPEED x64")


def test_the_replay_viewer_has_the_same_keys_after_a_game_and_practice_starts_from_it():
    with Terminal("--mode", "endless", "--seed", "1") as terminal:
        terminal.playing()
        terminal.send("xz " * 20)
        terminal.until("AGAIN")
        terminal.click("REPLAY")
        terminal.until("SPEED x1")
        terminal.send("\x1b[Ap")
        terminal.until("PAUSED")
        terminal.send("p")
        terminal.until("SPEED x2")
        terminal.send("\x1b")
        terminal.until("AGAIN")
        terminal.click("REPLAY")
        terminal.until("T +practise")
        terminal.send("t")
        terminal.until("PRACTICE")


def test_r_restarts_a_timed_game_at_once_and_plays_again_from_the_results():
    with Terminal("--mode", "ultra") as terminal:
        terminal.playing()
        terminal.send(" ")
        terminal.until(r"SCORE +[1-9]")
        terminal.send("r")
        terminal.until(r"SCORE +0 ")
        terminal.until(r"TIME +1:59")
        terminal.send("xz " * 20)
        terminal.until("YOUR INITIALS")
        terminal.send("\r")
        terminal.until("AGAIN")
        terminal.send("r")
        terminal.until("NEXT")


def test_u_undoes_and_a_held_hold_key_does_not():
    with Terminal("--mode", "practice", kitty=True) as terminal:
        terminal.playing()
        terminal.send("\x1b[32u\x1b[32;1:3u" * 2 + "\x1b[99u")
        terminal.read(0.6)
        terminal.until("PIECES +2")
        terminal.send("\x1b[117u")
        terminal.until("PIECES +1")


@BOTH_KEYBOARDS
def test_finesse_forgives_taps_to_the_wall_only_where_a_held_key_arrives_as_taps(kitty):
    with Terminal("--mode", "finesse", "--seed", "1", kitty=kitty) as terminal:
        terminal.playing()
        terminal.send("\x1b[D\x1b[1;1:3D" * 6 + "\x1b[32u" if kitty else "\x1b[D" * 6 + " ")
        terminal.until("FAULTS +1" if kitty else r"FAULTS +0(?s:.*)SCORE +[1-9]")


def test_a_terminal_that_doubles_ambiguous_letters_gets_none():
    with Terminal(*GAME, "--language", "zh") as terminal:
        terminal.until(lambda: b"\x1b[6n" in terminal.output)
        terminal.send("\x1b[2;11R")
        terminal.until(r"\+-{20}\+")
        assert "得分" in terminal.text and "A" not in set(map(unicodedata.east_asian_width, terminal.text))


def test_ascii_is_all_that_is_written_with_that_flag():
    with Terminal("--ascii", *GAME) as terminal:
        terminal.playing()
        terminal.send(" p")
        terminal.until("RESUME")
        assert terminal.output.isascii()


def test_the_locale_chooses_the_language_until_the_option_does_and_that_is_kept():
    with Terminal(LANG="zh_CN.UTF-8") as terminal:
        terminal.until("设置")
        terminal.click("设置")
        terminal.until("语言")
        terminal.click("配色")
        terminal.until("◂ 色盲")
        terminal.click("语言")
        terminal.until("LANGUAGE +◂ ENGLISH")
    with Terminal(LANG="zh_CN.UTF-8") as terminal:
        terminal.until("OPTIONS")
        terminal.click("OPTIONS")
        terminal.until("PALETTE +◂ COLOUR-BLIND")


def test_the_bot_plays_in_view(tmp_path):
    with Terminal("bot", "--lines", 8, "--record", tmp_path / "bot.pmr") as terminal:
        terminal.until("THE BOT")
        terminal.send("w" * 5)
        terminal.until("FINISHED")
        terminal.send("q")
        assert terminal.exit_status() == 0 and (tmp_path / "bot.pmr").exists()
