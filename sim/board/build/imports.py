"""Makes imports quick. CircuitPython collects garbage after each, which takes several times as long as the loading.

It doesn't if the module raises. So each module ends by raising, if it was `need` that asked for it, and `need` puts it
where the import would have. Any other import, such as one in the owner's program, goes as it always does.
"""

from __future__ import annotations

import ast

from sim.board.build.program import HOME, LOADER, Module, Program, modules_named_by, packages_of, walk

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


def hasten_imports(program: Program) -> None:
    if HOME not in program.modules:
        return
    brought = {name: program.brought_by(name) for name in program.modules}
    for module in program.modules.values():
        announcer = _Announcer(brought, module)
        module.tree.body = [new for node in module.tree.body for new in announcer.announce(node)]
        module.changed()
        _append(module, f"from {HOME} import _need" if module.name == LOADER else _as_names(module, program))
        if "." in module.name:
            _append(module, ast.unparse(_call("_loaded", ast.Name("__name__", ast.Load()))))
    _append(program.modules[HOME], _HELPERS)


def _as_names(module: Module, program: Program) -> str:
    """An import that never runs. It makes names of the modules' titles, which each string would otherwise copy."""
    titles = {node.value for node in module.nodes(ast.Constant)} & program.modules.keys()
    titles -= {node.module for node in module.nodes(ast.ImportFrom)}
    wanted = sorted(title for title in map(str, titles) if "." in title and not title.startswith(_RARELY_LOADED))
    return f"if not __name__:\n    import {', '.join(wanted)}" if wanted else ""


def _append(module: Module, source: str) -> None:
    last = max((getattr(node, "lineno", 0) for part in module.tree.body[-1:] for node in walk(part)), default=0)
    module.tree.body += ast.increment_lineno(ast.parse(source), last).body
    module.changed()


class _Announcer(ast.NodeTransformer):
    """Puts `need` before each import that may have to load something."""

    def __init__(self, brought: dict[str, set[str]], module: Module) -> None:
        self._brought, self._module = brought, module
        self._loaded = {HOME, LOADER, "firmware", *packages_of(module.name)}

    def announce(self, node: ast.stmt) -> list[ast.stmt]:
        if not isinstance(node, ast.ImportFrom):
            return [self.visit(node)]
        statements = self.visit_ImportFrom(node)
        self._loaded.update(*(self._brought.get(name, ()) for name in modules_named_by(node)))
        return statements

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        wanted = [name for name in modules_named_by(node) if name in self._brought and name not in self._loaded]
        return [*(ast.Expr(_call("_need", ast.Constant(name)), lineno=node.lineno) for name in wanted), node]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if self._module.name == LOADER and getattr(node.func, "id", "") == "__import__":
            return ast.Call(ast.Name("_need", ast.Load()), node.args[:1], [])
        return node


def _call(helper: str, argument: ast.expr) -> ast.expr:
    home = ast.Call(ast.Name("__import__", ast.Load()), [ast.Constant(HOME)], [])
    return ast.Call(ast.Attribute(home, helper, ast.Load()), [argument], [])
