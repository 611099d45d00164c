"""Which files on a drive are ours to replace. All others, and ours once edited, are the owner's."""

from __future__ import annotations

import hashlib
from pathlib import Path

from sim.board.build.sources import ENTRY_POINTS, PACKAGES, Files, hand_copy
from sim.errors import UserError, read_input

MANIFEST = "pocketmino-files.txt"  # the digest and name of each file that we put there
_UNFINISHED = "unfinished"  # its first line while an install is under way
_FIRST_RELEASE = Path(__file__).with_name("first-release.txt")  # its digests, by which a copy by hand is recognised


class Manifest:
    """Recognises our files on a drive by their digests: from its own list, the first release's and today's."""

    def __init__(self, drive: Path, ours: Files) -> None:
        """`ours` is whatever an install of either kind would put there today."""
        self._drive, self._ours = drive, ours
        listed = read_input(drive / MANIFEST, 1 << 18) if (drive / MANIFEST).is_file() else b""
        self._lines = set(listed.decode("ascii", "replace").splitlines())
        self._known = self._lines | set(_FIRST_RELEASE.read_text().splitlines()) | set(_lines(ours))
        self._known |= set(_lines(hand_copy()))

    def names(self) -> list[str]:
        """The paths at which the drive may have a file of ours."""
        return sorted({name for line in self._known if self._may_be_ours(name := line.partition(" ")[2])})

    def owns(self, name: str) -> bool:
        """Whether this file is there and is ours, unedited. One that a broken-off install cut short counts."""
        data = contents(self._drive / name)
        if data is None:
            return False
        cut_short = _UNFINISHED in self._lines and self._ours.get(name, b"").startswith(data)
        as_on_windows = data.replace(b"\r\n", b"\n")
        return cut_short or any(f"{digest(form)} {name}" in self._known for form in (data, as_on_windows))

    def while_writing(self, files: Files) -> bytes:
        """Lists the old files and the new, so that an install that is cut short disowns neither."""
        old = [line for line in self._lines if self._may_be_ours(line.partition(" ")[2])]
        return "\n".join([_UNFINISHED, *sorted({*old, *_lines(files)}), ""]).encode()

    def _may_be_ours(self, name: str) -> bool:
        """Anyone can edit the list, so accept only paths on the drive where an install could put code."""
        placed = name in ENTRY_POINTS or name.split("/")[0] in (*PACKAGES, "lib")
        named = name.endswith((".py", ".mpy")) and name.isascii() and name.isprintable() and ".." not in name
        return placed and named and len(name) < 128 and self._is_on_the_drive(name)

    def _is_on_the_drive(self, name: str) -> bool:
        return (self._drive / name).resolve().is_relative_to(self._drive.resolve())


def listing(files: Files) -> bytes:
    return "\n".join([*_lines(files), ""]).encode()


def contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError as error:
        raise UserError(f"can't read {path}: {error.strerror}") from None


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _lines(files: Files) -> list[str]:
    return [f"{digest(data)} {name}" for name, data in files.items()]
