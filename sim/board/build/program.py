"""The board's whole program as syntax trees, and what is known of the names in it."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from sim.board.build.sources import ENTRY_POINTS, PACKAGES, PROJECT, Files
from sim.errors import UserError

ROM_NAMES = frozenset(Path(__file__).with_name("rom-names.txt").read_text().split())  # CircuitPython's own
HOME = "core"  # the package whose own file every program loads first
LOADER = "core.loader"
_RELEASED = PROJECT / "sim/retired/released.txt"
# Newer names that are used from outside: by one's own rule set, and by `backup` and `restore` over the console.
_OFFERED = {"offer"}
_WORD = re.compile(r"[A-Za-z_]\w*")
_BY_NAME = ("getattr", "setattr", "hasattr", "delattr", "load")


Node = TypeVar("Node", bound=ast.AST)


class Module:
    def __init__(self, path: str, tree: ast.Module) -> None:
        self.path, self.tree = path, tree
        self.name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        self.released: set[str] = set()  # its names that programs may use
        self._by_kind: dict[type, list[Any]] = {}
        self.read_in_source = self.names_read()  # before any step

    def nodes(self, kind: type[Node]) -> list[Node]:
        """As they were at the first call since `changed`: walking trees is most of a build's time."""
        if not self._by_kind:
            for node in walk(self.tree):
                self._by_kind.setdefault(type(node), []).append(node)
        return self._by_kind.get(kind, [])

    def changed(self) -> None:
        self._by_kind = {}

    def names_read(self) -> set[str]:
        return {node.id for node in self.nodes(ast.Name) if not isinstance(node.ctx, ast.Store)}

    def has_star_import(self) -> bool:
        return any(alias.name == "*" for alias in self.nodes(ast.alias))

    def named_nodes(self) -> list[ast.AST]:
        kinds: list[type[ast.AST]] = [*_IDENTIFIER_FIELDS, ast.Global, ast.Nonlocal]
        return [node for kind in kinds for node in self.nodes(kind)]


class Program:
    def __init__(self, sources: Files, programs: Sequence[str]) -> None:
        released, self.released_members = _released_names()
        self.modules: dict[str, Module] = {}
        self.outside = _OFFERED | set(_WORD.findall(" ".join(programs)))  # used by code that stays as it is
        for path, source in sources.items():
            if not path.endswith(".py") or path.startswith("lib/"):
                continue
            tree = _parse(source, path)
            if path.split("/")[0] in PACKAGES:
                module = Module(path, tree)
                module.released = released.get(module.name, set())
                self.modules[module.name] = module
            else:
                self.outside |= {node.attr for node in walk(tree) if isinstance(node, ast.Attribute)}
                self.outside |= {node.name for node in walk(tree) if isinstance(node, ast.alias | ast.FunctionDef)}
        for module in self.modules.values():
            for origin in self.starred_by(module):
                origin.released |= module.released

    def nodes(self, kind: type[Node]) -> list[Node]:
        return [node for module in self.modules.values() for node in module.nodes(kind)]

    def identifiers(self) -> set[str]:
        return {name for module in self.modules.values() for node in module.named_nodes() for name in identifiers(node)}

    def starred_by(self, module: Module) -> list[Module]:
        """Those that it takes every name from."""
        imports = (node for node in module.tree.body if isinstance(node, ast.ImportFrom) and node.names[0].name == "*")
        return [self.modules[node.module] for node in imports if node.module in self.modules]

    def brought_by(self, name: str) -> set[str]:
        """The modules that are loaded once this one is."""
        found, waiting = set(), [name]
        while waiting:
            if (name := waiting.pop()) in self.modules and name not in found:
                found.add(name)
                imports = (node for node in self.modules[name].tree.body if isinstance(node, ast.ImportFrom))
                waiting += packages_of(name) + [named for node in imports for named in modules_named_by(node)]
        return found

    def loaded_names(self) -> list[ast.Constant]:
        """In `load("core.x", "name")` the name is as good as imported, and can be changed with its definition."""
        loads = (call.args for call in self.nodes(ast.Call) if callee(call) == "load" and len(call.args) == 2)
        return [name for module, name in loads if _text(module) in self.modules and isinstance(name, ast.Constant)]

    def named_in_text(self) -> set[str]:
        """Names that may be looked up by a string, whole or put together, or that code outside uses."""
        messages = (parts for parts in map(walk, self.nodes(ast.Raise)) if not any(map(_is_lookup, parts)))
        ignored = {*self.loaded_names(), *(part for parts in messages for part in parts)}
        texts = " ".join(_text(node) for node in self.nodes(ast.Constant) if node not in ignored)
        words = self.outside | set(_WORD.findall(texts))
        parts = [part for call in self.nodes(ast.Call) if _is_lookup(call) for part in _parts(call.args[1])]
        affixes = tuple(word for part in parts for word in _WORD.findall(_text(part)))
        if any(isinstance(part, ast.Attribute) and part.attr in ("lower", "upper") for part in parts):
            words |= {form for word in words for form in (word.lower(), word.upper())}
        names = self.identifiers() if affixes else ()
        return words | {name for name in names if name.startswith(affixes) or name.endswith(affixes)}


