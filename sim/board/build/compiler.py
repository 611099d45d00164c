"""MicroPython's compiler, whose output CircuitPython 9 and 10 load once its first byte is theirs."""

from __future__ import annotations

import re
import subprocess
import tempfile
from pathlib import Path

from sim.board.build.sources import PACKAGES, module_name
from sim.errors import UserError

VERSIONS = (9, 10)  # the versions of CircuitPython that load what it writes
_HEADER = b"M\x06\x00\x1f"  # bytecode 6, no native code, integers of 31 bits
_NAMES_PER_BLOCK = 8  # a block of the heap has 16 bytes, and a name takes two
_ONE_CONSTANT = b"\nif not __name__: print(...)\n"


class NoCompiler(Exception):
    """Says why this computer can't compile."""


def compile_for_board(source: bytes, path: str) -> bytes:
    """Tracebacks will call a file of ours by its module's name, which the board has in memory anyway."""
    name = module_name(path) if path.startswith(PACKAGES) else path
    compiled = compile_module(source, path, name)
    return compile_module(source + _ONE_CONSTANT, path, name) if points_past_its_table(compiled) else compiled


def compile_module(source: bytes, path: str, name: str = "") -> bytes:
    """`name`, or else `path`, is what tracebacks will call the file."""
    try:
        import mpy_cross  # type: ignore[import-untyped]
    except (ImportError, SystemExit):  # it exits if its program is missing
        raise NoCompiler("mpy-cross isn't installed on this computer") from None
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "in.py").write_bytes(source)
        arguments = ("-msmall-int-bits=31", "-s", name or path, "-o", "out.mpy", "in.py")
        try:
            compiler = mpy_cross.run(*arguments, cwd=scratch, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        except OSError as error:
            raise NoCompiler(f"mpy-cross doesn't run on this computer ({error.strerror})") from None
        said = " ".join(compiler.communicate()[0].decode(errors="replace").split())
        if compiler.returncode and (mistake := re.search(r'File "[^"]*", (line .*)', said)):
            raise UserError(f"a board can't run {path}: {mistake[1]}")
        if compiler.returncode:
            raise NoCompiler(f"mpy-cross doesn't run on this computer ({said or compiler.returncode})")
        compiled = Path(scratch, "out.mpy").read_bytes()
    if not compiled.startswith(_HEADER):
        raise NoCompiler("this computer's mpy-cross writes another kind of bytecode")
    return b"C" + compiled[1:]


def points_past_its_table(compiled: bytes) -> bool:
    """Whether a compiled module would keep its neighbour in the heap alive, which at worst is a whole screen.

    A module's constants follow its names in one table. If it has no constants, and the names exactly fill their last
    block of the heap, its pointer to the constants points at whatever lies next. One more constant prevents that.
    """
    numbers = iter(compiled[len(_HEADER) :])
    names = 0
    for byte in numbers:
        names = names << 7 | byte & 127
        if byte < 128:
            break
    return next(numbers) == 0 and (names + names % 2) % _NAMES_PER_BLOCK == 0
