"""Replaces internal names by ones that cost no memory.

A board keeps every name that it has met, as a "qstr", until it restarts. So a name that one module alone uses takes
one from a short list that all modules share, and each of the others takes a name that CircuitPython has in ROM and
we don't use. Two names never become one, so the step needs to know nothing about types.
"""

from __future__ import annotations

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count
from keyword import iskeyword

from sim.board.build.program import ROM_NAMES, Module, Program
from sim.board.build.syntax import IDENTIFIER_FIELDS, bound_by, callee, scope_of, walk

# ROM names such as MP3Decoder, RGB565 and bits_per_pixel, which nobody would use in a subclass of a class of ours.
_FAR_FETCHED = re.compile(r"[A-Z].*[a-z0-9_][A-Z].*|[A-Z]+\d+|[a-z]\w*[a-z0-9]_\w\w+")
# ROM names such as Biquad, EAGAIN and synthio. They are safe as members, but as globals `import *` could put them
# over someone's own.
_ONLY_FOR_MEMBERS = re.compile(r"[A-Z][a-z]+|E[A-Z]{4,}|POLL[A-Z]+|[a-z0-9]{4,}io|a?(sin|cos|tan)h|arg(max|min|sort)")
_JARGON = """alphablend arange arctan2 arrayblit asarray atan2 audiocore audiomixer audiomp3 bitmapfilter bitmaptools
blendmode busdisplay calcsize cholesky codeop colorspace colorwheel colstart convolve copysign cp437 cp874 ddof
digitalinout doublebuffer dtype edgeitems epaperdisplay erfc expm1 fatol flatiter fourwire frexp frombuffer gammaln
getlocale getpass grayscale hexlify i2cdisplaybus i2ctarget ifft ilistdir imagecapture ioctl ipoll isenabled itemsize
ldexp linalg linspace loadtxt logspace maxiter mkfs modf msgpack ndarray ndinfo nodename otypes oversample
paralleldisplaybus pixelbuf polyfit polyval rekey retstep rgbmatrix rotozoom rowstart rssi rtol rxfifo rxstall savetxt
serpentine sharpdisplay signedness simplefilter skiprows smbus solarize sosfilt spectrogram trapz txfifo txrx txstall
ulab unhexlify usecols uuid128 uuid16 vectorize vsync xatol xtol"""  # as safe as those
# A .mpy gives these by number, so that loading needn't search for them. As globals or arguments they hide nothing.
_BY_NUMBER = """bytecode endswith from_bytes isalpha isdigit islower isspace isupper lstrip popitem readinto readline
rfind rindex rsplit rstrip setdefault startswith throw to_bytes"""
# There are too few ROM names for all. The made-up ones go to modules that most boards never load.
_SELDOM = re.compile(
    r".*\.(retired|own_rules|trouble|gestures|stick|key_lights|cached_nvm|display_search|any_input|wizard|wiring_test)"
    r"|.*\.(settings_file|panel_settings|held_button|ask_for_wizard|source_host|plain_menu)"
)
_ALARMING = re.compile("error|exception|fail|fault|warning", re.IGNORECASE)  # these would mislead in a traceback


def share_names(program: Program) -> None:
    for call in program.nodes(ast.Call):
        if callee(call) == "namedtuple" and call.args and isinstance(title := call.args[0], ast.Constant):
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

    # An attribute that we never define is someone else's, and so it is in neither of these two sets.
    others = (attributes | imported) & set().union(*globals_of.values()) | keywords - attributes
    for_members, for_any = _spare_names(program)
    usual = {
        name for module in program.modules.values() if not _SELDOM.match(module.name) for name in module.identifiers()
    }
    for name in sorted((members | others) - fixed, key=lambda name: (name not in usual, name not in members, name)):
        program.renames[name] = for_members.pop(0) if for_members and name in members else next(for_any)
    for text in program.loaded_names():
        text.value = program.renames.get(str(text.value), text.value)
    in_use = {name for node in program.nodes(ast.Name) + program.nodes(ast.arg) for name in bound_by(node)}
    in_use |= program.named_in_text() | imported | set().union(*globals_of.values())
    by_number = sorted(set(_BY_NUMBER.split()) - in_use)
    not_local = fixed | attributes | imported | members | keywords
    for module, names in globals_of.items():
        local = sorted((names | {node.arg for node in module.nodes(ast.arg)}) - not_local)
        numbered = (name for number in count() if (name := f"_{number}") not in fixed)
        module.renames = dict(zip(local, chain(by_number, numbered), strict=False))
        _rename(module, program.renames | module.renames)