def is_compiled(path: str) -> bool:
    return path.endswith(".py") and path not in ENTRY_POINTS  # CircuitPython runs those two only as source


def walk(tree: ast.AST) -> list[ast.AST]:
    """As `ast.walk`, but quicker, and without operators and contexts."""
    nodes = [tree]
    for node in nodes:
        for value in vars(node).values():
            if type(value) is list:
                nodes += [item for item in value if isinstance(item, ast.AST)]
            elif type(value) is not int and isinstance(value, ast.AST) and value._fields:
                nodes.append(value)
    return nodes


def modules_named_by(node: ast.ImportFrom) -> list[str]:
    """And some that are no modules."""
    return [node.module or "", *(f"{node.module}.{alias.name}" for alias in node.names)]


def packages_of(name: str) -> list[str]:
    return [name[:at] for at, letter in enumerate(name) if letter == "."]


def callee(call: ast.Call) -> str:
    """The name of the function or the method, if it has one."""
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def identifiers(node: ast.AST) -> list[str]:
    """Those that this node itself holds."""
    if isinstance(node, ast.Global | ast.Nonlocal):
        return node.names
    return [name for field in identifier_fields(node) if (name := getattr(node, field))]


def bound_by(node: ast.AST) -> list[str]:
    """The variables that this node itself binds, deletes or declares."""
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    reads = isinstance(node, ast.Attribute | ast.keyword) or isinstance(getattr(node, "ctx", None), ast.Load)
    return [] if reads else identifiers(node)


def identifier_fields(node: ast.AST) -> tuple[str, ...]:
    return _IDENTIFIER_FIELDS.get(type(node), ())


_IDENTIFIER_FIELDS: dict[type, tuple[str, ...]] = {
    ast.Name: ("id",),
    ast.Attribute: ("attr",),
    ast.arg: ("arg",),
    ast.keyword: ("arg",),
    ast.alias: ("name", "asname"),
    ast.FunctionDef: ("name",),
    ast.ClassDef: ("name",),
    ast.ExceptHandler: ("name",),
}


def _released_names() -> tuple[dict[str, set[str]], set[str]]:
    """Each module's own names; and the members and arguments of them all."""
    modules, members = {LOADER: {"load"}}, set()  # the build itself writes calls of `load`
    for module, names, classes in re.findall(r"^((?:core|firmware)\S*):(.*)((?:\n .*)*)", _RELEASED.read_text(), re.M):
        modules[module] = set(re.findall(r" (\w+)", names) + re.findall(r"\n +(\w+)", classes))
        members |= set(_WORD.findall(names + classes))
    return modules, members


def _parse(source: bytes, path: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise UserError(f"a board can't run {path}: line {error.lineno}: {error.msg}") from None


def _text(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _is_lookup(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in _BY_NAME and len(node.args) > 1


def _parts(name: ast.expr) -> list[ast.AST]:
    """What a name is put together from. Nothing, if it is given whole."""
    method = name.func.attr if isinstance(name, ast.Call) and isinstance(name.func, ast.Attribute) else ""
    joined = isinstance(name, ast.BinOp | ast.JoinedStr) or method in ("format", "join", "lower", "upper")
    return list(walk(name)) if joined else []
