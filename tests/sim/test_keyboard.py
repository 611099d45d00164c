"""From a terminal's bytes to the game, with no terminal."""

from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.errors import UserError
from sim.terminal import device
from sim.terminal.events import Click, Decoder, FocusLost, Key, Keyboard, Paste
from sim.terminal.key import NAMED_KEYS
from sim.terminal.keyboard import Keys
from sim.terminal.keymap import DEFAULTS
from tests.helpers import Player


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
        ("\x1b[999x\x1bP>|wasd\x1b\\\x1b[?62;c\x1b[200~q wasd\x1b[201~", [Paste("q wasd")]),
    ],
)
def test_decoding_whole_or_a_letter_at_a_time(text, events):
    assert Decoder().feed(text) == events
    decoder = Decoder()
    assert [event for letter in text for event in decoder.feed(letter)] == events


@given(
    st.lists(st.sampled_from(["\x1b", "\x1b[", "9" * 9, "1", ";", ":", "u", "~", "_", "M", "O", "<", "é"]), max_size=20)
)
def test_after_any_noise_keys_still_work(parts):
    decoder = Decoder()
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


class Typist:
    """Sends a terminal's bytes to a game, with some keys rebound."""

    def __init__(self, has_releases=True, **changes):
        self.player = Player()
        self.game = self.player.start(mode="zen", seed=3)
        self.x = self.game.piece.x
        taken = {key for keys in changes.values() for key in keys}
        bindings = {action: tuple(key for key in keys if key not in taken) for action, keys in DEFAULTS.items()}
        self.keys = Keys(self.player.app, bindings | changes, {})
        self.keys.has_releases = has_releases
        self._decoder = Decoder()

    def send(self, text):
        for event in self._decoder.feed(text) + self._decoder.give_up():
            if isinstance(event, Key):
                self.keys.handle(event, 0)

    def is_ctrl_c(self, text):
        return self.keys.is_chord(self._decoder.feed(text)[-1], "c")


def windows(code, scan, letter=0, state=0, down=1):
    return f"\x1b[{code};{scan};{letter};{down};{state};1_"


@pytest.mark.parametrize("modifiers", [2, 3, 5, 6, 9, 65, 130])
def test_a_key_acts_whatever_else_is_held(modifiers):
    typist = Typist(hold=("left_shift",))
    typist.send(f"\x1b[57441;2u\x1b[1;{modifiers}D")
    assert typist.game.held >= 0
    x = typist.game.piece.x
    typist.send(f"\x1b[1;1:3D\x1b[100;{modifiers}u\x1b[100;1:3u")
    assert (typist.game.piece.x, typist.game.controls.held) == (x + 1, 0)
    assert x == typist.game.rules.spawn_x(typist.game.piece.shape) - 1


@pytest.mark.parametrize(
    "x_key",
    ["\x1b[1095::120u", "\x1b[1095:1063:120;2u", "\x1b[1095u", "\x1b[3611::120u", "ч", "Ч", "χ", "ס", "ء", "ㅌ", "ｘ"]
    + [windows(88, 45, ord("ч")), "\x1b[27;2;88~"],
)
def test_keys_work_by_their_place_on_any_layout(x_key):
    typist = Typist()
    typist.send(x_key)
    assert typist.game.piece.shape.state == 1


def test_on_a_latin_layout_the_letter_on_the_key_comes_before_its_place():
    typist = Typist()
    typist.send("\x1b[97::113u")  # AZERTY's A, where QWERTY has Q
    assert typist.game.piece.x == typist.x - 1


@pytest.mark.parametrize("chord", ["\x03", "\x1b[99;5u", "\x1b[1089::99;5u", "\x1b[1089;133u", windows(67, 46, 3, 8)])
def test_ctrl_c_is_the_way_out_on_any_layout(chord):
    assert Typist().is_ctrl_c(chord)


def test_a_bound_ctrl_is_a_key_in_play_and_ctrl_in_menus():
    typist = Typist(ccw=("left_ctrl",))
    typist.send("\x1b[57442;5u")
    assert typist.game.piece.shape.state == 3 and not typist.is_ctrl_c("\x1b[99;5u")
    typist.send("\x1b[57442;1:3u\x1b[27u\x1b[57442;5u")
    assert typist.player.screen.title == "PAUSED" and typist.is_ctrl_c("\x1b[99;5u")


_F_CODES = (15, 17, 18, 19, 20, 21, 23, 24)


