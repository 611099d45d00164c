"""From a terminal's bytes to the game, with no terminal."""

import pytest
from blessed import Terminal
from hypothesis import given
from hypothesis import strategies as st

from sim.terminal.events import Click, Decoder, FocusLost, Key, Keyboard
from sim.terminal.keyboard import Keys
from sim.terminal.keymap import DEFAULTS
from tests.helpers import Player

TERMINAL = Terminal(force_styling=None)


@pytest.mark.parametrize(
    ("text", "events"),
    [
        ("aZ \r\t\x03", [Key(name) for name in ("a", "z", "space", "enter", "tab", "ctrl_c")]),
        ("\x1b[D\x1bOC\x1b[3~\x1bOP", [Key("left"), Key("right"), Key("delete"), Key("f1")]),
        ("\x1b[1;2D\x1bx", [Key("shift_left"), Key("alt_x")]),
        ("\x1b[1;1:2D\x1b[1;2:3D", [Key("left", "repeat"), Key("left", "release")]),
        ("\x1b[97;65u\x1b[97;2u\x1b[97;2:3u", [Key("a"), Key("a"), Key("a", "release")]),
        ("\x1b[27u\x1b[99;5u\x1b[59u\x1b[57441;2u", [Key("escape"), Key("ctrl_c"), Key(";"), Key("left_shift")]),
        ("\x1b\x1b[A", [Key("escape"), Key("up")]),
        ("\x1b[O\x1b[I\x1b[<0;10;5M\x1b[<0;10;5m\x1b[<64;1;1M", [FocusLost(), Click(9, 4)]),
        ("\x1b[?0u\x1b[?11u", [Keyboard(False), Keyboard(True)]),
        (
            "\x1b[37;75;0;1;256;1_\x1b[88;45;120;0;0;1_",
            [Keyboard(True), Key("left"), Keyboard(True), Key("x", "release")],
        ),
        ("\x1b[999x\x1bP>|wasd\x1b\\\x1b[?62;c\x1b[200~q wasd\x1b[201~", []),
    ],
)
def test_decoding_whole_or_a_letter_at_a_time(text, events):
    assert Decoder(TERMINAL).feed(text) == events
    decoder = Decoder(TERMINAL)
    assert [event for letter in text for event in decoder.feed(letter)] == events


@given(
    st.lists(st.sampled_from(["\x1b", "\x1b[", "9" * 9, "1", ";", ":", "u", "~", "_", "M", "O", "<", "é"]), max_size=20)
)
def test_after_any_noise_keys_still_work(parts):
    decoder = Decoder(TERMINAL)
    decoder.feed("".join(parts))
    decoder.give_up()
    assert decoder.feed("x") == [Key("x")]


def playing():
    player = Player()
    return player, player.start(mode="zen"), Keys(player.app, DEFAULTS, {})


def drops(times):
    _, game, keys = playing()
    for ms in range(3000):
        if ms in times:
            keys.handle(Key("space"), ms / 1000)
        keys.settle(ms / 1000)
    return game.pieces


@pytest.mark.parametrize(("delay", "interval"), [(250, 33), (500, 90), (660, 40), (1000, 30)])
def test_without_releases_a_held_space_drops_once(delay, interval):
    assert drops({0, *range(delay, 2500, interval)}) == 1


def test_but_each_tap_drops():
    assert drops({0, 200, 400, 900, 2500}) == 5


def test_a_doubtful_drop_stays_ahead_of_the_next_key():
    _, game, keys = playing()
    for now, name in ((0, "space"), (0.3, "space"), (0.32, "left"), (0.34, "space")):
        keys.handle(Key(name), now)
    assert (game.pieces, game.lock.x) == (3, game.rules.spawn_x(game.lock.shape) - 1)


def test_with_releases_the_core_repeats_and_two_keys_share_a_button():
    player, game, keys = playing()
    keys.has_releases = True
    for key in (Key("left"), Key("a"), Key("a", "release"), Key("x"), Key("z"), Key("space", "repeat")):
        keys.handle(key, 0)
    player.wait(30)
    assert (game.piece.x, game.pieces, game.ticks) == (0, 0, 30)
    keys.handle(Key("left", "release"), 0)
    assert not game.controls.held
