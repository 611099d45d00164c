"""Puts each constant's value where it is used, which is quicker to run, and lets its name and its imports go.

A constant has a name in capitals, is bound once, and is worked out from literals and other constants. Where that
settles an `if`, such as `if ON_BOARD:`, only the branch that would run is left.
"""

from __future__ import annotations

import ast
import builtins
from collections import Counter
from typing import Any

from sim.board.build.program import Module, Program
from sim.board.build.syntax import bound_by, bound_in, callee, identifiers, scope_of, text_of, walk

_INTERNED_BYTES = 10  # modules share a string this short. Of anything larger, each would get a copy
_REPEATS_WORTH_SHARING = 4
_PURE_FUNCTIONS = {"range": range, "len": len, "tuple": tuple, "min": min, "max": max, "sum": sum, "ord": ord}
_PURE_NODES = (
    ast.Constant, ast.Name, ast.Tuple, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Subscript, ast.Slice, ast.Call,
    ast.GeneratorExp, ast.comprehension, ast.cmpop,
)  # fmt: skip


def fold_constants(program: Program) -> None:
    folder = _Folder(program)
    for name in program.modules:
        folder.constants_of(name)


class _Folder:
    """Finds each module's constants, after those of the modules that it imports, and has them inlined."""

    def __init__(self, program: Program) -> None:
        self._modules = program.modules
        self._constants: dict[str, dict[str, Any]] = {}
        setters = (call for call in program.nodes(ast.Call) if callee(call) in ("setattr", "delattr"))
        self._set_from_outside = {text_of(argument) for call in setters for argument in call.args[1:2]}
        self._set_from_outside |= {node.attr for node in program.nodes(ast.Attribute) if type(node.ctx) is not ast.Load}

    def constants_of(self, name: str) -> dict[str, Any]:
        """Folds that module, the first time that it is asked for."""
        if name not in self._constants:
            self._constants[name] = {}
            if name in self._modules:
                self._fold(self._modules[name], self._constants[name])
        return self._constants[name]

    def _fold(self, module: Module, known: dict[str, Any]) -> None:
        bindings = Counter(name for node in module.named_nodes() for name in bound_by(node))
        once = {name for name, count in bindings.items() if count == 1}
        for node in module.nodes(ast.ImportFrom):
            for alias in node.names:
                local, submodule = alias.asname or alias.name, f"{node.module}.{alias.name}"
                if local in once and submodule in self._modules:
                    theirs = self.constants_of(submodule).items()
                    known |= {f"{local}.{name}": value for name, value in theirs if _is_small(value)}
                elif local in once and _is_small(value := self.constants_of(node.module or "").get(alias.name)):
                    known |= {} if local in self._set_from_outside else {local: value}
        inliner = _Inliner(module, known, set(_PURE_FUNCTIONS if "*" in bindings else bindings))
        body: list[ast.stmt] = []
        for statement in module.tree.body:
            values = inliner.assigned_by(statement) if isinstance(statement, ast.Assign) else {}
            if values and all(name.isupper() and name in once - self._set_from_outside for name in values):
                known |= {name: value for name, value in values.items() if not _has_repeats(value)}
                for name, value in values.items():
                    literal = _sharing(value) if _has_repeats(value) and "tuple" not in bindings else _literal(value)
                    body.append(ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], literal), statement))
            else:
                body.append(statement)
        module.tree.body = body
        inliner.visit(module.tree)
        module.changed()


