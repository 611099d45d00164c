"""Drops what nothing on a board refers to: folded constants, their imports, and code that only a desktop calls."""

from __future__ import annotations

import ast
from collections import defaultdict

from sim.board.build.program import HOME, ROM_NAMES, Module, Program, packages_of
from sim.board.build.syntax import callee, walk

_PLAIN_DECORATORS = ("property", "staticmethod", "classmethod")
_PLAIN_VALUES = (ast.Constant, ast.Name, ast.Tuple, ast.List, ast.Dict, ast.UnaryOp, ast.Lambda, ast.arguments, ast.arg)
_PLAIN_MAKERS = ("namedtuple", "tuple")
_PLAIN_IMPORTS = (HOME, "collections", "sys")  # which can't fail, and do nothing


def drop_unused(program: Program) -> None:
    in_text = program.named_in_text()
    while _drop_once(program, in_text):  # what has gone may have been the only user of something else
        pass


def _drop_once(program: Program, in_text: set[str]) -> bool:
    attributes = {node.attr for node in program.nodes(ast.Attribute)} | program.kept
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
    """Drops the imported names that the source read and the built code doesn't. A module that does something runs."""
    loaded = {HOME, module.name, *packages_of(module.name)}

    def can_be_skipped(name: str) -> bool:
        bodies = (program.modules[brought].tree.body for brought in program.brought_by(name) - loaded)
        return all(_only_imports(program, node) or _only_defines(node) for body in bodies for node in body)

    dropped = False
    for node in module.nodes(ast.ImportFrom):
        spare = [alias for alias in node.names if (alias.asname or alias.name) in no_longer_read]
        if spare and node.module in program.modules:
            kept = [a for a in node.names if a not in spare or not can_be_skipped(f"{node.module}.{a.name}")]
            kept = kept or ([] if can_be_skipped(node.module) else node.names[:1])
            dropped |= kept != node.names
            node.names = kept
    if dropped:
        _EmptyImportDropper().visit(module.tree)
    return dropped


class _EmptyImportDropper(ast.NodeTransformer):
    """Removes each import statement that has no name left."""

    def visit(self, node: ast.AST) -> ast.AST | None:
        if isinstance(node, ast.ImportFrom) and not node.names:
            return None
        return node if isinstance(node, ast.expr) else self.generic_visit(node)


def _drop_definitions(scope: ast.Module | ast.ClassDef, own: set[str], used: set[str]) -> bool:
    def is_needed(node: ast.stmt) -> bool:
        targets = node.targets if isinstance(node, ast.Assign) else [node]
        names = [getattr(target, "id", "") or getattr(target, "name", "") for target in targets]
        return any(not name or name in own or name in used or name.endswith("__") for name in names)

    before = len(scope.body)
    scope.body = [node for node in scope.body if is_needed(node) or not _only_defines(node)]
    return len(scope.body) < before


def _only_imports(program: Program, node: ast.stmt) -> bool:
    if isinstance(node, ast.ImportFrom):
        return node.module in program.modules or node.module in _PLAIN_IMPORTS
    return isinstance(node, ast.Import) and all(alias.name in _PLAIN_IMPORTS for alias in node.names)


def _only_defines(node: ast.stmt) -> bool:
    """Whether a statement does nothing but bind names, so that only code that uses those would miss it."""
    if isinstance(node, ast.Assign):
        names = [getattr(target, "id", "") for target in node.targets]
        return names == ["__getattr__"] or (all(names) and _is_plain(node.value))  # the first is for old names
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return isinstance(node, ast.Pass)
    if any(getattr(decorator, "id", "") not in _PLAIN_DECORATORS for decorator in node.decorator_list):
        return False
    if isinstance(node, ast.FunctionDef):
        return _is_plain(node.args)
    return all(map(_is_plain, node.bases)) and all(map(_only_defines, node.body))


def _is_plain(value: ast.AST) -> bool:
    """Whether working out a value runs no code of ours, and can't fail."""
    nodes = walk(value, skip=(ast.Lambda,))
    return all(callee(n) in _PLAIN_MAKERS if isinstance(n, ast.Call) else isinstance(n, _PLAIN_VALUES) for n in nodes)
