"""The board's whole program as syntax trees, and what is known of the names in it."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Sequence
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, TypeVar

from sim.board.build.sources import PACKAGES, PROJECT, Files, module_name
from sim.board.build.syntax import NAMED_NODES, callee, identifiers, modules_named_by, text_of, walk, words_in
from sim.errors import UserError

ROM_NAMES = frozenset(Path(__file__).with_name("rom-names.txt").read_text().split())  # CircuitPython's own
HOME = "core"  # the package whose own file every program loads first
LOADER = "core.loader"
# The names that the docs offer, beyond those of release 1.0. tests/sim/test_build.py compares this with the docs.
OFFERED = frozenset("offer remember Classic Modern Plain Tall Wide".split())
_RULE_SETS = ("core.rules", "core.controls")  # an owner's rule set may use every public member that ours use
_RELEASED = PROJECT / "sim/compat/released.txt"
_AFFIX = re.compile(r"[A-Za-z]\w*_\b|(?:\b|(?<=%s))_\w+")  # plainly a piece of a name, such as "on_" or "_key"
_BY_NAME = ("getattr", "setattr", "hasattr", "delattr", "load")

Node = TypeVar("Node", bound=ast.AST)


class Module:
    """One file of the program. The steps change its tree in place."""

    def __init__(self, path: str, source: bytes) -> None:
        self.path, self.source, self.tree = path, source, parse(source, path)
        self.name = module_name(path)
        self.released: set[str] = set()  # its globals that other people's programs may use
        self.renames: dict[str, str] = {}  # the new name for each name that only this module uses
        self._by_kind: dict[type, list[Any]] = {}
        self.read_in_source = self.names_read()  # before any step
        for node in self.nodes(ast.ImportFrom):
            try:
                node.module = resolve_name("." * node.level + (node.module or ""), ".".join(path.split("/")[:-1]))
            except ImportError:
                raise self.refusal(node, "this relative import leads out of the package") from None
            node.level = 0

    def refusal(self, node: ast.AST, reason: str) -> UserError:
        return UserError(f"can't build {self.path}: line {getattr(node, 'lineno', 1)}: {reason}")

    def nodes(self, kind: type[Node]) -> list[Node]:
        """All nodes of a kind. They are cached until `changed` is called, as walking is most of a build's time."""
        if not self._by_kind:
            for node in walk(self.tree):
                self._by_kind.setdefault(type(node), []).append(node)
        return self._by_kind.get(kind, [])

    def changed(self) -> None:
        self._by_kind = {}

    def names_read(self) -> set[str]:
        return {node.id for node in self.nodes(ast.Name) if not isinstance(node.ctx, ast.Store)}

    def named_nodes(self) -> list[ast.AST]:
        return [node for kind in NAMED_NODES for node in self.nodes(kind)]

    def identifiers(self) -> set[str]:
        return {name for node in self.named_nodes() for name in identifiers(node)}

    def lookups(self) -> list[list[ast.AST]]:
        """For each call of `getattr` and the like, the nodes of its name and of what its variables are set to."""
        found = []
        for scope in (self.tree, *self.nodes(ast.FunctionDef)) if any(map(_is_lookup, self.nodes(ast.Call))) else ():
            nodes = walk(scope, skip=(ast.FunctionDef,))
            for name in (node.args[1] for node in nodes if isinstance(node, ast.Call) and _is_lookup(node)):
                parts, settings = walk(name), [node for node in nodes if isinstance(node, ast.Assign | ast.AugAssign)]
                for variable in (part.id for part in parts if isinstance(part, ast.Name)):  # `parts` grows meanwhile
                    for setting in [node for node in settings if _sets(node, variable)]:
                        settings.remove(setting)
                        parts += [setting, *walk(setting.value)]
                found.append(parts)
        return found


