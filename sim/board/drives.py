"""Finding a CircuitPython drive, and reading what board it is."""

from __future__ import annotations

import getpass
import platform
import re
import string
import sys
from collections.abc import Iterator
from pathlib import Path

from firmware.wiring.settings_file import MAX_BYTES
from sim.errors import UserError, read_input

SUPPORTED = (9, 10)


def find_drive() -> Path:
    drives = sorted({path.resolve() for path in _candidates() if is_drive(path)})
    if not drives:
        raise UserError(
            "found no CIRCUITPY drive with a boot_out.txt; plug the board in or reset it, or name its folder:"
            " pocketmino install DRIVE"
        )
    if len(drives) > 1:
        raise UserError(f"found several boards; name one of them: {', '.join(map(str, drives))}")
    return drives[0]


def circuitpython_version(drive: Path) -> str:
    """Raises UserError unless this is the drive of a version that we support."""
    if not drive.is_dir():
        raise UserError(f"{drive} isn't a folder")
    if not is_drive(drive):
        raise UserError(
            f"{drive} has no boot_out.txt. If it is the board's drive, reset the board or plug it in again, which"
            " writes that file. If it is called RPI-RP2 or RP2350, first put CircuitPython on it (circuitpython.org)."
            " To fill an ordinary folder, unzip what `pocketmino bundle game.zip` makes"
        )
    found = re.search(r"CircuitPython ((\d{1,3})\.[\w.+-]+)", _boot_out(drive))
    if not found:
        raise UserError(
            f"{drive / 'boot_out.txt'} names no CircuitPython version; unplug the board and plug it in again"
        )
    if int(found[2]) < SUPPORTED[0]:
        raise UserError(f"the board has CircuitPython {found[1]}; Pocketmino needs 9 or 10, from circuitpython.org")
    return found[1]


def computer_warning() -> str:
    """What to know about this computer before writing to a board's drive, if anything."""
    if platform.mac_ver()[0].startswith("14."):
        return (
            "macOS 14 delays writes to small drives such as this, and some fail. If the game doesn't start, install"
            " again; or, for a Pico, avoid the drive with: pocketmino bundle game.uf2 --image CIRCUITPYTHON.uf2"
        )
    return ""


def board_id(drive: Path) -> str | None:
    found = re.search(r"Board ID:\s*([\w.-]+)", _boot_out(drive)) if is_drive(drive) else None
    return found[1] if found else None


def banner(drive: Path) -> str:
    """Such as "9.2.2 on 2025-01-09; Raspberry Pi Pico with rp2040"."""
    found = re.search(r"CircuitPython (.*)", _boot_out(drive))
    return found[1].strip() if found else ""


def settings(drive: Path) -> bytes:
    """The drive's settings.toml, cut one byte beyond the limit so that the parser can tell that it is too long."""
    try:
        with (drive / "settings.toml").open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise UserError(f"can't read {error.filename}: {error.strerror}") from None


def _boot_out(drive: Path) -> str:
    return read_input(drive / "boot_out.txt", 1 << 16).decode("ascii", "replace")


def is_drive(path: Path) -> bool:
    try:
        return (path / "boot_out.txt").is_file()
    except OSError:  # an empty card reader, or someone else's mount
        return False


def _candidates() -> Iterator[Path]:
    if sys.platform == "win32":
        yield from (Path(f"{letter}:/") for letter in string.ascii_uppercase[3:])
        return
    for folder in _mount_folders():
        yield from folder.glob("CIRCUITPY*")


def _mount_folders() -> list[Path]:
    user = getpass.getuser()
    names = ("/Volumes", f"/media/{user}", f"/run/media/{user}", "/media", "/mnt", "/mnt/chromeos/removable")
    return [Path(name) for name in names]
