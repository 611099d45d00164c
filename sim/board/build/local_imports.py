"""Makes an import inside a function cheap, since that is how the game reaches code that doesn't stay in memory.

`from core.x import name` becomes `name = load("core.x", "name")`, in the same place. `load` takes one lookup if the
module is there already, and tries again if memory runs out. After the last statement that uses the name, the variable
is set to None, because it would otherwise keep the whole module in memory until the function returns.
"""

from __future__ import annotations

import ast
import re

from sim.board.build.lines import insert_statement
from sim.board.build.program import HOME, LOADER, Module, Program
from sim.board.build.syntax import RUN_LATER, bound_by, bound_in, modules_named_by, walk

_INNER_SCOPES = (*RUN_LATER, ast.ClassDef)
_IMPORT_LOAD = f"from {LOADER} import load"
_LOAD_BY_ITS_PATH = f"__import__({LOADER!r}).loader.load"


def rewrite_local_imports(program: Program) -> None:
    for module in program.modules.values():
        if LOADER in program.modules and module.name not in (HOME, LOADER):
            rewriter = _Rewriter(program, module)
            for function in module.nodes(ast.FunctionDef):
                rewriter.rewrite(function)
            module.changed()


class _Rewriter(ast.NodeTransformer):
    """Rewrites the imports of our own modules in the functions of one module."""

    def __init__(self, program: Program, module: Module) -> None:
        self._modules, self._module = program.modules, module
        self._load = ""  # how this module can call `load`, once an import has needed it
        self._imported: list[str] = []  # by the function in hand

    def rewrite(self, function: ast.FunctionDef) -> None:
        self._imported = []
        self.generic_visit(function)
        for name in dict.fromkeys(self._imported):
            if not _outlives_its_statements(name, function):
                _release(name, function.body, ends_function=True)

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        if isinstance(node, ast.ImportFrom) and node.module in self._modules:
            return self._replace(node)
        return node if isinstance(node, (ast.expr, *_INNER_SCOPES)) else self.generic_visit(node)

    def _replace(self, node: ast.ImportFrom) -> list[ast.stmt]:
        self._load = self._load or _offer_load(self._module)
        statements = []
        for alias, submodule in zip(node.names, modules_named_by(node)[1:], strict=True):
            local = alias.asname or alias.name
            self._imported.append(local)
            if submodule in self._modules and alias.name not in bound_in(self._modules[node.module or ""].tree):
                # `load` gives only a module's attributes, so the statement stays, to fetch the module itself.
                source = f"{self._load}({submodule!r}, '__name__'); from {node.module} import {ast.unparse(alias)}"
            else:
                source = f"{local} = {self._load}({node.module!r}, {alias.name!r})"
            statements += ast.increment_lineno(ast.parse(source), node.lineno - 1).body
        return statements


def _offer_load(module: Module) -> str:
    """Imports `load` at the top of the module, if that name and a line are free. Returns the way to call it."""
    body = module.tree.body
    imports = [node for node in body if isinstance(node, ast.ImportFrom) and node.module == LOADER]
    ours = [alias for node in imports for alias in node.names if alias.name == "load"]
    if any({"load", "*"} & {*bound_by(node)} and node not in ours for node in module.named_nodes()):
        return _LOAD_BY_ITS_PATH
    if any(alias.asname is None for alias in ours):
        return "load"
    return "load" if insert_statement(body, ast.parse(_IMPORT_LOAD).body[0], range(1)) else _LOAD_BY_ITS_PATH


def _outlives_its_statements(name: str, function: ast.FunctionDef) -> bool:
    """Whether a closure or another scope may read the variable at any later time."""
    nodes = walk(function)[1:]
    declared = any(name in node.names for node in nodes if isinstance(node, ast.Global | ast.Nonlocal))
    return declared or any(_mentions(node, name) for node in nodes if isinstance(node, _INNER_SCOPES))


def _release(name: str, block: list[ast.stmt], ends_function: bool) -> None:
    """Sets the variable to None after its last use in a block, which nothing that runs after the block reads."""
    places = [at for at, statement in enumerate(block) if _mentions(statement, name)]
    if not places:
        return
    last = block[places[-1]]
    ends_function = ends_function and last is block[-1]
    for inner in _blocks_with_a_last_use(last, name):
        _release(name, inner, ends_function and not isinstance(last, ast.For | ast.While))
    is_done = isinstance(last, ast.If) and len(places) == 1 and not _mentions(last.test, name)
    if not (ends_function or is_done or isinstance(last, ast.Return | ast.Raise)):
        insert_statement(block, ast.parse(f"{name} = None").body[0], range(places[-1] + 1, len(block) + 1))


def _blocks_with_a_last_use(statement: ast.stmt, name: str) -> list[list[ast.stmt]]:
    """The blocks of a compound statement after which it won't read the variable again."""
    if isinstance(statement, ast.If):
        return [statement.body, statement.orelse]
    if not isinstance(statement, ast.With | ast.Try | ast.For | ast.While):
        return []
    users = [part for part in ast.iter_child_nodes(statement) if _mentions(part, name)]
    if not all(part in statement.body for part in users):
        return []
    is_loop = isinstance(statement, ast.For | ast.While)
    imports_it_each_time = re.match(rf"{name} = \S*load\('\S+', '\w+'\)$", ast.unparse(users[0]))
    return [statement.body] if imports_it_each_time or not is_loop else []


def _mentions(tree: ast.AST, name: str) -> bool:
    return any(getattr(node, "id", "") == name or name in bound_by(node) for node in walk(tree))
