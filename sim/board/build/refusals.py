"""Refuses, by file and line, the Python whose meaning the later steps could not keep.

A line that ends in `# build: allow` is let through. That is for code whose author knows that new names do it no harm.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from sim.board.build.program import HOME, Module, Program
from sim.board.build.syntax import bound_by, callee, modules_named_by, text_of

ALLOW = "# build: allow"
_INSPECTORS = {"dir", "vars", "globals", "locals", "eval", "exec", "compile"}
_NAME_HOLDERS = {"__name__", "__qualname__", "__dict__", "__globals__"}
_NAME_HOOKS = {"__getattr__", "__getattribute__", "__setattr__", "__delattr__"}
_TEXT_EDITORS = {
    "replace",
    "strip",
    "lstrip",
    "rstrip",
    "title",
    "capitalize",
    "decode",
    "removeprefix",
    "removesuffix",
}

_Findings = Iterator[tuple[ast.AST, str]]


def refuse_what_would_change(program: Program) -> None:
    for module in program.modules.values():
        lines = module.source.splitlines()
        for node, reason in (*_reflection(program, module), *_imports(program, module), *_unknown_syntax(module)):
            if not lines[getattr(node, "lineno", 1) - 1].endswith(ALLOW.encode()):
                raise module.refusal(node, reason)


def _reflection(program: Program, module: Module) -> _Findings:
    """Code that reads or lists the names of things as text."""
    inspectors = _INSPECTORS.difference(*map(bound_by, module.named_nodes()))
    reads: list[tuple[ast.AST, str]] = [(node, node.id) for node in module.nodes(ast.Name) if node.id in inspectors]
    reads += [(node, node.attr) for node in module.nodes(ast.Attribute) if node.attr in _NAME_HOLDERS]
    reads += [(node, name) for node in module.named_nodes() for name in bound_by(node) if name in _NAME_HOOKS]
    getters = (call for call in module.nodes(ast.Call) if callee(call) == "getattr")
    reads += [(call, name) for call in getters for name in map(text_of, call.args) if name in _NAME_HOLDERS]
    harmless = _harmless_reads(program, module)
    for node, name in reads:
        if node not in harmless:
            yield node, f"`{name}` would see the names that the build gives, and not those of the source"
    for part in (part for parts in module.lookups() for part in parts):
        if isinstance(part, ast.Slice) or (isinstance(part, ast.Call) and callee(part) in _TEXT_EDITORS):
            yield part, "the build can't tell which name this text becomes; write each name whole in a string"


def _harmless_reads(program: Program, module: Module) -> set[ast.AST]:
    # An exception's class keeps its name, so `type(error).__name__` is right.
    errors = {handler.name for handler in module.nodes(ast.ExceptHandler)}
    errors |= {node.arg for node in module.nodes(ast.arg) if ast.unparse(node).endswith(("Error", "Exception"))}
    class_names = {f"type({error}).__name__" for error in errors}
    reads = (node for node in module.nodes(ast.Attribute) if node.attr == "__name__")
    harmless: set[ast.AST] = {node for node in reads if ast.unparse(node) in class_names}
    # `dir(board)` lists no names of ours, and nor does `pins = microcontroller.pin; dir(pins)`.
    foreign = {name for alias in program.foreign_imports(module) for name in bound_by(alias)}
    settings = (node for node in module.nodes(ast.Assign) if isinstance(node.value, ast.Attribute))
    foreign |= {ast.unparse(node.targets[0]) for node in settings if _first_name(node.value) in foreign}
    listings = (call for call in module.nodes(ast.Call) if callee(call) == "dir" and call.args)
    harmless |= {call.func for call in listings if _first_name(call.args[0]) in foreign}
    # `name in x.__dict__` is no worse than `hasattr`, if the name isn't put together.
    tests = (test for test in module.nodes(ast.Compare) if isinstance(test.ops[0], ast.In | ast.NotIn))
    return harmless | {test.comparators[0] for test in tests if not isinstance(test.left, ast.BinOp | ast.JoinedStr)}


def _imports(program: Program, module: Module) -> _Findings:
    first = next((node for node in module.tree.body if not isinstance(node, ast.Expr)), None)
    for node in module.nodes(ast.ImportFrom):
        if node.names[0].name == "*" and (node is not first or node.module not in program.modules):
            yield node, "`import *` can be built only as a file's first statement, and only from one of our modules"
        if module.name == HOME and any(name in program.modules for name in modules_named_by(node)):
            yield node, "the build's own import helpers are at the end of this file, so it can import nothing of ours"
    imported = {name for alias in module.nodes(ast.alias) for name in bound_by(alias)}
    for call in module.nodes(ast.Call):
        is_computed = callee(call) in ("setattr", "delattr") and len(call.args) > 1 and not text_of(call.args[1])
        if is_computed and _first_name(call.args[0]) in imported:
            yield call, "this may change a constant of another module, whose value the build has already put in place"


def _unknown_syntax(module: Module) -> _Findings:
    for function in module.nodes(ast.AsyncFunctionDef):
        yield function, "the build doesn't know `async`"
    plain = {node.targets[0] for node in module.nodes(ast.Assign) if getattr(node.value, "value", None) is False}
    for node in module.named_nodes():
        if "TYPE_CHECKING" in bound_by(node) and node not in plain:
            yield node, "the build takes TYPE_CHECKING to be false, so write `TYPE_CHECKING = False`"


def _first_name(expression: ast.expr) -> str:
    """Such as "board" for `board.GP1.value`."""
    return ast.unparse(expression).partition(".")[0]
