"""Turns a tree back into source with each statement on the line that it came from, so that tracebacks stay true."""

from __future__ import annotations

import ast
from collections.abc import Iterator

_BLOCKS = (ast.FunctionDef, ast.ClassDef, ast.If, ast.For, ast.While, ast.With, ast.Try, ast.ExceptHandler)


def source_on_its_lines(tree: ast.Module) -> str:
    _Mender().visit(tree)
    packed = ast.unparse(tree)
    wanted = dict(zip(_first_lines(ast.parse(packed)), _first_lines(tree), strict=True))
    lines: list[str] = []
    for number, line in enumerate(packed.split("\n"), 1):
        if wanted.get(number) == len(lines) and _may_share_a_line(lines[-1], line):  # one statement became several
            lines[-1] += "; " + line.lstrip()
        elif line:
            lines += [""] * (wanted.get(number, 0) - 1 - len(lines)) + [line]
    return "\n".join([*lines, ""])


def insert_statement(body: list[ast.stmt], statement: ast.stmt, places: range, heading_line: int = 0) -> bool:
    """Puts a simple statement at the first of `places` where it pushes no other off its line, if there is one.

    `heading_line` is the line of the `class` or `def` that the body belongs to, or 0 for a module's body.
    """
    for at in places:
        before, after = body[at - 1] if at else None, body[at] if at < len(body) else None
        if before and not hasattr(before, "body"):
            line = before.lineno
        elif after and not hasattr(after, "body"):
            line = after.lineno
        else:
            line = ((before.end_lineno or 0) if before else heading_line) + 1
            if not after or line >= _first_line(after):
                continue
        statement.lineno = statement.end_lineno = line
        body.insert(at, statement)
        return True
    return False


class _Mender(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, _BLOCKS) and not node.body:
            node.body = [ast.Pass(lineno=node.lineno + 1, col_offset=0)]
        if isinstance(node, ast.Try) and not node.handlers and not node.finalbody:
            node.finalbody = [ast.Pass(lineno=node.lineno + 1, col_offset=0)]
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        """A board makes no tuple for `a, b = c, d`, but it does in the brackets that `unparse` would add."""
        self.generic_visit(node)
        if isinstance(node.value, ast.Tuple) and node.value.elts:
            node.value = ast.Name(ast.unparse(node.value)[1:-1], ast.Load())
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """What a board makes of an f-string. Left to `unparse`, it might get quotes that only CPython can read."""
        values: list[ast.expr] = []
        template = ast.Constant(_template(node, values))
        return ast.Call(ast.Attribute(template, "format", ast.Load()), [self.visit(value) for value in values], [])


def _template(text: ast.JoinedStr, values: list[ast.expr]) -> str:
    template = ""
    for part in text.values:
        if isinstance(part, ast.FormattedValue):
            values.append(part.value)
            conversion = "!" + chr(part.conversion) if part.conversion > 0 else ""
            form = ":" + _template(part.format_spec, values) if isinstance(part.format_spec, ast.JoinedStr) else ""
            template += "{" + conversion + form + "}"
        elif isinstance(part, ast.Constant):
            template += str(part.value).replace("{", "{{").replace("}", "}}")
    return template


def _first_lines(tree: ast.AST) -> Iterator[int]:
    for block in ("body", "handlers", "orelse", "finalbody"):
        for node in getattr(tree, block, ()):
            yield _first_line(node)
            yield from _first_lines(node)


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))


def _may_share_a_line(*lines: str) -> bool:
    indents = {len(line) - len(line.lstrip()) for line in lines}
    return len(indents) == 1 and not any(line.endswith(":") or line.lstrip().startswith("@") for line in lines)
