"""The files that go on a board, as source or built.

Whatever only makes the program smaller is a step here, so that the source can read as ordinary Python.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from sim.board.build.cache import cached
from sim.board.build.compiler import ONE_CONSTANT, VERSIONS, NoCompiler, compile_module, points_past_its_table
from sim.board.build.constants import fold_constants
from sim.board.build.imports import hasten_imports
from sim.board.build.leftovers import delete_leftovers
from sim.board.build.lines import source_on_its_lines
from sim.board.build.local_imports import rewrite_local_imports
from sim.board.build.names import share_names
from sim.board.build.program import Program, is_compiled
from sim.board.build.sources import PACKAGES, Files, source_files
from sim.board.build.strings import pad_short_strings, without_padding
from sim.board.build.typing_aids import drop_typing_aids
from sim.board.build.unused import drop_unused

_STEPS = (
    drop_typing_aids,
    fold_constants,
    drop_unused,
    delete_leftovers,
    rewrite_local_imports,
    hasten_imports,
    share_names,
)


def files_for(version: str, report: list[str], programs: Sequence[str] = ()) -> Files:
    """Built, if that can be done for this version of CircuitPython; or else source, with a line in `report`."""
    try:
        if int(version.partition(".")[0]) not in VERSIONS:
            raise NoCompiler(f"we have no compiler for CircuitPython {version}, and haven't tried it")
        return built_files(programs)
    except NoCompiler as reason:
        report.append(f"Copying source, which starts more slowly and leaves less memory: {reason}.")
        return source_files()


def built_files(programs: Sequence[str] = ()) -> Files:
    """`programs` will run beside the game, and may use any of its names. Raises NoCompiler if there is none."""
    return cached(source_files(), programs, build)


def build(sources: Files, programs: Sequence[str] = ()) -> Files:
    compile_module(b"", "code.py")  # to learn at once if there is no compiler
    files = _after((*_STEPS, pad_short_strings), sources, programs)
    with ThreadPoolExecutor() as compilers:
        return dict(compilers.map(partial(_compiled, files), files))


def shrink(sources: Files, programs: Sequence[str] = ()) -> Files:
    """The built program as source, to run or to read. Each statement is still on its line."""
    return _after(_STEPS, sources, programs)


def shortened(sources: Files) -> Files:
    """Source that can still be read and edited, for a small drive: no comments or annotations, and tabs to indent."""
    return {
        path: re.sub(rb"(?m)^( {4})+", lambda indent: b"\t" * (len(indent[0]) // 4), source)
        if path.startswith(PACKAGES) and path.endswith(".py")
        else source
        for path, source in _after((drop_typing_aids,), sources, ()).items()
    }


def _after(steps: Sequence[Callable[[Program], None]], sources: Files, programs: Sequence[str]) -> Files:
    program = Program(sources, programs)
    for step in steps:
        step(program)
    return sources | {module.path: source_on_its_lines(module.tree).encode() for module in program.modules.values()}


def _compiled(files: Files, path: str) -> tuple[str, bytes]:
    if not is_compiled(path):
        return path, files[path]
    name = _name_in_tracebacks(path, files)
    compiled = compile_module(files[path], path, name)
    if points_past_its_table(compiled):
        compiled = compile_module(files[path] + ONE_CONSTANT, path, name)
    return path.removesuffix(".py") + ".mpy", without_padding(compiled)


def _name_in_tracebacks(path: str, files: Files) -> str:
    """A board keeps it for ever. So a file in a subfolder goes by the shortest end of its path that no other has."""
    parts = path.split("/")
    ends = ["/".join(parts[start:]) for start in range(len(parts) - 1, 0, -1)] if len(parts) > 2 else []
    return next((end for end in ends if sum(other.endswith("/" + end) for other in files) == 1), path)
