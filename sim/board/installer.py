"""`pocketmino install`: copies the game and its libraries to a board. Every check comes before any change."""

from __future__ import annotations

import hashlib
import importlib.util
import os
import shutil
from itertools import count
from pathlib import Path

from sim.board.drives import circuitpython_version
from sim.errors import UserError, read_input

_PROJECT = Path(__file__).resolve().parents[2]
_PACKAGES = ("core", "firmware")
_ENTRY_POINTS = ("boot.py", "code.py")  # in this order: a board that restarts early finds everything else there
_DESKTOP_ONLY = ("firmware/parts/file_store.py", "firmware/parts/buttons_polled.py")
_LIBRARIES = ("adafruit_ssd1306", "adafruit_framebuf", "adafruit_bus_device")
_SHADOWS = ("code.txt", "boot.txt")  # CircuitPython would run these in place of ours
MANIFEST = "pocketmino-files.txt"  # the digest and name of each file that we put there


def install(drive: Path) -> list[str]:
    """Returns what was done, a sentence each."""
    version = circuitpython_version(drive)
    files = payload()
    installed = _read_manifest(drive)
    _check_paths(drive, files)
    changed = {name: data for name, data in files.items() if _contents(drive / name) != data}
    foreign = [name for name in (*changed, *_SHADOWS) if _is_foreign(drive, name, installed)]
    stale = [name for name in installed if name not in files and _is_ours(drive, name, installed)]
    _check_space(drive, changed, foreign)

    report = [f"Found CircuitPython {version} on {drive}."]
    try:
        for name in foreign:
            report.append(f"Kept your {name} as {_set_aside(drive / name).relative_to(drive).as_posix()}.")
        for name in stale:
            (drive / name).unlink()
        if stale:
            report.append(f"Removed {len(stale)} files of an earlier Pocketmino.")
        manifest = "".join(f"{_digest(data)} {name}\n" for name, data in files.items()).encode()
        writes = {name: data for name, data in changed.items() if name != "code.py"}
        if _contents(drive / MANIFEST) != manifest:
            writes[MANIFEST] = manifest
        if changed:
            writes["code.py"] = files["code.py"]
        for name, data in writes.items():
            _write(drive / name, data)
    except OSError as error:
        raise UserError(f"can't write to {drive}: {error.strerror}; mend that and install again") from None
    size = sum(map(len, changed.values())) // 1000
    report.append(f"Copied {len(changed)} files ({size} kB)." if changed else "Pocketmino is already up to date.")
    if "boot.py" in changed:
        report.append("Reset the board once, so that boot.py takes effect.")
    return report


def payload() -> dict[str, bytes]:
    """The files of an installed drive, in the order of writing."""
    files = {}
    for library in _LIBRARIES:
        spec = importlib.util.find_spec(library)
        if not spec or not spec.origin:
            raise UserError(f"{library} isn't installed on this computer; install Pocketmino again")
        source = Path(spec.origin)
        package = source.name == "__init__.py"
        for path in sorted(source.parent.glob("*.py")) if package else [source]:
            files[f"lib/{library}/{path.name}" if package else f"lib/{path.name}"] = path.read_bytes()
    sources = [path for folder in _PACKAGES for path in sorted((_PROJECT / folder).rglob("*.py"))]
    for path in (*sources, *(_PROJECT / name for name in _ENTRY_POINTS)):
        name = path.relative_to(_PROJECT).as_posix()
        if name not in _DESKTOP_ONLY:
            files[name] = path.read_bytes()
    return files


def _read_manifest(drive: Path) -> dict[str, str]:
    if not (drive / MANIFEST).is_file():
        return {}
    lines = read_input(drive / MANIFEST, 1 << 18).decode("ascii", "replace").splitlines()
    entries = {name: digest for digest, _, name in (line.partition(" ") for line in lines)}
    # The list is only a file on the drive: it may not lead us anywhere else.
    return {name: digest for name, digest in entries.items() if _may_be_ours(drive, name)}


def _may_be_ours(drive: Path, name: str) -> bool:
    placed = name in _ENTRY_POINTS or name.split("/")[0] in (*_PACKAGES, "lib")
    named = name.endswith(".py") and name.isprintable() and ".." not in name
    return placed and named and (drive / name).resolve().is_relative_to(drive.resolve())


def _is_ours(drive: Path, name: str, installed: dict[str, str]) -> bool:
    contents = _contents(drive / name)
    return contents is not None and _digest(contents) == installed.get(name)


def _is_foreign(drive: Path, name: str, installed: dict[str, str]) -> bool:
    """Someone else's file, or ours with someone's changes."""
    return (drive / name).is_file() and not _is_ours(drive, name, installed)


def _check_paths(drive: Path, files: dict[str, bytes]) -> None:
    if not os.access(drive, os.W_OK):
        raise UserError(f"{drive} is read-only; if a boot.py made it so, start the board in safe mode")
    for name in (*files, MANIFEST):
        path = drive / name
        in_the_way = [folder for folder in path.parents if folder.is_file()] + [path] * path.is_dir()
        if in_the_way:
            raise UserError(f"{in_the_way[0]} is in the way of {name}; move it and install again")


def _check_space(drive: Path, changed: dict[str, bytes], foreign: list[str]) -> None:
    cluster = os.statvfs(drive).f_frsize if hasattr(os, "statvfs") else 1024

    def on_disk(size: int) -> int:
        return -(-size // cluster) * cluster

    needed = sum(on_disk(len(data)) for data in changed.values())
    needed -= sum(on_disk(len(_contents(drive / name) or b"")) for name in changed if name not in foreign)
    needed += on_disk(8192) + 12 * cluster if changed else 0  # the manifest and the folders
    free = shutil.disk_usage(drive).free
    if needed > free:
        raise UserError(f"{drive} has {free // 1000} kB free, and Pocketmino needs {needed // 1000} kB")


def _set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.old{number if number > 1 else ''}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError as error:
        raise UserError(f"can't read {path}: {error.strerror}") from None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())  # a board is often unplugged the moment that we finish
