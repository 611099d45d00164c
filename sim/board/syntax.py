"""Finds syntax errors in source before it is copied, since a board would only meet them when it loads the file."""

from __future__ import annotations

from contextlib import suppress
from functools import cache

from sim.board.build.compiler import NoCompiler, compile_module
from sim.board.build.program import parse
from sim.board.build.sources import Files


def check_syntax(files: Files) -> None:
    """Raises UserError, with file and line, for the first source file that a board couldn't compile."""
    for path, source in files.items():
        if path.endswith(".py"):
            _check(path, source)


@cache
def _check(path: str, source: bytes) -> None:
    parse(source, path)
    with suppress(NoCompiler):  # MicroPython's compiler also refuses what only CPython accepts, such as `[*a]`
        compile_module(source, path)
