"""Turns a traceback from a built program back into the source's names, by the map of renames that the build writes.

The map goes on the drive with the program, because almost any change to the source changes most of the renames.
"""

from __future__ import annotations

import re
from pathlib import Path

from sim.board.build import shrink
from sim.board.build.sources import RENAMES, module_name, source_files
from sim.errors import UserError, read_input

_FRAME = re.compile(r'(File ")([^"\n]+)(", line \d+)(?:(, in )(\w+))?')
# The ways in which a board's error messages name things: 'x', x(), <x object and can't import name x.
_IN_MESSAGE = re.compile(r"(?<=')\w+(?=')|\b\w+(?=\(\))|(?<=<)\w+(?= object)|(?<=import name )\w+")
_SHARED = "*"  # the map's heading for the names that mean the same in every module
_MAX_BYTES = 1 << 20


def holds_traceback(text: str) -> bool:
    """Whether a text, such as one copied from a board's console, has at least one `File "...", line N` in it."""
    return bool(_FRAME.search(text))


def restore_names(text: str, drive: Path | None = None) -> str:
    """`text`, with the source's names for the files, functions, classes and attributes in each traceback in it.

    For example, `File "core.well", line 30, in GPIO21` becomes `File "core/well.py", line 30, in _settle`. Line numbers
    need no change. Other lines, and tracebacks from source or from the owner's own files, come back as they are. If a
    class in an error's message could be one of several, all are given, with `|` between them.

    `drive` is the CIRCUITPY folder that the traceback came from, whose own map is then used. Without it, this copy of
    Pocketmino is built, which takes some seconds, and is right only if the board was installed from this same version.

    Raises UserError if the drive has no map. The result may hold whatever control characters `text` or the map did.
    """
    names = read_renames(drive)
    paths = {module_name(path): path for path in names}
    lines, module = [], None  # `module` has the renames of the last built file that the traceback named
    for line in text.splitlines(keepends=True):
        if frame := _FRAME.search(line):
            if frame[2] in paths:
                module = names.get(_SHARED, {}) | names[paths[frame[2]]]
                function = frame[4] + module.get(frame[5], frame[5]) if frame[4] else ""
                line = line.replace(frame[0], frame[1] + paths[frame[2]] + frame[3] + function)
        elif module is not None and line.strip():
            line, module = _restore_message(line, module, names), None
        lines.append(line)
    return "".join(lines)


def _restore_message(message: str, module: dict[str, str], names: dict[str, dict[str, str]]) -> str:
    def restore(found: re.Match[str]) -> str:
        # An object can come from any module, and every module gives its own classes the same few names.
        if re.match(r"'? object", message[found.end() :]):
            meanings = {renames.get(found[0], "") for renames in names.values()}
            if classes := sorted(name for name in meanings if re.match(r"_?[A-Z].*[a-z]", name)):
                return "|".join(classes)
        return module.get(found[0], found[0])

    return _IN_MESSAGE.sub(restore, message)


def read_renames(drive: Path | None) -> dict[str, dict[str, str]]:
    """The drive's map, or else this checkout's: for each file, and for "*", the source's name for each built name."""
    if drive and not (drive / RENAMES).is_file():
        raise UserError(f"{drive} has no {RENAMES}, which turns a traceback's names back; install Pocketmino again")
    data = read_input(drive / RENAMES, _MAX_BYTES) if drive else shrink(source_files())[RENAMES]
    rows = re.findall(r"(?m)^([^#\s]+):(.*)", data.decode(errors="replace"))
    return {path: dict(re.findall(r"(\w+)=(\w+)", pairs)) for path, pairs in rows}
