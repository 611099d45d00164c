"""Small questions about a syntax tree, which several steps ask."""

from __future__ import annotations

import ast
import re

IDENTIFIER_FIELDS: dict[type, tuple[str, ...]] = {
    ast.Name: ("id",),
    ast.Attribute: ("attr",),
    ast.arg: ("arg",),
    ast.keyword: ("arg",),
    ast.alias: ("name", "asname"),
    ast.FunctionDef: ("name",),
    ast.ClassDef: ("name",),
    ast.ExceptHandler: ("name",),
}
NAMED_NODES: tuple[type[ast.AST], ...] = (*IDENTIFIER_FIELDS, ast.Global, ast.Nonlocal)
RUN_LATER = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp)  # their code doesn't run where it stands


def walk(tree: ast.AST, skip: tuple[type, ...] = ()) -> list[ast.AST]:
    """As `ast.walk`, but quicker, and without operators and contexts. It lists a node in `skip` but not its insides."""
    nodes = [tree]
    for node in nodes:
        for value in vars(node).values() if node is tree or type(node) not in skip else ():
            if type(value) is list:
                nodes += [item for item in value if isinstance(item, ast.AST)]
            elif type(value) is not int and isinstance(value, ast.AST) and value._fields:
                nodes.append(value)
    return nodes


def identifiers(node: ast.AST) -> list[str]:
    """The names that this node itself holds."""
    if isinstance(node, ast.Global | ast.Nonlocal):
        return node.names
    return [name for field in IDENTIFIER_FIELDS.get(type(node), ()) if (name := getattr(node, field))]


def bound_by(node: ast.AST) -> list[str]:
    """The variables that this node itself binds, deletes or declares."""
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    reads = isinstance(node, ast.Attribute | ast.keyword) or isinstance(getattr(node, "ctx", None), ast.Load)
    return [] if reads else identifiers(node)


def scope_of(tree: ast.AST) -> list[ast.AST]:
    """The nodes under this one, without the insides of any function or class that it defines."""
    return walk(tree, skip=(*RUN_LATER, ast.ClassDef))[1:]


def bound_in(tree: ast.AST) -> set[str]:
    """The variables of a module, a class or a function."""
    return {name for node in scope_of(tree) for name in bound_by(node)}


def modules_named_by(node: ast.ImportFrom) -> list[str]:
    """For `from a import b`, "a" and "a.b". The caller must check which of them are modules."""
    return [node.module or "", *(f"{node.module}.{alias.name}" for alias in node.names)]


def callee(call: ast.Call) -> str:
    """The name of the function or the method that is called, or "" if it has none."""
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def text_of(node: ast.AST) -> str:
    """The value of a string literal, or "" for any other node."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def words_in(text: str) -> set[str]:
    return set(re.findall(r"[A-Za-z_]\w*", text))
