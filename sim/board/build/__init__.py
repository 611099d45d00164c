"""The files that go on a board: as source, or built."""

from __future__ import annotations

from sim.board.build.cache import cached
from sim.board.build.compiler import compile_module
from sim.board.build.sources import ENTRY_POINTS, Files, source_files


def built_files() -> Files:
    """Raises NoCompiler on a computer that has none."""
    return cached(source_files(), build)


def build(sources: Files) -> Files:
    files = {}
    for path, source in sources.items():
        if path in ENTRY_POINTS or not path.endswith(".py"):  # CircuitPython runs those two only as source
            files[path] = source
        else:
            files[path.removesuffix(".py") + ".mpy"] = compile_module(source, path)
    return files