class Program:
    """The modules of core/ and firmware/, and the names in them that code outside the build relies on."""

    def __init__(self, sources: Files, programs: Sequence[str]) -> None:
        """`programs` is the text of any other code that will run on the board and use our internal names."""
        released, self.released_members = _released_names()
        self.modules: dict[str, Module] = {}
        self.kept = {*OFFERED, *words_in(" ".join(programs))}  # never renamed or dropped, wherever they stand
        self.renames: dict[str, str] = {}  # the new name for each name that several modules may share
        libraries: dict[str, set[str]] = defaultdict(set)  # the words in each library of lib/
        for path, source in sources.items():
            if path.endswith(".py") and path.startswith("lib/"):
                libraries[module_name(path).split(".")[1]] |= words_in(source.decode())
            elif path.endswith(".py"):
                self._add(Module(path, source), released)
        for module in self.modules.values():
            for origin in self.starred_by(module):
                origin.released |= module.released
            imported = [node.module or "" for node in module.nodes(ast.ImportFrom)]
            for name in imported + [alias.name for node in module.nodes(ast.Import) for alias in node.names]:
                if words := libraries.get(name.partition(".")[0]):  # a library may call the methods of a subclass
                    self.kept |= words & module.identifiers()

    def _add(self, module: Module, released: dict[str, set[str]]) -> None:
        members = {node.attr for node in module.nodes(ast.Attribute)}
        members |= {node.name for node in module.nodes(ast.FunctionDef)}
        if module.path.split("/")[0] not in PACKAGES:  # boot.py and code.py stay as they are
            self.kept |= members | {node.name for node in module.nodes(ast.alias)}
            return
        self.modules[module.name] = module
        module.released = released.get(module.name, set())
        if module.name.startswith(_RULE_SETS):
            self.kept |= {name for name in members if name[0] != "_" and not name.isupper()}

    def nodes(self, kind: type[Node]) -> list[Node]:
        return [node for module in self.modules.values() for node in module.nodes(kind)]

    def identifiers(self) -> set[str]:
        return {name for module in self.modules.values() for name in module.identifiers()}

    def starred_by(self, module: Module) -> list[Module]:
        """The modules of ours from which this one does `import *`."""
        imports = (node for node in module.nodes(ast.ImportFrom) if node.names[0].name == "*")
        return [self.modules[node.module] for node in imports if node.module in self.modules]

    def foreign_imports(self, module: Module) -> list[ast.alias]:
        """What a module imports from CircuitPython or from a library."""
        imports = [node for node in module.nodes(ast.ImportFrom) if node.module not in self.modules]
        aliases = [alias for node in imports + module.nodes(ast.Import) for alias in node.names]
        return [alias for alias in aliases if alias.name not in self.modules]

    def brought_by(self, name: str) -> set[str]:
        """The modules that are surely loaded once this one is: itself, its packages, and what those import."""
        found, waiting = set(), [name]
        while waiting:
            if (name := waiting.pop()) in self.modules and name not in found:
                found.add(name)
                imports = (node for node in self.modules[name].tree.body if isinstance(node, ast.ImportFrom))
                waiting += packages_of(name) + [named for node in imports for named in modules_named_by(node)]
        return found

    def loaded_names(self) -> list[ast.Constant]:
        """The second argument of each `load("core.x", "name")`. It is an import, so it is renamed like one."""
        loads = (call.args for call in self.nodes(ast.Call) if callee(call) == "load" and len(call.args) == 2)
        return [name for module, name in loads if text_of(module) in self.modules and isinstance(name, ast.Constant)]

    def named_in_text(self) -> set[str]:
        """The kept names, and any name that may be looked up by a string, whether whole or put together."""
        messages = (parts for parts in map(walk, self.nodes(ast.Raise)) if not any(map(_is_lookup, parts)))
        ignored = {*self.loaded_names(), *(part for parts in messages for part in parts)}
        texts = [text_of(node) for node in self.nodes(ast.Constant) if node not in ignored]
        words = self.kept | words_in(" ".join(texts))
        affixes = {affix for text in texts for affix in _AFFIX.findall(text)}
        for parts in (parts for module in self.modules.values() for parts in module.lookups()):
            methods = {callee(part) for part in parts if isinstance(part, ast.Call)}
            is_joined = any(isinstance(part, ast.BinOp | ast.AugAssign | ast.JoinedStr) for part in parts)
            if is_joined or methods & {"format", "join"}:
                affixes |= words_in(" ".join(map(text_of, parts)))
            if methods & {"lower", "upper"}:
                words |= {form for word in words for form in (word.lower(), word.upper())}
                affixes |= {form for affix in affixes for form in (affix.lower(), affix.upper())}
        return words | {name for name in self.identifiers() if any(affix in name for affix in affixes)}


def packages_of(name: str) -> list[str]:
    return [name[:at] for at, letter in enumerate(name) if letter == "."]


def _released_names() -> tuple[dict[str, set[str]], set[str]]:
    """The globals of each module of release 1.0; and all of its public names together, with members and arguments."""
    modules, members = {LOADER: {"load"}}, set()  # the build itself writes calls of `load`
    for module, names, classes in re.findall(r"^((?:core|firmware)\S*):(.*)((?:\n .*)*)", _RELEASED.read_text(), re.M):
        modules[module] = set(re.findall(r" (\w+)", names) + re.findall(r"\n +(\w+)", classes))
        members |= words_in(names + classes)
    return modules, members


def parse(source: bytes, path: str) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:  # the last two if it is nested too deeply
        line, reason = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise UserError(f"a board can't run {path}: line {line}: {reason}") from None


def _is_lookup(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in _BY_NAME and len(node.args) > 1


def _sets(statement: ast.Assign | ast.AugAssign, variable: str) -> bool:
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    return any(getattr(target, "id", "") == variable for target in targets)