def _fixed(program: Program) -> set[str]:
    """The names that must stay as they are."""
    fixed = {*ROM_NAMES, *dir(builtins), *program.released_members, *program.named_in_text(), *_keys(program)}
    fixed |= {name for name in program.identifiers() if re.fullmatch(r"__.*__|_\d+", name)}
    for module in program.modules.values():
        fixed |= {*module.released, *module.name.split("."), *_foreign_names(program, module)}
    for function in program.nodes(ast.FunctionDef):
        if function.name in program.kept:
            fixed |= {parameter.arg for parameter in walk(function.args) if isinstance(parameter, ast.arg)}
    return fixed | _exception_classes(program)


def _foreign_names(program: Program, module: Module) -> set[str]:
    """The names that a module uses of code that isn't ours: what it imports from there, and the attributes of that."""
    aliases = program.foreign_imports(module)
    names = {part for alias in aliases for part in alias.name.split(".")}
    variables = {name for alias in aliases for name in bound_by(alias)}
    return names | {node.attr for node in module.nodes(ast.Attribute) if getattr(node.value, "id", "") in variables}


def _exception_classes(program: Program) -> set[str]:
    """These keep their names, because the player may be shown one."""
    found = {
        name for name, kind in vars(builtins).items() if isinstance(kind, type) and issubclass(kind, BaseException)
    }
    derived = [(alias.asname, alias.name) for alias in program.nodes(ast.alias) if alias.asname]
    derived += [(kind.name, ast.unparse(base)) for kind in program.nodes(ast.ClassDef) for base in kind.bases]
    while more := {name for name, base in derived if base.split(".")[-1] in found or base.endswith("Error")} - found:
        found |= more
    return found


def _keys(program: Program) -> set[str]:
    """The keywords that may end as keys of a dict: all but those that are sure to reach a parameter of that name."""
    meanings: dict[str, list[ast.AST]] = defaultdict(list)  # all that each name is bound to, anywhere
    for node in (node for module in program.modules.values() for node in module.named_nodes()):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            meanings[node.attr].append(node)
        elif getattr(node, "asname", True) and not isinstance(getattr(node, "ctx", None), ast.Del):
            for name in bound_by(node):
                meanings[name].append(node)
    return {
        keyword.arg
        for call in program.nodes(ast.Call)
        for keyword in call.keywords
        if keyword.arg and not all(_takes(node, keyword.arg) for node in meanings[callee(call)] or [call])
    }


def _takes(node: ast.AST, keyword: str) -> bool:
    if isinstance(node, ast.ClassDef) and not node.decorator_list:
        makers = [part for part in node.body if getattr(part, "name", "") in ("__init__", "__new__")]
        return bool(makers) and all(_takes(maker, keyword) for maker in makers)
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    return keyword in [parameter.arg for parameter in node.args.args + node.args.kwonlyargs]


def _spare_names(program: Program) -> tuple[list[str], Iterator[str]]:
    """The ROM names that only members may take; and those that anything may, followed by made-up names."""
    taken = program.identifiers() | program.named_in_text() | set(dir(builtins))
    free = [name for name in sorted(ROM_NAMES - taken) if not _ALARMING.search(name) and not iskeyword(name)]
    made_up = (name for number in count() if (name := f"x{number}_") not in taken)
    for_members = [name for name in free if _ONLY_FOR_MEMBERS.fullmatch(name) or name in _JARGON.split()]
    for_members = [name for name in for_members if not _FAR_FETCHED.fullmatch(name)]
    return for_members, chain(filter(_FAR_FETCHED.fullmatch, free), made_up)


def _defined_in(scope: ast.AST) -> set[str]:
    """The variables of a module or a class, except those that it imports under their own names."""
    nodes = (node for node in scope_of(scope) if not isinstance(node, ast.alias) or node.asname)
    return {name for node in nodes for name in bound_by(node)}


def _rename(module: Module, new_names: dict[str, str]) -> None:
    for node in module.named_nodes():
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new_names.get(name, name) for name in node.names]
        for field in IDENTIFIER_FIELDS.get(type(node), ()):
            setattr(node, field, new_names.get(getattr(node, field), getattr(node, field)))
