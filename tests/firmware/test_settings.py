"""settings.toml, through `pocketmino check`, which uses the board's parser."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.wiring import Wiring
from firmware.wiring.boards import BOARDS
from firmware.wiring.settings import resolve
from tests.helpers import command

TIDY = 'POCKETMINO_LEFT = "GP2"\nPOCKETMINO_ROTATION = 180\nPOCKETMINO_DISPLAY = "sh1106"\n'
CURLY = TIDY.replace('"GP2"', "\u201cGP2\u201d").replace('"sh1106"', "\u2018sh1106\u2019")
PASTED = ("export ", "set ", "$env:", "- ", "* ", "> ", "1. ", "\u2022 ", "\u3000", "\u200b", "\t")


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
        *(TIDY.replace("POCKET", start + "POCKET") for start in PASTED),
        *(TIDY.encode(encoding) for encoding in ("utf-16-le", "utf-16-be", "utf-32", "utf-32-be")),
        *(CURLY.encode(encoding) for encoding in ("cp1252", "gbk", "utf-16", "utf-16-be")),
        ("# \u8bbe\u7f6e \U0001f3ae\n\u3000" + TIDY).encode("utf-16-le"),
        TIDY.replace("=", "\uff1d").replace('"', "\uff02").replace("180", "\uff11\uff18\uff10"),
        TIDY.replace("=", "\uff1d").encode("gbk"),
        TIDY.replace("_", "_\u200b"),
        TIDY + "\0" * 9,
        "```toml\n[pocketmino]\n" + TIDY + "```\n",
        TIDY + "".join(f'{sign}POCKETMINO_A = "GP2"\n' for sign in ("// ", "; ", "\uff03", "OLD_")),
        TIDY + 'ROTATION = 90\nBATTERY = "lipo"\nPRESET = 3\nA = """\n"""\n',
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
        ("ROTATION = 180", "write POCKETMINO_ROTATION"),
        ('export sda = "gp0"', "write POCKETMINO_SDA"),
        ('- DISPLAY = "sh1106"', "write POCKETMINO_DISPLAY"),
        ("POCKETMINO ROTATION = 180", "did you mean POCKETMINO_ROTATION?"),
        ('NOTE = """\nPOCKETMINO_ROTATION = 180', "never closed"),
        ('POCKETMINO_DISPLAY = "st7789"', "is on SPI, and needs SCK"),
        ('POCKETMINO_SDA = "GP1"', "SDA GP1 with SCL GP5 can't make an I2C bus; GP0 with GP1 or GP4 with GP5"),
        ('POCKETMINO_BATTERY = "GP2"', "BATTERY GP2 can't measure a voltage; GP27 or GP28 would work"),
        ('POCKETMINO_LINK_TX = "GP0"', "can't make a serial port; GP0 with GP1 or GP8 with GP9"),
        ('POCKETMINO_LINK_TX = "GP4"', "GP4 is used twice"),
    ],
)
def test_a_mistake_is_named_with_its_line(check, line, message):
    status, wiring, err = check(f'POCKETMINO_HOLD = "GP26"\nPASSWORD = "secret"\n{line}\n')
    assert (status, wiring) == (2, {}) and "line 3" in err and message in err and "secret" not in err


@pytest.mark.parametrize("key", ["X", "ADDRESS", "VOLUME"])
def test_a_key_that_is_like_none_of_ours_gets_no_guess(check, key):
    status, _, err = check(f"POCKETMINO_{key} = 32")
    assert status == 2 and f"there is no key POCKETMINO_{key};" in err and "did you mean" not in err


def test_rich_text_is_named(check):
    status, _, err = check("{\\rtf1\\ansi\n\\f0 " + TIDY.replace("\n", "\\\n") + "}")
    assert status == 2 and "plain text" in err


def test_pins_that_would_work_are_offered_and_do_work(check):
    assert "GP0 with GP1 or" in check('POCKETMINO_SDA = "GP1"\nPOCKETMINO_SCL = "GP0"')[2]
    spi = 'POCKETMINO_SCK = "{}"\nPOCKETMINO_MOSI = "{}"\nPOCKETMINO_DC = "GP0"\nPOCKETMINO_CS = "GP1"'
    offers = re.findall(r"(GP\d+) with (GP\d+)", check(spi.format("GP3", "GP2"))[2].partition(";")[2])
    assert offers[0] == ("GP2", "GP3") and [check(spi.format(*pins))[0] for pins in offers] == [0, 0, 0]


