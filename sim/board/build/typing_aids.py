"""Drops what only readers and type checkers need: docstrings, annotations, and the imports for them."""

from __future__ import annotations

import ast

from sim.board.build.program import Program


def drop_typing_aids(program: Program) -> None:
    attributes = {node.attr for node in program.nodes(ast.Attribute)} | {node.name for node in program.nodes(ast.alias)}
    for module in program.modules.values():
        unread = {"TYPE_CHECKING"} if "__all__" in module.read_in_source | attributes else {"TYPE_CHECKING", "__all__"}
        _Dropper(unread).visit(module.tree)
        module.changed()


class _Dropper(ast.NodeTransformer):
    """Removes them from one module, with its assignments to the variables in `unread`."""

    def __init__(self, unread: set[str]) -> None:
        self._unread = unread

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module == "__future__" else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return (
            None if all(getattr(name, "id", "") in self._unread for name in node.targets) else self.generic_visit(node)
        )

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        for_checkers = getattr(node.test, "id", "") == "TYPE_CHECKING"
        self.generic_visit(node)
        return node.orelse if for_checkers else node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(False) if node.id == "TYPE_CHECKING" else node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and self.visit_Assign(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)
