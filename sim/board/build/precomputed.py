"""Works out the result of a `return` whose line ends in `# build: precompute`, and puts that in its place.

The expression runs here, among its module's globals, so it must give what it would on a board.
"""

from __future__ import annotations

import ast
from typing import Any

from sim.board.build.program import Program

MARK = b"# build: precompute"


def precompute(program: Program) -> None:
    for module in program.modules.values():
        if MARK not in module.source:
            continue
        names: dict[str, Any] = {}
        exec(module.source, names)
        for node in module.nodes(ast.Return):
            if node.value and module.source.splitlines()[node.lineno - 1].endswith(MARK):
                literal = ast.parse(repr(eval(ast.unparse(node.value), names)), mode="eval").body
                for part in ast.walk(literal):
                    ast.copy_location(part, node)
                node.value = literal
        module.changed()
