"""`pocketmino install`: copies the game and its libraries to a board. Every check comes before any change."""

from __future__ import annotations

import os
import shutil
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from firmware.parts.file_store import write_atomically
from sim.board import drives, own_puzzles, own_rules
from sim.board.build import built_files, files_for
from sim.board.build.sources import Files, source_files
from sim.board.inspection import advice, check_preset, warnings, wiring_for
from sim.board.manifest import MANIFEST, Manifest, contents, listing
from sim.board.presets import with_preset
from sim.board.syntax import check_syntax
from sim.board.trimming import ways_to_trim
from sim.errors import UserError

__all__ = ["MANIFEST", "install", "payload"]

Progress = Callable[[Collection[str]], Iterable[str]]  # passes the names through, as tqdm does

_SPARE = "firmware/spare.bin"  # behind its first sector, the board keeps a second copy of the saves
_SHADOWS = ("code.txt", "boot.txt")  # CircuitPython would run these in place of ours
# A board restarts whenever its drive is written, and must not run half of one version and half of another.
# So until the rest is written, this is its code.py.
_PLACEHOLDER = b"""print("Pocketmino is being installed. If that has stopped, install it again.")
import board, digitalio, time
for name in "LED LED_R LED_RED LED1".split():
    if hasattr(board, name):
        led = digitalio.DigitalInOut(getattr(board, name))
        while True:
            for is_lit in (True, False) * 20:
                led.switch_to_output(is_lit)
                time.sleep(0.25)
            print("Pocketmino is being installed.")
"""
_CACHE_SECONDS = 2  # CircuitPython keeps the last sector written in RAM for up to a second


@dataclass
class _Changes:
    """What an install has to do to the files of a drive."""

    set_aside: list[str]  # the owner's files that are in the way
    remove: list[str]  # ours, and no longer wanted
    write: Files


def install(
    drive: Path,
    source: bool = False,
    progress: Progress = iter,
    programs: Sequence[str] = (),
    preset: str | None = None,
    puzzles: Path | None = None,
    rules: Path | None = None,
) -> list[str]:
    """Install or upgrade the game, and return sentences that say what was done.

    `programs` is source that will run beside the game. The build renames no name that it mentions.
    """
    version = drives.circuitpython_version(drive)
    report = [f"Found CircuitPython {version} on {drive}."]
    settings = with_preset(drives.settings(drive), preset) if preset else drives.settings(drive)
    wiring = wiring_for(settings, drives.board_id(drive))
    if preset:
        check_preset(preset, drives.board_id(drive))
    concerns = warnings(drive, wiring) + [f"settings.toml: {error}" for error in wiring.errors]
    new_puzzles, described = own_puzzles.puzzles_from(puzzles) if puzzles else (b"", [])
    rules_name, new_rules, rule_set = own_rules.rules_file(rules) if rules else ("", b"", "")
    programs = [*programs, *sorted({*own_rules.rules_on(drive), new_rules.decode("latin-1")} - {""})]
    files = payload() if source else files_for(version, report, programs)
    check_syntax(files)
    if "core/game.py" in files and wiring.in_colour():
        concerns.append("with a colour display, source leaves a Pico too little memory for Versus and the trainer")
    _check_paths(drive, files)
    manifest = Manifest(drive, payload() | files)
    changes = _plan(drive, files, manifest)
    for sentence, trim in ways_to_trim(wiring) if "core/game.py" in files else ():
        if _shortage(drive, changes, files):
            report.append(sentence)
            files = trim(files)
            manifest = Manifest(drive, payload() | files)
            changes = _plan(drive, files, manifest)
    if shortage := _shortage(drive, changes, files):
        raise UserError("; ".join([shortage, *concerns[:1]]))
    is_upgrade = (drive / "firmware").is_dir()
    try:
        has_changed = settings != drives.settings(drive)
        if has_changed:
            _replace(drive / "settings.toml", settings)
            report.append(f'Set POCKETMINO_PRESET = "{preset}" in settings.toml.')
        if new_puzzles:
            has_changed |= _put_own(drive / own_puzzles.FILE, new_puzzles, report, own_puzzles.is_as_we_wrote_it)
            report += described
        if new_rules:
            has_changed |= _put_own(drive / rules_name, new_rules, report)
            report.append(f"Your rules are on the drive as {rules_name}, and under GAMES as {rule_set.upper()}.")
        if changes.write or changes.remove or changes.set_aside:
            _apply(drive, changes, files, manifest, progress, report)
            has_changed = True
        else:
            report.append("Pocketmino is already up to date.")
        if contents(drive / MANIFEST) != listing(files):
            _replace(drive / MANIFEST, listing(files))
            has_changed = True
        if has_changed:  # last, because this lets the board start, and tells a running game that it is out of date
            _replace(drive / "code.py", files["code.py"])
        _tidy(
            drive, [*files, *changes.remove, MANIFEST, "settings.toml", own_puzzles.FILE, *[rules_name] * bool(rules)]
        )
        _wait_for_the_board(drive)
    except OSError as error:
        raise UserError(f"can't write to {drive}: {error.strerror}; mend that and install again") from None
    if wiring.preset != "pico" and not concerns:
        report.append(f"The game will use the wiring of the preset {wiring.preset}.")
    report.append("Everything is written. Eject the drive before you unplug the board.")
    if has_changed:
        reason = "so that it runs what is new" if is_upgrade else "so that boot.py takes effect"
        report.append(f"Then restart the board, {reason}: switch it off and on, or unplug it and plug it in again.")
    report += advice(drives.board_id(drive), wiring)
    return report + [f"Warning: {concern}." for concern in concerns]


