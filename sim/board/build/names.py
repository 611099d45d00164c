"""Gives internal names ones that cost nothing. A board keeps each name that it has met until it restarts.

A name that one module alone uses becomes `_0`, `_1` and so on, which all modules share. The others each take a name
that CircuitPython has in ROM and we don't use. No two become one, so no types need be known.
"""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterator
from itertools import chain, count

from sim.board.build.program import ROM_NAMES, Program, identifier_fields, identifiers, walk

# Such as MP3Decoder, RGB565 and bits_per_pixel: not what someone would call an attribute in a subclass of ours.
_FAR_FETCHED = re.compile(r"[A-Z].*[a-z0-9_][A-Z].*|[A-Z]+\d+|[a-z]\w*[a-z0-9]_\w\w+")
_ALARMING = re.compile("error|exception|fail|fault|warning", re.IGNORECASE)  # as a function's name in a traceback


def share_names(program: Program) -> None:
    for node in program.nodes():
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "namedtuple":
            node.args[0] = ast.Constant("tuple")  # which only its `repr` shows
    fixed = _fixed(program)
    loaded = []
    attributes, imported, members, keywords = set(), set(), set(), set()
    for node in program.nodes():
        if isinstance(node, ast.Attribute):
            attributes.add(node.attr)
            members |= {node.attr} if isinstance(node.ctx, ast.Store) else set()
        elif isinstance(node, ast.ClassDef):
            members |= _defined_in(node)
        elif isinstance(node, ast.alias):
            imported.add(node.name)
        elif isinstance(node, ast.keyword) and node.arg:
            keywords.add(node.arg)
        elif text := program.loaded_name(node):
            loaded.append(text)
            imported.add(str(text.value))
    starred = [origin for module in program.modules.values() for origin in program.starred_by(module)]
    imported |= {name for module in starred for name in _defined_in(module.tree) if not name.startswith("_")}
    globals_ = {name for module in program.modules.values() for name in _defined_in(module.tree)}
    # An attribute that we never define is someone else's.
    shared = sorted(members - fixed) + sorted(
        ((attributes | imported) & globals_ | keywords - attributes) - members - fixed
    )
    everywhere = dict(zip(shared, _spare_names(program, fixed), strict=False))
    for text in loaded:
        text.value = everywhere.get(str(text.value), text.value)
    for module in program.modules.values():
        parameters = {node.arg for node in walk(module.tree) if isinstance(node, ast.arg)}
        own = (_defined_in(module.tree) | parameters) - fixed - attributes - imported - members - keywords
        numbered = (name for number in count() if (name := f"_{number}") not in fixed)
        _rename(module.tree, everywhere | dict(zip(sorted(own), numbered, strict=False)))


def _fixed(program: Program) -> set[str]:
    fixed = {*ROM_NAMES, *dir(builtins), *program.released_members, *program.named_in_text(), *_keys(program)}
    for module in program.modules.values():
        fixed |= {*module.released, *module.name.split(".")}
    for node in program.nodes():
        if isinstance(node, ast.Import) or isinstance(node, ast.ImportFrom) and node.module not in program.modules:
            fixed |= {part for alias in node.names for part in alias.name.split(".")}
        elif isinstance(node, ast.FunctionDef) and node.name in program.outside:
            fixed |= {parameter.arg for parameter in walk(node.args) if isinstance(parameter, ast.arg)}
        elif isinstance(node, ast.ClassDef) and re.search(r"Error|\bException", " ".join(map(ast.unparse, node.bases))):
            fixed.add(node.name)  # the player may be shown it
        fixed |= {name for name in identifiers(node) if re.fullmatch(r"__.*__|_\d+", name)}
    return fixed


def _keys(program: Program) -> set[str]:
    """Keywords that may become keys of a dict, or that no function of ours takes."""
    parameters, open_ended = set(), {"dict", "format", "update", "OrderedDict", ""}
    for node in program.nodes():
        if isinstance(node, ast.arg):
            parameters.add(node.arg)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            signatures = (part for part in walk(node) if isinstance(part, ast.arguments))
            if any(signature.kwarg for signature in signatures):
                open_ended |= {node.name, "__init__"} if isinstance(node, ast.ClassDef) else {node.name}
    keys = set()
    for node in program.nodes():
        if isinstance(node, ast.Call):
            callee = getattr(node.func, "id", "") or getattr(node.func, "attr", "")
            keys |= {
                key.arg for key in node.keywords if key.arg and (callee in open_ended or key.arg not in parameters)
            }
    return keys


def _spare_names(program: Program, fixed: set[str]) -> Iterator[str]:
    taken = {name for node in program.nodes() for name in identifiers(node)} | program.named_in_text()
    free = sorted(ROM_NAMES - taken - set(dir(builtins)))
    spare = [name for name in free if _FAR_FETCHED.fullmatch(name) and not _ALARMING.search(name)]
    return chain(spare, (name for number in count() if (name := f"x{number}_") not in taken | fixed))


def _defined_in(scope: ast.AST) -> set[str]:
    names: set[str] = set()
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias) and node.asname:
            names.add(node.asname)
        else:
            names |= _defined_in(node)
    return names


def _rename(tree: ast.Module, new_names: dict[str, str]) -> None:
    for node in walk(tree):
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new_names.get(name, name) for name in node.names]
        for field in identifier_fields(node):
            setattr(node, field, new_names.get(getattr(node, field), getattr(node, field)))
