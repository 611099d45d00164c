"""What a board would make of its settings, and what its owner should know before switching it on."""

from __future__ import annotations

import re
from pathlib import Path

from firmware.wiring import Wiring
from firmware.wiring.boards import BOARDS, recognise
from firmware.wiring.keys import NEEDED_BUTTONS, has_button
from firmware.wiring.settings import PIN_KEYS, resolve
from firmware.wiring.settings_file import PREFIX, entries
from sim.board import drives
from sim.board.pinouts import PINOUTS, RASPBERRY_PI, Pinout, Problem, problems
from sim.board.presets import with_preset
from sim.errors import UserError

# Patterns for the board's id and its chip, as boot_out.txt gives them.
_TOO_SMALL = r"samd21|samr21|_m0(\b|_)|nrf52833|stm32f4[01]1"
_PROBABLY_TOO_SMALL = r"sam[de]51[gj]19|nrf52840|stm32f405|pybadge|pygamer|nopsram"
_WITHOUT_GP_NAMES = r"^(adafruit|seeeduino|sparkfun|arduino)_|feather|qtpy|itsybitsy|metro|xiao"
_WITH_SCREEN = (
    r"tft|lcd|display_|st7789|amoled|paper|_t?watch|badger|pybadge|_geek|^m5stack_(core|stick|card|dial|din|tab|atoms3$)|^sunton_|^oxocard_"
    r"|crowpanel|inky|pyportal|pygamer|hallowing|monster_m4sk|pewpew_m4|ugame|wio_terminal|funhouse|magtag|^clue_"
    r"|odroid_go|sprig|meowbit|picomo|pimoroni_explorer|tinycircuits_thumby$|lilygo_t(deck|dongle|embed|qt)|esp32s3_(box|eye|camera)"
    r"|^heltec_|^hiibot_|lolin_s2_pico|lolin_s3_mini_pro|floppsy|vidi_x"
)
_MISNAMED = r"(?i)settings?(\.toml)?(\.(txt|rtf|toml|tml|yaml))?"


def wiring_for(settings: bytes, board_id: str | None) -> Wiring:
    """The wiring, with any mistakes in its `errors`. Pin names of an unknown board are taken on trust."""

    def find_pin(preset: str, name: str) -> object:
        if pinout := pinout_for(board_id, preset):
            return pinout.gpios.get(name)
        if re.fullmatch(r"GP\d+", name) and re.search(_WITHOUT_GP_NAMES, board_id or ""):
            return None
        return name if re.fullmatch(r"[A-Z]\w*", name) else None

    def inspect(wiring: Wiring) -> list[Problem]:
        pinout = pinout_for(board_id, wiring.preset)
        return problems(wiring, pinout) if pinout else []

    return resolve(settings, find_pin, recognise(board_id), inspect)


def check_preset(preset: str, board_id: str | None) -> None:
    """Raises UserError if the board lacks pins that the preset needs."""
    errors = wiring_for(with_preset(b"", preset), board_id).errors
    if errors:
        raise UserError(f"the preset {preset} isn't for {board_id}: {errors[0]}")


def pinout_for(board_id: str | None, preset: str) -> Pinout | None:
    """The pinout of the board if it is named, and otherwise of the board that the preset is for."""
    if board_id or preset == "none":
        return PINOUTS.get(board_id or "")
    return RASPBERRY_PI if preset == "bonnet" else PINOUTS[BOARDS[preset].board_id or "raspberry_pi_pico"]


def given_pins(settings: bytes) -> dict[str, str]:
    """The pins that the file itself names, by key without the prefix."""
    values = {key.removeprefix(PREFIX): value.upper() for _, key, value in entries(settings, [])}
    return {key: name.lstrip("-") for key, name in values.items() if key in PIN_KEYS and name not in ("", "NONE")}


def warnings(drive: Path, wiring: Wiring) -> list[str]:
    """What may keep the game from running on this drive's board, apart from mistakes in the settings."""
    board_id = drives.board_id(drive)
    found = _misnamed_settings(drive)
    if not board_id:
        return found
    banner = drives.banner(drive)
    described = f"{board_id} {banner.partition(' with ')[2]}".lower()
    if re.search(_TOO_SMALL, described):
        return [f"{board_id} is too small: it has too little memory to run Pocketmino. A Raspberry Pi Pico has enough"]
    if re.search(_PROBABLY_TOO_SMALL, described):
        found.append(f"{board_id} is probably too small: it has less memory than a Pico, and will say so if it is")
    found += version_warnings(board_id, banner)
    names_display = wiring.uses_spi() or "SDA" in wiring.given
    if re.search(_WITH_SCREEN, board_id) and not BOARDS[wiring.preset].board_id and not names_display:
        found.append(
            f"Pocketmino has no preset for the screen that is built into {board_id}, so can't drive it as it is."
            " If docs/build.md lists its chip, settings.toml can describe it"
        )
    return found


def advice(board_id: str | None, wiring: Wiring) -> list[str]:
    """What the owner has still to do on the board itself."""
    if all(has_button(wiring, button) for button in NEEDED_BUTTONS) or re.search(_WITH_SCREEN, board_id or ""):
        return []
    return ["To teach it your buttons, hold any one of them as you switch it on."]


def version_warnings(board_id: str, version: str) -> list[str]:
    numbers = re.search(r"(\d{1,3})\.(\d{1,3})\.(\d{1,3})", version)
    if board_id == "raspberry_pi_pico_w" and numbers and tuple(map(int, numbers.groups())) < (9, 2, 5):
        return ["before CircuitPython 9.2.5 a Pico W has too little memory; upgrade it"]
    return []


def _misnamed_settings(drive: Path) -> list[str]:
    if not drives.is_drive(drive):
        return []
    names = [path.name for path in drive.iterdir() if re.fullmatch(_MISNAMED, path.name)]
    return [f"the board reads settings.toml, and not {name}" for name in names if name.lower() != "settings.toml"]
