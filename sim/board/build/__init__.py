"""The build: it turns the source into the smaller, compiled files that go on a board. docs/memory.md explains it.

Whatever only makes the program smaller is a step here, so that the source can read as ordinary Python.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from sim.board.build.cache import cached
from sim.board.build.compiler import VERSIONS, NoCompiler, compile_for_board, compile_module
from sim.board.build.constants import fold_constants
from sim.board.build.imports import speed_up_imports
from sim.board.build.leftovers import delete_leftovers
from sim.board.build.lines import source_on_its_lines
from sim.board.build.local_imports import rewrite_local_imports
from sim.board.build.names import share_names
from sim.board.build.precomputed import precompute
from sim.board.build.program import Program
from sim.board.build.refusals import refuse_what_would_change
from sim.board.build.sources import ENTRY_POINTS, RENAMES, Files, source_files
from sim.board.build.typing_aids import drop_typing_aids
from sim.board.build.unused import drop_unused
from sim.errors import UserError

_STEPS = (
    refuse_what_would_change,
    drop_typing_aids,
    precompute,
    fold_constants,
    drop_unused,
    delete_leftovers,
    rewrite_local_imports,
    speed_up_imports,
    share_names,
)
_RENAMES_HEADING = "# The build's names and the source's, as built=source. `*` is for all files. No board reads this.\n"


def files_for(version: str, report: list[str], programs: Sequence[str] = ()) -> Files:
    """The built files, if this version of CircuitPython can have them; or else the source, with a line in `report`."""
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
    """Runs every step, and compiles the result. CircuitPython runs boot.py and code.py only as source."""
    compile_module(b"", "code.py")  # to learn at once if there is no compiler

    def compiled(path: str, data: bytes) -> tuple[str, bytes]:
        is_module = path.endswith(".py") and path not in ENTRY_POINTS
        return (path.removesuffix(".py") + ".mpy", compile_for_board(data, path)) if is_module else (path, data)

    files = shrink(sources, programs)
    with ThreadPoolExecutor() as compilers:
        return dict(compilers.map(compiled, files, files.values()))


def shrink(sources: Files, programs: Sequence[str] = ()) -> Files:
    """The built program as source, with each statement still on its line; and the map of its renames."""
    program = Program(sources, programs)
    files = sources | _run(_STEPS, program)
    rows = {"*": program.renames} | {module.path: module.renames for module in program.modules.values()}
    lines = (f"{path}:{''.join(f' {new}={old}' for old, new in renames.items())}\n" for path, renames in rows.items())
    return files | {RENAMES: "".join([_RENAMES_HEADING, *lines]).encode()}


def shortened(sources: Files) -> Files:
    """Source that can still be read and edited, for a small drive: no comments or annotations, and tabs to indent."""
    files = _run((drop_typing_aids,), Program(sources, ()))
    return sources | {
        path: re.sub(rb"(?m)^( {4})+", lambda indent: b"\t" * (len(indent[0]) // 4), source)
        for path, source in files.items()
    }


def _run(steps: Sequence[Callable[[Program], None]], program: Program) -> Files:
    try:
        for step in steps:
            step(program)
        return {module.path: source_on_its_lines(module.tree).encode() for module in program.modules.values()}
    except UserError:
        raise
    except Exception as error:
        raise UserError(f"the build has failed, with {error!r}; `--source` installs without it") from error
