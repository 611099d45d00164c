"""Deletes each global that only served its module's loading, and the notes that Python puts in modules and classes.

It does so as early as it can: a board's tables of globals never shrink, but the next names take the freed places.
"""

from __future__ import annotations

import ast

from sim.board.build.lines import insert_statement
from sim.board.build.program import Module, Program
from sim.board.build.syntax import RUN_LATER, bound_by, callee, walk


def delete_leftovers(program: Program) -> None:
    asked_for = program.named_in_text() | {node.attr for node in program.nodes(ast.Attribute)}
    asked_for |= {str(name.value) for name in program.loaded_names()}
    imported = {(node.module, alias.name) for node in program.nodes(ast.ImportFrom) for alias in node.names}
    for module in program.modules.values():
        body = module.tree.body
        for kind in module.nodes(ast.ClassDef):
            _delete({"__module__", "__qualname__"} - asked_for - module.names_read(), kind.body, 0, kind.lineno)
        if (module.name, "*") not in imported:
            spent: dict[ast.stmt, set[str]] = {}
            for name, statement in _last_uses(module).items():
                if name not in asked_for and name not in module.released and (module.name, name) not in imported:
                    spent.setdefault(statement, set()).add(name)
            for statement, names in spent.items():
                _delete(names, body, body.index(statement) + 1)
        _delete({"__file__"} - asked_for - module.names_read(), body, 0)
        module.changed()


def _last_uses(module: Module) -> dict[str, ast.stmt]:
    """For each global that is surely bound, and that no function uses: the last statement that mentions it."""
    later = [node for kind in RUN_LATER for node in module.nodes(kind)]
    lasting = {part.id for node in later for part in walk(node) if isinstance(part, ast.Name)}
    lasting |= {node.id for node in module.nodes(ast.Name) if isinstance(node.ctx, ast.Del)}
    lasting |= {handler.name for handler in module.nodes(ast.ExceptHandler) if handler.name}  # Python deletes these
    last: dict[str, ast.stmt] = {}
    for statement in module.tree.body:
        mentioned = [node.id for node in walk(statement) if isinstance(node, ast.Name) and node.id in last]
        last |= dict.fromkeys(mentioned + _surely_bound_by(statement), statement)
    lasting |= last.keys() - module.read_in_source  # a global that its own module never read is there for others
    return {name: statement for name, statement in last.items() if name not in lasting and not name.endswith("__")}


def _surely_bound_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.Assign):
        is_for_the_compiler = isinstance(statement.value, ast.Call) and callee(statement.value) == "const"
        return [] if is_for_the_compiler else [name for target in statement.targets for name in bound_by(target)]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [name for alias in statement.names for name in bound_by(alias)]
    return bound_by(statement) if isinstance(statement, ast.FunctionDef | ast.ClassDef) else []


def _delete(names: set[str], body: list[ast.stmt], start: int, heading_line: int = 0) -> None:
    if names:
        statement = ast.parse("del " + ", ".join(sorted(names))).body[0]
        insert_statement(body, statement, range(start, len(body) + 1), heading_line)
