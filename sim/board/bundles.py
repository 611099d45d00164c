"""`pocketmino bundle`: one file that puts the game on a board, with no Python on the computer beside it."""

from __future__ import annotations

import io
import re
import struct
import zipfile
from dataclasses import dataclass
from pathlib import Path

from sim.board import uf2
from sim.board.build import files_for
from sim.board.build.sources import Files
from sim.board.drive_image import drive_image
from sim.board.drives import SUPPORTED
from sim.board.inspection import version_warnings, wiring_for
from sim.board.manifest import MANIFEST, listing
from sim.board.own_rules import rules_file
from sim.board.presets import with_preset
from sim.errors import UserError, read_input

_MOST_IMAGE_BYTES = 8 << 20
_DECLARED_FLASH = 2 << 20  # CircuitPython describes its drive to picotool as ending here, even on a larger chip
_BANNER = re.compile(rb"Adafruit CircuitPython ((\d{1,3})\.[\w.+-]{1,40}) on [\d-]{10}; ([ -~]{1,80}) with ")


@dataclass(frozen=True)
class _Target:
    """A board that a .uf2 can be made for, and the layout of its flash."""

    board_id: str
    family: int
    flash_size: int
    drive_start: int  # as an offset in flash. The sector before it is nvm, which holds the saves


_TARGETS = {
    "Raspberry Pi Pico": _Target("raspberry_pi_pico", uf2.RP2040, 2 << 20, 0x100000),
    "Raspberry Pi Pico W": _Target("raspberry_pi_pico_w", uf2.RP2040, 2 << 20, 0x181000),
    "Raspberry Pi Pico 2": _Target("raspberry_pi_pico2", uf2.RP2350, 4 << 20, 0x100000),
    "Raspberry Pi Pico 2 W": _Target("raspberry_pi_pico2_w", uf2.RP2350, 4 << 20, 0x181000),
}


def bundle(out: Path, image: Path | None = None, preset: str | None = None, rules: Path | None = None) -> list[str]:
    """Returns what was done and what to do next, a sentence each."""
    own: Files = {"settings.toml": with_preset(b"", preset)} if preset else {}
    report: list[str] = []
    if rules:
        name, source, rule_set = rules_file(rules)
        own[name] = source
        report.append(f"Your rules are in it as {name}, and under GAMES as {rule_set.upper()}.")
    if out.suffix.lower() == ".zip":
        if image:
            raise UserError("a .zip has no CircuitPython in it; leave out --image, or make a .uf2")
        data = _zip(own, report)
    elif out.suffix.lower() == ".uf2":
        if not image:
            raise UserError("a .uf2 needs --image: the CircuitPython for your model of Pico, from circuitpython.org")
        if out.exists() and image.exists() and out.samefile(image):
            raise UserError(f"{out} is the image itself; give the bundle another name")
        data = _uf2(image, own, report)
    else:
        raise UserError(f"{out} must end in .uf2 or .zip")
    try:
        out.write_bytes(data)
    except OSError as error:
        raise UserError(f"can't write {out}: {error.strerror}") from None
    return [f"Wrote {out} ({len(data) // 1000} kB).", *report]


def _zip(own: Files, report: list[str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in _drive_files(str(SUPPORTED[-1]), own, report).items():
            archive.writestr(name, contents)
    replaced = "code.py, boot.py and settings.toml" if "settings.toml" in own else "code.py and boot.py"
    report.append(f"Unzip it onto the drive of a board with CircuitPython 9 or 10. It replaces {replaced}.")
    report.append("If the drive has an earlier Pocketmino, first delete its folders core and firmware. Scores stay.")
    return data.getvalue()


def _uf2(image: Path, own: Files, report: list[str]) -> bytes:
    try:
        family, firmware = uf2.read_firmware(read_input(image, _MOST_IMAGE_BYTES))
        version, board, target = _identify(family, firmware)
    except ValueError as error:
        raise UserError(f"{image} {error}") from None
    wiring = wiring_for(own.get("settings.toml", b""), target.board_id)
    if wiring.errors:
        raise UserError(f"the preset {wiring.preset} isn't for a {board}: {wiring.errors[0]}")
    drive = drive_image(_drive_files(version, own, report), target.flash_size - target.drive_start)
    report.append(f"It has CircuitPython {version} for the {board}. Hold BOOTSEL, plug the board in, and drop it on.")
    report.append("It replaces the whole CIRCUITPY drive, with any files of yours there. Scores stay.")
    report += [f"Warning: {warning}." for warning in version_warnings(target.board_id, version)]
    return uf2.write({uf2.FLASH: firmware, uf2.FLASH + target.drive_start: drive}, family)


def _identify(family: int, firmware: bytes) -> tuple[str, str, _Target]:
    """The version of this CircuitPython, and the name and layout of its board."""
    banner = _BANNER.search(firmware)
    if not banner:
        raise ValueError("isn't CircuitPython")
    version, board = banner[1].decode(), banner[3].decode()
    if board not in _TARGETS:
        raise ValueError(f"is for the {board}, and a .uf2 only for a Raspberry Pi Pico; a .zip is for any board")
    if family != _TARGETS[board].family:
        raise ValueError(f"is damaged: its blocks are for another chip than the {board}'s")
    if int(banner[2]) < SUPPORTED[0]:
        raise ValueError(f"is CircuitPython {version}; Pocketmino needs 9 or 10")
    start = _TARGETS[board].drive_start
    declared = struct.pack("<2I", start, _DECLARED_FLASH - start)
    if declared not in firmware or len(firmware) > start - uf2.SECTOR:
        raise ValueError("has its drive somewhere that we don't know; use a .zip, or `pocketmino install`")
    return version, board, _TARGETS[board]


def _drive_files(version: str, own: Files, report: list[str]) -> Files:
    """`own` has the owner's settings and rules."""
    files = files_for(version, report, [data.decode("latin-1") for name, data in own.items() if name.endswith(".py")])
    return own | {MANIFEST: listing(files)} | files
