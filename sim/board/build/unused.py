"""Drops what nothing on a board refers to: folded constants, their imports, and code that only a desktop calls."""

from __future__ import annotations

import ast
from collections import defaultdict

from sim.board.build.program import ROM_NAMES, Module, Program, names_read, walk

_PLAIN_DECORATORS = ("property", "staticmethod", "classmethod")


def drop_desktop_words(program: Program) -> None:
    for node in walk(program.modules["core.english"].tree) if "core.english" in program.modules else ():
        if isinstance(node, ast.Tuple):
            node.elts = [block for block in node.elts if getattr(block, "id", "") != "_DESKTOP"]


def drop_unused(program: Program) -> None:
    for node in program.nodes():
        if isinstance(node, ast.FunctionDef):  # folding an `if ON_BOARD:` can leave a return in the middle
            ends = [at for at, statement in enumerate(node.body) if isinstance(statement, ast.Return)]
            node.body = node.body[: ends[0] + 1] if ends else node.body
    in_text = program.named_in_text()
    while _drop_once(program, in_text):  # what has gone may have been the only user of something else
        pass


def _drop_once(program: Program, in_text: set[str]) -> bool:
    attributes: set[str] = set()
    wanted = defaultdict(set, {name: names_read(module.tree) for name, module in program.modules.items()})
    for node in program.nodes():
        if isinstance(node, ast.Attribute):
            attributes.add(node.attr)
        elif loaded := program.loaded_name(node):
            attributes.add(str(loaded.value))
        elif isinstance(node, ast.ImportFrom) and node.module:
            wanted[node.module] |= {alias.name for alias in node.names}
    for module in program.modules.values():
        for origin in program.starred_by(module):
            wanted[origin.name] |= wanted[module.name]
    members = in_text | program.released_members | ROM_NAMES
    dropped = False
    for module in program.modules.values():
        used = wanted[module.name] | module.released | attributes | program.outside
        dropped |= _drop_imports(program, module, used | {name for name in in_text if not name.isupper()})
        dropped |= _drop_definitions(module.tree, used | in_text)
        for node in module.tree.body:
            if isinstance(node, ast.ClassDef):
                dropped |= _drop_definitions(node, used | members)
    return dropped


def _drop_imports(program: Program, module: Module, used: set[str]) -> bool:
    """One that even the source didn't read is there for a reason of its own."""
    dropped = False
    for node in walk(module.tree):
        if isinstance(node, ast.ImportFrom) and node.module in program.modules:
            kept = [alias for alias in node.names if (alias.asname or alias.name) not in module.read_in_source - used]
            dropped |= kept != node.names
            node.names = kept
    _EmptyImportDropper().visit(module.tree)
    return dropped


class _EmptyImportDropper(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST | None:
        if isinstance(node, ast.ImportFrom) and not node.names:
            return None
        return node if isinstance(node, ast.expr) else self.generic_visit(node)


def _drop_definitions(scope: ast.Module | ast.ClassDef, used: set[str]) -> bool:
    before = len(scope.body)
    scope.body = [node for node in scope.body if not (name := _defined(node)) or name in used or name.endswith("__")]
    return len(scope.body) < before


def _defined(node: ast.stmt) -> str:
    """The name that a statement defines, if that is all that it does."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name if all(getattr(mark, "id", "") in _PLAIN_DECORATORS for mark in node.decorator_list) else ""
    if isinstance(node, ast.Assign) and len(node.targets) == 1:
        calls = any(isinstance(part, ast.Call) for part in walk(node.value))
        return "" if calls else getattr(node.targets[0], "id", "")
    return ""
