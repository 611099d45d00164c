"""keys.toml, as people type it."""

import tracemalloc

import pytest

from sim.errors import UserError
from sim.terminal import keymap
from sim.terminal.key import NAMED_KEYS


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "keys.toml").write_bytes(text.encode(encoding))
        return keymap.read(tmp_path / "keys.toml")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_curly_quotes_in_any_encoding(read, encoding):
    assert read("[keys]\r\nhold = [“j”, ‘k’]\r\n", encoding)["hold"] == ("j", "k")


@pytest.mark.parametrize(
    "line",
    ['export hold = "j"', '- hold = "j"', '\u3000hold = "j"', '\u200bhold = "j"', 'hold\xa0=\xa0"j"', "hold＝［“ｊ”］"]
    + [
        '```toml\nhold = "j"\n```',
        'hold = "ｊ"',
        'hold = "j"  # e.g. J...',
        'hold = "j\u200b"',
        "hold = „j“",
        'keys.hold = " J "',
        "# " + "." * 200 + '\nhold = "j"',
    ],
)
def test_a_line_as_it_is_pasted_or_typed_with_an_input_method(read, line):
    assert read(line)["hold"] == ("j",)


def test_a_curly_quote_can_still_be_the_key(read):
    assert read('hold = "’"')["hold"] == ("’",)


def test_every_named_key_binds(read):
    assert read(f"hold = {list(NAMED_KEYS)}")["hold"] == NAMED_KEYS


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        ("Ctrl", ("left_ctrl", "right_ctrl")),
        ("Left Control", ("left_ctrl",)),
        ("Numpad 0", ("kp_0",)),
        ("KP_Enter", ("kp_enter",)),
        ("ArrowUp", ("up",)),
        ("Page Down", ("pgdown",)),
        (" ", ("space",)),
    ],
)
def test_other_spellings_of_keys(read, written, keys):
    assert read(f'hold = "{written}"')["hold"] == keys


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('hold = "Ctrl+C"', "is two keys"),
        ('{\\rtf1\\ansi hold = "j"}', "rich text"),
        ("hold = " + "[" * 2000, "nested too deeply"),
        ("hold = 0x" + "f" * 9000, "one digit"),
        ("hold: c", "line 1.*such as"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named(read, text, message):
    with pytest.raises(UserError, match=message):
        read(text)


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "hold = {{ {} = 1 }}"])
def test_a_long_dotted_key_is_refused_before_it_takes_memory(read, line):
    tracemalloc.start()
    try:
        with pytest.raises(UserError, match="dots"):
            read(line.format("a." * 30_000 + "a"))
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