class _Inliner(ast.NodeTransformer):
    """Replaces the known constants of one module by their values, and drops the code that then can never run."""

    def __init__(self, module: Module, known: dict[str, Any], hidden: set[str]) -> None:
        """`hidden` has the names that the module binds anywhere, which therefore may not mean the built-in function."""
        self._known = known
        self._functions = {name: function for name, function in _PURE_FUNCTIONS.items() if name not in hidden}
        self._outer_names: list[set[str]] = []  # for each function that we are in, the variables that it can hide
        self._visible = bound_in(module.tree) | set(dir(builtins))

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return _literal(self._known[node.id]) if node.id in self._known and isinstance(node.ctx, ast.Load) else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        dotted = f"{node.value.id}.{node.attr}" if isinstance(node.value, ast.Name) else ""
        if dotted in self._known:
            return _literal(self._known[dotted])
        if node.attr == "name" and ast.unparse(node) == "sys.implementation.name":  # from which follows ON_BOARD
            return ast.Constant("circuitpython")
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self._visible
        self._outer_names.append(outer)
        self._visible = outer | bound_in(node)
        self.generic_visit(node)
        ends = [at + 1 for at, statement in enumerate(node.body) if isinstance(statement, ast.Return)]
        if ends and not self._shapes_its_function(ast.Module(node.body[ends[0] :], [])):
            del node.body[ends[0] :]
        self._visible = self._outer_names.pop()
        return node

    def visit_If(self, node: ast.If | ast.IfExp | ast.While) -> ast.AST | list[ast.stmt]:
        test = node.test
        if self._shapes_its_function(node):  # the board's compiler would itself drop the body of an `if False:`
            node.test = ast.Constant(None)
            self.generic_visit(node)
            node.test = test
            return node
        self.generic_visit(node)
        result = None if isinstance(node, ast.While) else self._evaluate(node.test)
        return (node.body if result else node.orelse) if isinstance(result, bool) else node

    visit_IfExp = visit_While = visit_If

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        return node if self._shapes_its_function(node) else self.generic_visit(node)

    def _shapes_its_function(self, code: ast.AST) -> bool:
        """Whether code matters even if it never runs: it makes a generator, or decides a variable's scope."""
        hideable = self._outer_names[-1] if self._outer_names else set()
        return any(
            isinstance(node, ast.Yield | ast.YieldFrom | ast.Global | ast.Nonlocal) or hideable & {*bound_by(node)}
            for node in scope_of(code)
        )

    def assigned_by(self, statement: ast.Assign) -> dict[str, Any]:
        """The names that an assignment binds and their values, if all of those are constant."""
        self.visit(statement)
        value = self._evaluate(statement.value)
        values: dict[str, Any] = {}
        for target in statement.targets:
            names = [getattr(name, "id", "") for name in getattr(target, "elts", [target])]
            items = self._evaluate(statement.value, unpack=True) if hasattr(target, "elts") else (value,)
            if items is None or len(items) != len(names):
                return {}
            values |= dict(zip(names, items, strict=True))
        return values if all(map(_is_literal, values.values())) else {}

    def _evaluate(self, expression: ast.expr, unpack: bool = False) -> Any:
        """The value of plain arithmetic on literals, as a tuple if it is to be unpacked. None for anything else."""
        nodes = walk(expression)
        allowed = {*self._functions, *(name for node in nodes for name in bound_by(node))}
        if not all(_is_pure(node) and allowed.issuperset(identifiers(node)) for node in nodes):
            return None
        try:
            value = eval(ast.unparse(expression), {"__builtins__": self._functions})
            return tuple(value) if unpack else value
        except Exception:  # such as a division by zero: the board will raise it too, if this code ever runs
            return None


def _is_pure(node: ast.AST) -> bool:
    """Whether a board would work it out as this computer does. Its floats are shorter, and `is` may differ."""
    is_float = isinstance(getattr(node, "op", None), ast.Div) or isinstance(getattr(node, "value", None), float)
    return isinstance(node, _PURE_NODES) and not is_float and not isinstance(node, ast.Is | ast.IsNot)


def _is_literal(value: object) -> bool:
    return all(map(_is_literal, value)) if isinstance(value, tuple) else isinstance(value, int | str | bytes)


def _is_small(value: object) -> bool:
    """Whether another module can have the value at no cost in memory."""
    if isinstance(value, str):
        return len(value.encode()) <= _INTERNED_BYTES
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