@pytest.mark.parametrize(
    ("name", "sent"),
    [(f"f{number}", f"\x1b[{code}~") for number, code in enumerate(_F_CODES, 5)]
    + [("f1", "\x1b[[A"), ("f2", "\x1bOQ"), ("f3", "\x1b[1;2R"), ("f4", "\x1b[14~"), ("f12", "\x1b[24;2:1~")]
    + [("f13", "\x1b[57376u"), ("f35", "\x1b[57398u"), ("f24", windows(135, 118)), ("menu", "\x1b[29~")]
    + [("left_ctrl", "\x1b[57442;5u"), ("right_ctrl", "\x1b[57448;5u"), ("right_alt", "\x1b[57449;3u")]
    + [("left_shift", windows(16, 42, 0, 16)), ("right_shift", windows(16, 54, 0, 16))]
    + [("left_ctrl", windows(17, 29, 0, 8)), ("right_ctrl", windows(17, 29, 0, 0x104))]
    + [("kp_0", "\x1b[57399;129u"), ("kp_0", "\x1b[57425u"), ("kp_0", "\x1bOp"), ("kp_0", windows(96, 82, 48))]
    + [("kp_0", windows(45, 82)), ("0", "\x1b[57399;129u"), ("insert", "\x1b[57425u"), ("kp_5", "\x1bOu")]
    + [("kp_enter", "\x1b[57414u"), ("kp_enter", windows(13, 28, 13, 0x100)), ("kp_add", "\x1b[57413u")]
    + [("?", "\x1b[47:63;2u"), ("?", windows(191, 53, 63, 16)), ("caps_lock", "\x1b[57358;65u")]
    + [("home", "\x1bOH"), ("end", "\x1b[4~"), ("backspace", "\x7f"), ("é", "É")],
)
def test_a_key_that_the_terminal_reports_works_when_bound(name, sent):
    typist = Typist(hold=(name,))
    typist.send(sent)
    assert typist.game.held >= 0


def test_every_key_that_is_offered_can_arrive_and_every_key_that_arrives_is_offered():
    sent = [f"\x1b[{code}u" for code in (9, 13, 27, 32, 127, *range(57344, 57460))]
    sent += [f"\x1b[{code}~" for code in range(40)] + [f"\x1b[{final}" for final in "ABCD"]
    assert {key.name for key in Decoder().feed("".join(sent))} == set(NAMED_KEYS)
    on_windows = Decoder().feed("".join(windows(code, 30, 97) for code in range(1, 256)))
    assert {key.name for key in on_windows if isinstance(key, Key) and len(key.name) > 1} <= set(NAMED_KEYS)


def test_the_keypad_works_where_the_terminal_sends_its_twins():
    typist = Typist(has_releases=False, left=("kp_4",))
    typist.send("4\x1b[D")
    assert typist.game.piece.x == typist.x - 2


def test_a_sign_let_go_under_shift_is_let_go_on_windows():
    typist = Typist(left=(";",))
    typist.send(windows(186, 39, ord(";")))
    assert typist.game.controls.held
    typist.send(windows(186, 39, ord(":"), state=16, down=0))
    assert not typist.game.controls.held


def test_a_click_wrapped_in_windows_key_events_is_a_click():
    wrapped = "".join(windows(0, 0, ord(letter), down=down) for letter in "\x1b[<0;10;5M" for down in (1, 0))
    assert Decoder().feed(wrapped) == [Click(9, 4)]


@pytest.mark.parametrize(
    "changes",
    [
        {"drop": ("enter",), "hold": ("escape",)},
        {"cw": ("up",), "drop": ("down",), "up": (), "down": ()},
        {"pause": ("escape",), "restart": ("enter",)},
        {"quit": ("escape",), "view": ("enter",)},
        {"choose": (), "back": ("enter",)},
    ],
)
def test_the_arrows_enter_and_escape_work_menus_however_they_are_bound(changes):
    typist = Typist(has_releases=False, **changes)
    typist.player.app.show_title()
    title = typist.player.screen.title
    typist.send("\x1b[B" * (typist.player.labels().index("GAMES") + 1) + "\x1b[A\r")
    assert typist.player.screen.title == "GAMES"
    typist.send("\x1b")
    assert typist.player.screen.title == title


def test_the_windows_console_has_its_escape_codes_turned_on_or_is_refused(monkeypatch):
    import blessed  # noqa: F401  # for this platform, before the other is pretended
    import jinxed

    win32 = Mock()
    monkeypatch.setattr(jinxed, "win32", win32, raising=False)
    monkeypatch.setattr(device, "sys", Mock(platform="win32"))
    device.open_tty()
    win32.enable_vt_mode.assert_called_once_with()
    win32.enable_vt_mode.side_effect = OSError
    with pytest.raises(UserError, match="legacy mode"):
        device.open_tty()
