"""Puts each constant's value where it is used, which is quicker to run, and lets its name and its imports go.

A constant has a name in capitals, is bound once, and is worked out from literals and other constants.
"""

from __future__ import annotations

import ast
from collections import Counter
from typing import Any

from sim.board.build.program import Module, Program, bound_by, identifiers, walk

INTERNED_LETTERS = 10  # modules share a string this short. Of anything larger, each would get a copy
_REPEATS_WORTH_SHARING = 4
_PURE_FUNCTIONS = {"range": range, "len": len, "tuple": tuple, "min": min, "max": max, "sum": sum, "ord": ord}
_PURE_NODES = (
    ast.Constant, ast.Name, ast.Tuple, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Subscript, ast.Slice, ast.Call,
    ast.GeneratorExp, ast.comprehension, ast.operator, ast.unaryop, ast.cmpop, ast.expr_context,
)  # fmt: skip


def fold_constants(program: Program) -> None:
    folder = _Folder(program)
    for name in program.modules:
        folder.constants_of(name)


class _Folder:
    def __init__(self, program: Program) -> None:
        self._modules = program.modules
        self._constants: dict[str, dict[str, Any]] = {}
        stored = {node.attr for node in program.nodes(ast.Attribute) if not isinstance(node.ctx, ast.Load)}
        self._set_from_outside = set(filter(str.isupper, stored))

    def constants_of(self, name: str) -> dict[str, Any]:
        """Folds that module, the first time that it is asked for."""
        if name not in self._constants:
            self._constants[name] = {}
            if name in self._modules:
                self._fold(self._modules[name], self._constants[name])
        return self._constants[name]

    def _fold(self, module: Module, known: dict[str, Any]) -> None:
        bindings = Counter(name for node in module.named_nodes() for name in bound_by(node))
        once = {name for name, count in bindings.items() if count == 1} - self._set_from_outside
        for node in module.nodes(ast.ImportFrom):
            for alias in node.names:
                local, submodule = alias.asname or alias.name, f"{node.module}.{alias.name}"
                if local in once and submodule in self._modules:
                    theirs = self.constants_of(submodule).items()
                    known |= {f"{local}.{name}": value for name, value in theirs if _is_small(value)}
                elif local in once and _is_small(value := self.constants_of(node.module or "").get(alias.name)):
                    known[local] = value
        inliner = _Inliner(known)
        body: list[ast.stmt] = []
        for statement in module.tree.body:
            values = _assigned(inliner.visit(statement)) if isinstance(statement, ast.Assign) else {}
            if values and all(name.isupper() and name in once for name in values):
                known |= {name: value for name, value in values.items() if not _has_repeats(value)}
                for name, value in values.items():
                    literal = _sharing(value) if _has_repeats(value) else _literal(value)
                    body.append(ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], literal), statement))
            else:
                body.append(statement)
        module.tree.body = body
        inliner.visit(module.tree)
        module.changed()


class _Inliner(ast.NodeTransformer):
    def __init__(self, known: dict[str, Any]) -> None:
        self._known = known

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return _literal(self._known[node.id]) if node.id in self._known and isinstance(node.ctx, ast.Load) else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        dotted = f"{node.value.id}.{node.attr}" if isinstance(node.value, ast.Name) else ""
        if dotted in self._known:
            return _literal(self._known[dotted])
        if node.attr == "name" and ast.unparse(node) == "sys.implementation.name":  # from which follows ON_BOARD
            return ast.Constant("circuitpython")
        return self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        test = _evaluate(node.test)
        return (node.body if test else node.orelse) if isinstance(test, bool) else node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        test = _evaluate(node.test)
        return (node.body if test else node.orelse) if isinstance(test, bool) else node


def _assigned(statement: ast.Assign) -> dict[str, Any]:
    """The names that it binds and their values, if all of them are constant."""
    value = _evaluate(statement.value)
    values = {}
    for target in statement.targets:
        if isinstance(target, ast.Name):
            values[target.id] = value
        elif isinstance(target, ast.Tuple) and hasattr(value, "__iter__"):
            values |= dict(zip([getattr(name, "id", "") for name in target.elts], value, strict=False))
        else:
            return {}
    return values if all(map(_is_literal, values.values())) else {}


def _evaluate(expression: ast.expr) -> Any:
    """None, unless it is plain arithmetic on literals."""
    nodes = list(walk(expression))
    allowed = {*_PURE_FUNCTIONS, *(name for node in nodes for name in bound_by(node))}
    if not all(isinstance(node, _PURE_NODES) and allowed.issuperset(identifiers(node)) for node in nodes):
        return None
    return eval(ast.unparse(expression), {"__builtins__": _PURE_FUNCTIONS})


def _is_literal(value: object) -> bool:
    return all(map(_is_literal, value)) if isinstance(value, tuple) else isinstance(value, int | str | bytes)


def _is_small(value: object) -> bool:
    if isinstance(value, str):
        return len(value.encode()) <= INTERNED_LETTERS
    return isinstance(value, int) and -(1 << 30) <= value < 1 << 30


def _has_repeats(value: object) -> bool:
    leaves = _leaves(value)
    return len(leaves) - len(set(leaves)) > _REPEATS_WORTH_SHARING


def _leaves(value: object) -> list[object]:
    """The innermost tuples."""
    if not isinstance(value, tuple):
        return []
    return [leaf for item in value for leaf in _leaves(item)] or [value]


def _sharing(value: Any) -> ast.expr:
    """The compiler shares equal tuples in a list, but within one constant it copies each: a kick table has 70."""
    if _leaves(value) in ([], [value]):
        return _literal(value)
    return ast.Call(ast.Name("tuple", ast.Load()), [ast.List([_sharing(item) for item in value], ast.Load())], [])


def _literal(value: Any) -> ast.expr:
    if isinstance(value, tuple):
        return ast.Tuple([_literal(item) for item in value], ast.Load())
    if isinstance(value, int) and value < 0:  # as a node of its own, the sign gets the brackets that it needs
        return ast.UnaryOp(ast.USub(), ast.Constant(-value))
    return ast.Constant(value)
