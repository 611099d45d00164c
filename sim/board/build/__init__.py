"""The build: it turns the source into the smaller, compiled files that go on a board. docs/memory.md explains it.

Whatever only makes the program smaller is a step here, so that the source can read as ordinary Python.
"""

from __future__ import annotations

import gc
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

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
from sim.progress import progress_bar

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

    # The compiler's processes run while the next files are still being written out.
    with progress_bar("step", "Building") as show, ThreadPoolExecutor() as compilers:
        files = _shrunk(sources, programs, show)
        return dict(job.result() for job in [compilers.submit(compiled, *file) for file in files])


def shrink(sources: Files, programs: Sequence[str] = ()) -> Files:
    """The built program as source, with each statement still on its line; and the map of its renames."""
    return dict(_shrunk(sources, programs, lambda done, total: None))


def _shrunk(sources: Files, programs: Sequence[str], show: Callable[[int, int], None]) -> Iterator[tuple[str, bytes]]:
    with _building():
        program = Program(sources, programs)
        for done, step in enumerate(_STEPS, 1):
            step(program)
            show(done, len(_STEPS) + 2)
        modules = {module.path: module for module in program.modules.values()}
        rows = {"*": program.renames} | {path: module.renames for path, module in modules.items()}
        lines = (f"{path}:{''.join(f' {new}={old}' for old, new in names.items())}\n" for path, names in rows.items())
        for path, data in (sources | {RENAMES: "".join([_RENAMES_HEADING, *lines]).encode()}).items():
            yield path, source_on_its_lines(modules[path].tree).encode() if path in modules else data


def shortened(sources: Files) -> Files:
    """Source that can still be read and edited, for a small drive: no comments or annotations, and tabs to indent."""
    with _building():
        program = Program(sources, ())
        drop_typing_aids(program)
        files = {module.path: source_on_its_lines(module.tree) for module in program.modules.values()}
    tabs = re.compile("(?m)^( {4})+")
    return sources | {
        path: tabs.sub(lambda run: "\t" * (len(run[0]) // 4), text).encode() for path, text in files.items()
    }


@contextmanager
def _building() -> Iterator[None]:
    gc.disable()  # the trees are many small objects and no garbage, and looking through them takes much of the time
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        raise UserError(f"the build has failed, with {error!r}; `--source` installs without it") from error
    finally:
        gc.enable()
