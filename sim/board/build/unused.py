"""Drops what nothing on a board refers to: folded constants, their imports, and code that only a desktop calls."""

from __future__ import annotations

import ast
from collections import defaultdict

from sim.board.build.program import ROM_NAMES, Module, Program, walk

_PLAIN_DECORATORS = ("property", "staticmethod", "classmethod")


def drop_unused(program: Program) -> None:
    for module in program.modules.values():
        for function in module.nodes(ast.FunctionDef):  # settling an `if ON_BOARD:` can leave a return in the middle
            if ends := [at for at, statement in enumerate(function.body[:-1]) if isinstance(statement, ast.Return)]:
                del function.body[ends[0] + 1 :]
                module.changed()
    in_text = program.named_in_text()
    while _drop_once(program, in_text):  # what has gone may have been the only user of something else
        pass


def _drop_once(program: Program, in_text: set[str]) -> bool:
    attributes = {node.attr for node in program.nodes(ast.Attribute)} | program.outside
    attributes |= {str(name.value) for name in program.loaded_names()}
    wanted = defaultdict(set, {name: module.names_read() | module.released for name, module in program.modules.items()})
    for node in program.nodes(ast.ImportFrom):
        wanted[node.module or ""] |= {alias.name for alias in node.names}
    for module in program.modules.values():
        for origin in program.starred_by(module):
            wanted[origin.name] |= wanted[module.name]
    # Strings such as "LEFT" are common, and ask no module for a constant that it had only imported.
    as_import = attributes | {name for name in in_text if not name.isupper()}
    as_global = attributes | in_text
    as_member = as_global | program.released_members | ROM_NAMES
    dropped = False
    for module in program.modules.values():
        own = wanted[module.name]
        results = [_drop_imports(program, module, module.read_in_source - own - as_import)]
        results += [_drop_definitions(module.tree, own, as_global)]
        results += [_drop_definitions(node, own, as_member) for node in module.nodes(ast.ClassDef)]
        if any(results):
            module.changed()
            dropped = True
    return dropped


def _drop_imports(program: Program, module: Module, no_longer_read: set[str]) -> bool:
    """An import that even the source didn't read is there for a reason of its own."""
    dropped = False
    for node in module.nodes(ast.ImportFrom):
        kept = [alias for alias in node.names if (alias.asname or alias.name) not in no_longer_read]
        if node.module in program.modules and kept != node.names:
            node.names, dropped = kept, True
    if dropped:
        _EmptyImportDropper().visit(module.tree)
    return dropped


class _EmptyImportDropper(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST | None:
        if isinstance(node, ast.ImportFrom) and not node.names:
            return None
        return node if isinstance(node, ast.expr) else self.generic_visit(node)


def _drop_definitions(scope: ast.Module | ast.ClassDef, own: set[str], used: set[str]) -> bool:
    def is_needed(name: str) -> bool:
        return not name or name in own or name in used or name.endswith("__")

    before = len(scope.body)
    scope.body = [node for node in scope.body if is_needed(_defined(node))]
    return len(scope.body) < before


def _defined(node: ast.stmt) -> str:
    """The name that a statement defines, if that is all that it does."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name if all(getattr(mark, "id", "") in _PLAIN_DECORATORS for mark in node.decorator_list) else ""
    if isinstance(node, ast.Assign) and len(node.targets) == 1:
        calls = any(isinstance(part, ast.Call) for part in walk(node.value))
        return "" if calls else getattr(node.targets[0], "id", "")
    return ""