def test_a_pico_w_lacks_three_pins(check, tmp_path):
    assert check('POCKETMINO_HOLD = "GP23"')[0] == 0
    (tmp_path / "boot_out.txt").write_text("Board ID:raspberry_pi_pico_w")
    status, _, err = check('POCKETMINO_HOLD = "GP23"')
    assert status == 2 and "no pin GP23" in err and "would work: GP0, GP1, GP2, GP3, GP6, GP7, GP16" in err


@pytest.mark.parametrize(
    ("text", "pins"),
    [
        ("", "GP8 GP9"),
        ('POCKETMINO_LINK_TX = "GP0"\nPOCKETMINO_LINK_RX = "GP1"', "GP0 GP1"),
        ('POCKETMINO_LINK_RX = "none"', "none none"),
        ('POCKETMINO_HOLD = "GP9"', "none none"),
        ('POCKETMINO_SDA = "GP8"\nPOCKETMINO_SCL = "GP9"', "none none"),
        ('POCKETMINO_PRESET = "pico-lcd-1.3"', "none none"),
    ],
)
def test_the_link_cable_moves_goes_or_gives_way(check, text, pins):
    status, wiring, _ = check(text)
    assert (status, [wiring["LINK_TX"], wiring["LINK_RX"]]) == (0, pins.split())


@pytest.mark.parametrize("preset", sorted(set(BOARDS) - {"none"}))
def test_each_preset_has_pins_that_its_board_has_and_can_use(check, preset):
    status, wiring, err = check(f'POCKETMINO_PRESET = "{preset}"')
    assert (status, err) == (0, "")
    assert all(wiring[key] == name for key, name in Wiring(preset).pins.items())


def test_no_piezo_drives_the_hats_stick(check):
    hat = 'POCKETMINO_PRESET = "pico-lcd-1.14"\n'
    assert [check(hat)[1][key] for key in ("BUZZER", "DISPLAY", "ROTATION")] == ["none", "st7789 on SPI", "0"]
    assert "is on SPI" in check(hat + 'POCKETMINO_SDA = "GP0"')[2]


def test_a_macropad_is_recognised_unless_its_owner_has_wired_a_display(check, tmp_path):
    (tmp_path / "boot_out.txt").write_text("Board ID:adafruit_macropad_rp2040")
    wiring = check('POCKETMINO_HOLD = "KEY2"')[1]
    assert [wiring[key] for key in ("PRESET", "HOLD", "LEFT")] == ["macropad", "KEY2", "KEY7"]
    pins = zip("LEFT RIGHT DOWN UP A B SDA SCL".split(), "KEY1 KEY2 KEY3 KEY4 KEY5 KEY6 SDA SCL".split(), strict=True)
    wiring = check("".join(f'POCKETMINO_{key} = "{name}"\n' for key, name in pins))[1]
    assert [wiring[key] for key in ("DISPLAY", "ROTATION", "BUZZER")] == ["ssd1306 on I2C", "90", "none"]


def test_a_whole_drive_can_be_checked_and_a_misnamed_file_is_noticed(tmp_path, capsys):
    (tmp_path / "boot_out.txt").write_text("Board ID:raspberry_pi_pico")
    (tmp_path / "settings.toml.txt").write_text(TIDY)
    status, out, err = command(capsys, "check", tmp_path)
    assert status == 0 and "GP10" in out and "not settings.toml.txt" in err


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
    (tmp_path / "boot_out.txt").write_text("Board ID:someones_board")
    status, wiring, _ = check('POCKETMINO_LEFT = "D9"')
    assert (status, wiring["LEFT"], wiring["HOLD"]) == (0, "D9", "GP16, if the board has it")


def test_a_xiao_is_given_none_of_a_picos_pins(check, tmp_path):
    (tmp_path / "boot_out.txt").write_text("Board ID:seeeduino_xiao_rp2040")
    keys = "LEFT RIGHT DOWN UP SDA SCL A B".split()
    text = "".join(f'POCKETMINO_{key} = "D{number}"\n' for number, key in enumerate(keys))
    status, wiring, err = check(text)
    assert (status, err, wiring["B"], wiring["HOLD"]) == (0, "", "D7", "none") and "GP" not in str(wiring)
    assert "the board has no pin GP16" in check(text + 'POCKETMINO_HOLD = "GP16"')[2]
    assert [check("")[1][key] for key in ("LEFT", "SDA")] == ["to be learned", "to be found"]


def test_a_large_file_is_refused(check):
    assert "larger than" in check("#" * 20_000)[2]


@given(
    st.lists(st.sampled_from([b"POCKETMINO_", b"A", b"=", b'"', b"'''", b"\n", b"#", b" ", b"\xff", b"\0", b"PRESET"]))
)
def test_any_file_gives_a_wiring_and_printable_errors(parts):
    assert all(error.isprintable() for error in resolve(b"".join(parts), lambda preset, name: name).errors)