def payload(compiled: bool = False) -> Files:
    """The files of an installed drive, in the order of writing."""
    return built_files() if compiled else source_files()


def _plan(drive: Path, files: Files, manifest: Manifest) -> _Changes:
    write = {name: data for name, data in files.items() if not _is_current(name, contents(drive / name), data)}
    hiding = [name.removesuffix(".mpy") + ".py" for name in files if name.endswith(".mpy")]
    unwanted = [name for name in manifest.names() if name not in files]  # if edited, the owner must hear of it
    in_the_way = [name for name in dict.fromkeys((*write, *hiding, *unwanted, *_SHADOWS)) if (drive / name).is_file()]
    return _Changes(
        set_aside=[name for name in in_the_way if not manifest.owns(name) and not _is_placeholder(drive / name)],
        remove=[name for name in unwanted if manifest.owns(name)],
        write=write,
    )


def _is_current(name: str, there: bytes | None, ours: bytes) -> bool:
    if name == _SPARE and there:
        return len(there) == len(ours) and there[:512] == ours[:512]
    return there == ours


def _is_placeholder(path: Path) -> bool:
    """Whether this is our temporary code.py, or as much of it as was written before a cut."""
    return path.name == "code.py" and _PLACEHOLDER.startswith(contents(path) or b"")


def _apply(
    drive: Path, changes: _Changes, files: Files, manifest: Manifest, progress: Progress, report: list[str]
) -> None:
    """Make the changes, but leave the placeholder as code.py."""
    for name in changes.set_aside:
        report.append(f"Kept your {name} as {_set_aside(drive / name).relative_to(drive).as_posix()}.")
    _write(drive / "code.py", _PLACEHOLDER)
    for name in changes.remove:
        (drive / name).unlink()
    if changes.remove:
        report.append(f"Removed {_counted(changes.remove)} of an earlier install.")
    _replace(drive / MANIFEST, manifest.while_writing(files))
    for name in progress([name for name in changes.write if name != "code.py"]):
        _write(drive / name, files[name])
    if changes.write:
        report.append(f"Copied {_counted(changes.write)} ({sum(map(len, changes.write.values())) // 1000} kB).")


def _counted(files: Collection[str]) -> str:
    return f"{len(files)} file{'s' * (len(files) != 1)}"


def _put_own(path: Path, data: bytes, report: list[str], is_ours: Callable[[bytes], bool] = lambda _: False) -> bool:
    """Write a file that no manifest lists, and that upgrades leave alone. Returns whether it has changed."""
    there = contents(path)
    if there and there != data and not is_ours(there):
        report.append(f"Kept your {path.name} as {_set_aside(path).name}.")
    if there != data:
        _replace(path, data)
    return there != data


def _check_paths(drive: Path, files: Files) -> None:
    if not os.access(drive, os.W_OK):
        raise UserError(f"{drive} is read-only; if a boot.py made it so, start the board in safe mode")
    for name in (*files, MANIFEST):
        path = drive / name
        in_the_way = [folder for folder in path.parents if folder.is_file()] + [path] * path.is_dir()
        if in_the_way:
            raise UserError(f"{in_the_way[0]} is in the way of {name}; move it and install again")


def _shortage(drive: Path, changes: _Changes, files: Files) -> str:
    """A sentence on how much room is lacking, or nothing if the changes fit."""
    if not changes.write:
        return ""
    cluster = _cluster_bytes(drive)

    def on_disk(data: bytes | None) -> int:
        return -(-len(data or b"") // cluster) * cluster

    replaced = [name for name in (*changes.write, *changes.remove) if name not in changes.set_aside]
    new_folders = {path for name in changes.write for path in (drive / name).parents if not path.exists()}
    needed = sum(map(on_disk, changes.write.values())) - sum(on_disk(contents(drive / name)) for name in replaced)
    needed += 2 * (on_disk(listing(files)) + len(new_folders) * cluster)  # both are written with room to spare
    free = shutil.disk_usage(drive).free
    return f"{drive} has {free // 1000} kB free, and Pocketmino needs {needed // 1000} kB" if needed > free else ""


def _cluster_bytes(drive: Path) -> int:
    if hasattr(os, "statvfs"):
        return os.statvfs(drive).f_frsize
    return 512 if shutil.disk_usage(drive).total < 2 << 20 else 1024  # as CircuitPython formats a drive


def _set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.old{number if number > 1 else ''}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _tidy(drive: Path, names: list[str]) -> None:
    """Remove folders that we emptied, temporary files of an install that was cut short, and macOS's `._` files."""
    paths = {drive / part for name in names for part in (Path(name), *Path(name).parents[:-1])}
    for path in sorted(paths, reverse=True):
        path.with_name(f"._{path.name}").unlink(missing_ok=True)
        with suppress(OSError):
            path.rmdir()
    for path in list(drive.glob(".*.tmp")):
        if path.name[1:].rsplit(".", 2)[0] in names:
            path.unlink()


def _wait_for_the_board(drive: Path) -> None:
    """Return once all has left the computer's cache and the board's. A plain folder needs no wait."""
    if os.path.ismount(drive.resolve()):
        if hasattr(os, "sync"):  # Windows has none, and by default doesn't cache a removable drive
            os.sync()  # a file's fsync doesn't cover removals
        time.sleep(_CACHE_SECONDS)


def _replace(path: Path, data: bytes) -> None:
    """Write a file so that after a cut it is either the old one or the new one."""
    write_atomically(path, data)
    with path.open("r+b") as file:
        os.fsync(file.fileno())  # on a FAT drive this writes out the rename too


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())  # a board is often unplugged the moment that we finish
    path.with_name(f"._{path.name}").unlink(missing_ok=True)  # macOS makes one for each file, which fills the drive
