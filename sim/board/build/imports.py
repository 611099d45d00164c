"""Makes imports quick, by avoiding the garbage collection that CircuitPython runs after each one.

That collection takes several times as long as the loading, and CircuitPython skips it if the module raises an
exception. So each import is preceded by a call of `_need`, each module that `_need` asked for ends by raising, and
`_need` then registers the module as the import would have. Any other import, such as one in the owner's own program,
works as it always does.
"""

from __future__ import annotations

import ast

from sim.board.build.program import HOME, LOADER, Module, Program, packages_of
from sim.board.build.syntax import bound_in, callee, modules_named_by, text_of, walk

_RARELY_LOADED = ("core.retired", "firmware.parts.display", "firmware.wiring", "firmware.trouble")
_HELPERS = """
import sys

class _Loaded(BaseException):
    pass

_awaited = {}

def _need(name):
    if name not in sys.modules:
        package, _, leaf = name.rpartition(".")
        if not package:
            return __import__(name)
        _need(package)
        _awaited[name] = None
        try:
            __import__(name)
        except _Loaded:
            module = _awaited[name]
            sys.modules[module.__name__] = module
            setattr(sys.modules[package], leaf, module)
        finally:
            del _awaited[name]
    return sys.modules[name]

def _loaded(name):
    if name in _awaited:
        _awaited[name] = sys.modules[name]
        raise _Loaded
"""


def speed_up_imports(program: Program) -> None:
    if HOME not in program.modules:
        return
    brought = {name: program.brought_by(name) for name in program.modules}
    for module in program.modules.values():
        inserter = _NeedInserter(program, brought, module)
        module.tree.body = [new for node in module.tree.body for new in inserter.at_top_level(node)]
        module.changed()
        _append(module, f"from {HOME} import _need" if module.name == LOADER else _interning_import(module, program))
        if "." in module.name:
            _append(module, f"__import__({HOME!r})._loaded(__name__)")
    _append(program.modules[HOME], _HELPERS)


def _interning_import(module: Module, program: Program) -> str:
    """An import that never runs, of the modules that strings name. The board then shares one copy of each name."""
    named = set(map(text_of, module.nodes(ast.Constant))) & program.modules.keys()
    named -= {node.module for node in module.nodes(ast.ImportFrom)}
    wanted = sorted(name for name in named if "." in name and not name.startswith(_RARELY_LOADED))
    return f"if not __name__:\n    import {', '.join(wanted)}" if wanted else ""


def _append(module: Module, source: str) -> None:
    last = max((getattr(node, "lineno", 0) for part in module.tree.body[-1:] for node in walk(part)), default=0)
    module.tree.body += ast.increment_lineno(ast.parse(source), last).body
    module.changed()


class _NeedInserter(ast.NodeTransformer):
    """Puts a call of `_need` before each import that may have to load something."""

    def __init__(self, program: Program, brought: dict[str, set[str]], module: Module) -> None:
        self._modules, self._brought, self._module = program.modules, brought, module
        self._loaded = {HOME, LOADER, "firmware", *packages_of(module.name)}

    def at_top_level(self, node: ast.stmt) -> list[ast.stmt]:
        """An import at the top level surely runs, so later ones needn't ask for what it has loaded."""
        if not isinstance(node, ast.ImportFrom):
            return [self.visit(node)]
        statements = self.visit_ImportFrom(node)
        self._loaded.update(*(self._brought[name] for name in self._imported_by(node)))
        return statements

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        calls = [
            f"__import__({HOME!r})._need({name!r})" for name in self._imported_by(node) if name not in self._loaded
        ]
        return [*ast.increment_lineno(ast.parse("; ".join(calls)), node.lineno - 1).body, node]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if self._module.name == LOADER and callee(node) == "__import__":
            return ast.Call(ast.Name("_need", ast.Load()), node.args[:1], [])
        return self.generic_visit(node)

    def _imported_by(self, node: ast.ImportFrom) -> list[str]:
        """If a package has both a variable and a module of one name, Python takes the variable and loads nothing."""
        package, *submodules = modules_named_by(node)
        if package not in self._modules:
            return []
        submodules = [name for name in submodules if name in self._modules]
        variables = bound_in(self._modules[package].tree) if submodules else set()
        return [package, *(name for name in submodules if name.rpartition(".")[2] not in variables)]
