"""Gives internal names ones that cost nothing. A board keeps each name that it has met until it restarts.

A name that one module alone uses takes one from a short list that all modules share. The others each take a name
that CircuitPython has in ROM and we don't use. No two become one, so no types need be known.
"""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterator
from itertools import chain, count
from keyword import iskeyword

from sim.board.build.program import ROM_NAMES, Module, Program, callee, identifier_fields, walk

# Such as MP3Decoder, RGB565 and bits_per_pixel: not what someone would call an attribute in a subclass of ours.
_FAR_FETCHED = re.compile(r"[A-Z].*[a-z0-9_][A-Z].*|[A-Z]+\d+|[a-z]\w*[a-z0-9]_\w\w+")
# A .mpy gives these by number, so that loading needn't search for them. As globals or arguments they hide nothing.
_BY_NUMBER = """bytecode endswith from_bytes isalpha isdigit islower isspace isupper lstrip popitem readinto readline
rfind rindex rsplit rstrip setdefault startswith throw to_bytes"""
# Such as Biquad, EAGAIN and synthio: nor are these, but as globals `import *` might put them over someone's own.
_ONLY_FOR_MEMBERS = re.compile(r"[A-Z][a-z]+|E[A-Z]{4,}|POLL[A-Z]+|[a-z0-9]{4,}io|a?(sin|cos|tan)h|arg(max|min|sort)")
_ALARMING = re.compile("error|exception|fail|fault|warning", re.IGNORECASE)  # as a function's name in a traceback


def share_names(program: Program) -> None:
    for call in program.nodes(ast.Call):
        if callee(call) == "namedtuple" and isinstance(title := call.args[0], ast.Constant):
            title.value = "tuple"  # which only its `repr` shows
    fixed = _fixed(program)
    globals_of = {module: _defined_in(module.tree) for module in program.modules.values()}
    attributes = {node.attr for node in program.nodes(ast.Attribute)}
    members = {node.attr for node in program.nodes(ast.Attribute) if isinstance(node.ctx, ast.Store)}
    members.update(*map(_defined_in, program.nodes(ast.ClassDef)))
    keywords = {node.arg for node in program.nodes(ast.keyword) if node.arg}
    imported = {node.name for node in program.nodes(ast.alias)} | {str(name.value) for name in program.loaded_names()}
    for module in program.modules.values():
        imported |= {name for origin in program.starred_by(module) for name in globals_of[origin] if name[0] != "_"}

    # An attribute that we never define is someone else's.
    others = (attributes | imported) & set().union(*globals_of.values()) | keywords - attributes
    for_members, for_any = _spare_names(program)
    everywhere = dict(zip(sorted(members - fixed), chain(for_members, for_any), strict=False))
    everywhere |= dict(zip(sorted(others - members - fixed), for_any, strict=False))
    for text in program.loaded_names():
        text.value = everywhere.get(str(text.value), text.value)
    built_in = sorted(set(_BY_NUMBER.split()) - {node.id for node in program.nodes(ast.Name)} - program.named_in_text())
    not_local = fixed | attributes | imported | members | keywords
    for module, names in globals_of.items():
        local = sorted((names | {node.arg for node in module.nodes(ast.arg)}) - not_local)
        numbered = (name for number in count() if (name := f"_{number}") not in fixed)
        _rename(module, everywhere | dict(zip(local, chain(built_in, numbered), strict=False)))


def _fixed(program: Program) -> set[str]:
    fixed = {*ROM_NAMES, *dir(builtins), *program.released_members, *program.named_in_text(), *_keys(program)}
    fixed |= {name for name in program.identifiers() if re.fullmatch(r"__.*__|_\d+", name)}
    for module in program.modules.values():
        fixed |= {*module.released, *module.name.split(".")}
    foreign = [node.names for node in program.nodes(ast.ImportFrom) if node.module not in program.modules]
    foreign += [node.names for node in program.nodes(ast.Import)]
    fixed |= {part for aliases in foreign for alias in aliases for part in alias.name.split(".")}
    for function in program.nodes(ast.FunctionDef):
        if function.name in program.outside:
            fixed |= {parameter.arg for parameter in walk(function.args) if isinstance(parameter, ast.arg)}
    for kind in program.nodes(ast.ClassDef):
        if any(re.search(r"Error|\bException", ast.unparse(base)) for base in kind.bases):
            fixed.add(kind.name)  # the player may be shown it
    return fixed


def _keys(program: Program) -> set[str]:
    """Keywords that may become keys of a dict, or that no function of ours takes."""
    parameters = {node.arg for node in program.nodes(ast.arg)}
    takers = {function for function in program.nodes(ast.FunctionDef) if function.args.kwarg}
    open_ended = {"", "dict", "format", "update", "OrderedDict", *(function.name for function in takers)}
    open_ended |= {kind.name for kind in program.nodes(ast.ClassDef) if takers.intersection(kind.body)}
    passed = [(callee(call), keyword.arg) for call in program.nodes(ast.Call) for keyword in call.keywords]
    return {key for function, key in passed if key and (function in open_ended or key not in parameters)}


def _spare_names(program: Program) -> tuple[list[str], Iterator[str]]:
    taken = program.identifiers() | program.named_in_text() | set(dir(builtins))
    free = [name for name in sorted(ROM_NAMES - taken) if not _ALARMING.search(name) and not iskeyword(name)]
    made_up = (name for number in count() if (name := f"x{number}_") not in taken)
    for_members = [name for name in free if _ONLY_FOR_MEMBERS.fullmatch(name) and not _FAR_FETCHED.fullmatch(name)]
    return for_members, chain(filter(_FAR_FETCHED.fullmatch, free), made_up)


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


def _rename(module: Module, new_names: dict[str, str]) -> None:
    for node in module.named_nodes():
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new_names.get(name, name) for name in node.names]
        for field in identifier_fields(node):
            setattr(node, field, new_names.get(getattr(node, field), getattr(node, field)))
