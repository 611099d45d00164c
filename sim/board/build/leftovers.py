"""Deletes each global that only served its module's loading, and what Python itself notes in modules and classes.

It does so as early as it can: a board's tables never shrink, but the next names take the freed places.
"""

from __future__ import annotations

import ast

from sim.board.build.program import Module, Program, walk

_RUN_LATER = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp)


def delete_leftovers(program: Program) -> None:
    asked_for = program.named_in_text() | {node.attr for node in program.nodes(ast.Attribute)}
    asked_for |= {str(name.value) for name in program.loaded_names()}
    imported = {(node.module, alias.name) for node in program.nodes(ast.ImportFrom) for alias in node.names}
    for module in program.modules.values():
        body = module.tree.body
        for kind in module.nodes(ast.ClassDef):
            _delete_from(kind.body, 0, {"__module__", "__qualname__"} - asked_for, kind.lineno)
        if (module.name, "*") not in imported:
            spent: dict[ast.stmt, set[str]] = {}
            for name, statement in _last_uses(module).items():
                if name not in asked_for and name not in module.released and (module.name, name) not in imported:
                    spent.setdefault(statement, set()).add(name)
            for statement, names in spent.items():
                _delete_from(body, body.index(statement) + 1, names, 0)
        if "__file__" not in module.names_read() | asked_for:
            _delete_from(body, 0, {"__file__"}, 0)
        module.changed()


def _last_uses(module: Module) -> dict[str, ast.stmt]:
    """For each global that is surely bound, and that no function reads: the last statement that mentions it."""
    later = [node for kind in _RUN_LATER for node in module.nodes(kind)]
    lasting = {part.id for node in later for part in walk(node) if isinstance(part, ast.Name)}
    lasting |= {node.id for node in module.nodes(ast.Name) if isinstance(node.ctx, ast.Del)}
    last: dict[str, ast.stmt] = {}
    for statement in module.tree.body:
        mentioned = [node.id for node in walk(statement) if isinstance(node, ast.Name) and node.id in last]
        last |= dict.fromkeys(mentioned + _bound_by(statement), statement)
    lasting |= last.keys() - module.read_in_source  # it is there for others
    return {name: statement for name, statement in last.items() if name not in lasting and not name.endswith("__")}


def _bound_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name for alias in statement.names]
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return [target.id for target in targets if isinstance(target, ast.Name)]


def _delete_from(body: list[ast.stmt], start: int, names: set[str], heading_line: int) -> None:
    """At the first place from `start` where a statement can go without moving another off its line."""
    for at in range(start, len(body) + (heading_line == 0)) if names else ():
        before = body[at - 1] if at else None
        if before and not hasattr(before, "body"):
            line = before.lineno
        else:
            line = (before.end_lineno or 0 if before else heading_line) + 1
            if at < len(body) and line >= [*getattr(body[at], "decorator_list", ()), body[at]][0].lineno:
                continue
        targets: list[ast.expr] = [ast.Name(name, ast.Del()) for name in sorted(names)]
        body.insert(at, ast.Delete(targets, lineno=line, end_lineno=line))
        return
