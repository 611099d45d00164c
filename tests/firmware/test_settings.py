"""settings.toml, through `pocketmino check`, which uses the board's parser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.wiring.settings import resolve
from tests.helpers import command

TIDY = 'POCKETMINO_LEFT = "GP2"\nPOCKETMINO_ROTATION = 180\nPOCKETMINO_DISPLAY = "sh1106"\n'


@pytest.fixture
def check(tmp_path, capsys):
    def run(text):
        (tmp_path / "settings.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        status, out, err = command(capsys, "check", tmp_path / "settings.toml")
        return status, dict(line.split(None, 1) for line in out.splitlines()), err

    return run


def test_an_empty_file_is_the_reference_wiring(check):
    status, wiring, _ = check("")
    assert (status, wiring["LEFT"], wiring["START"], wiring["SDA"], wiring["BUZZER"]) == (
        0,
        "GP10",
        "GP17",
        "GP4",
        "GP18",
    )
    assert (wiring["DISPLAY"], wiring["BUS_SPEED"], wiring["ROTATION"]) == ("ssd1306 on I2C", "400000", "90")


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + TIDY,
        TIDY.replace("\n", "\r\n"),
        TIDY.replace("\n", "\r").rstrip(),
        TIDY.replace('"', "'"),
        TIDY.replace('"GP2"', "\u201cGP2\u201d").replace(" = ", "\xa0=\t"),
        TIDY.swapcase(),
        TIDY.replace("180", '"180"'),
        TIDY.replace("\n", '  # it\'s "ours" = yes\n') + '# POCKETMINO_A = "GP2"',
        'CIRCUITPY_WIFI_PASSWORD = "p#ss=\'ü"\nDEBUG = true\nNOTE = """\nPOCKETMINO_B = 1\n"""\n' + TIDY,
        TIDY.encode("utf-16"),
        b'SSID = "caf\xe9"\n' + TIDY.encode(),
    ],
)
def test_the_file_as_people_type_it(check, typed):
    status, wiring, _ = check(typed)
    assert (status, wiring["LEFT"], wiring["ROTATION"]) == (0, "GP2", "180") and wiring == check(TIDY)[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('POCKETMINO_LFET = "GP2"', "there is no key POCKETMINO_LFET; did you mean POCKETMINO_LEFT?"),
        ('POKETMINO_LEFT = "GP2"', "did you mean POCKETMINO_LEFT?"),
        ('POCKETMINO_LEFT = "GP40"', "the board has no pin GP40"),
        ('POCKETMINO_LEFT = "GP11"', "GP11 is used twice: POCKETMINO_RIGHT has it by default"),
        ('POCKETMINO_LEFT = "A0"', "A0 is used twice: POCKETMINO_HOLD has it on line 1"),
        ('POCKETMINO_HOLD = "GP3"', "already set on line 1"),
        ('POCKETMINO_LEFT = "none"', "it needs a pin"),
        ("POCKETMINO_ROTATION = 45", "45 isn't one of 0, 90, 180, 270"),
        ("POCKETMINO_BUS_SPEED = 400", "from 10000 to 1000000"),
        ('POCKETMINO_LEFT = "GP2', 'write POCKETMINO_LEFT = "value"'),
        ("POCKETMINO_LEFT: GP2", 'write POCKETMINO_LEFT = "value"'),
        ('POCKETMINO_A = "\x1b[2J"', "no pin ?[2J"),
    ],
)
def test_a_mistake_is_named_with_its_line(check, line, message):
    status, wiring, err = check(f'POCKETMINO_HOLD = "GP26"\nPASSWORD = "secret"\n{line}\n')
    assert (status, wiring) == (2, {}) and "line 3" in err and message in err and "secret" not in err


def test_six_buttons_are_enough(check):
    status, wiring, _ = check('POCKETMINO_HOLD = "none"\nPOCKETMINO_START = ""\nPOCKETMINO_A = "GP17"')
    assert (status, wiring["HOLD"], wiring["START"], wiring["A"]) == (0, "none", "none", "GP17")


def test_the_bonnet(check):
    wiring = check('POCKETMINO_PRESET = "Bonnet"')[1]
    assert [
        wiring[key] for key in ("A", "B", "LEFT", "RIGHT", "UP", "DOWN", "START")
    ] == "D5 D6 D27 D23 D17 D22 D4".split()


def test_spi_needs_its_four_pins(check):
    assert "POCKETMINO_DC: it needs a pin" in check('POCKETMINO_SCK = "GP2"\nPOCKETMINO_MOSI = "GP3"')[2]


def test_another_boards_pin_names_are_taken_on_trust(check, tmp_path):
    assert check('POCKETMINO_LEFT = "D9"')[0] == 2
    (tmp_path / "boot_out.txt").write_text("Board ID:adafruit_feather_rp2040")
    assert check('POCKETMINO_LEFT = "D9"')[0] == 0


def test_a_large_file_is_refused(check):
    assert "larger than" in check("#" * 20_000)[2]


@given(st.lists(st.sampled_from([b"POCKETMINO_", b"A", b"=", b'"', b"'''", b"\n", b"#", b" ", b"\xff", b"PRESET"])))
def test_any_file_gives_a_wiring_and_printable_errors(parts):
    assert all(error.isprintable() for error in resolve(b"".join(parts), lambda preset, name: name).errors)
