"""Turns a tree back into source with each statement on the line that it came from, so that tracebacks stay true."""

from __future__ import annotations

import ast
from collections import deque
from collections.abc import Iterator

_BLOCKS = (ast.FunctionDef, ast.ClassDef, ast.If, ast.For, ast.While, ast.With, ast.Try, ast.ExceptHandler)


def source_on_its_lines(tree: ast.Module) -> str:
    _Preparer().visit(tree)
    packed = ast.unparse(tree)
    wanted = dict(zip(_first_lines(ast.parse(packed)), _first_lines(tree), strict=True))
    rest = deque((wanted.get(number, 0), line) for number, line in enumerate(packed.split("\n"), 1) if line)
    lines: list[str] = []
    while rest:
        number, line = rest.popleft()
        lines += [""] * (number - 1 - len(lines)) + [line]
        # Simple statements that are due by now share this line. After a header, they must be its whole body.
        is_header = line.endswith(":")
        depth, due = _indent(line) + 4 * is_header, []
        while rest and 0 < rest[0][0] <= len(lines) and _indent(rest[0][1]) == depth and _is_simple(rest[0][1]):
            due.append(rest.popleft())
        if due and (not (rest and _indent(rest[0][1]) >= depth) if is_header else _is_simple(line)):
            lines[-1] += (" " if is_header else "; ") + "; ".join(text.lstrip() for _, text in due)
        else:
            rest.extendleft(reversed(due))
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


class _Preparer(ast.NodeTransformer):
    """Adjusts a tree so that `ast.unparse` writes valid source, for which a board compiles the same code as before."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, _BLOCKS) and not node.body:
            node.body = [ast.Pass(lineno=node.lineno + 1, col_offset=0)]
        if isinstance(node, ast.Try) and not node.handlers and not node.finalbody:
            node.finalbody = [ast.Pass(lineno=node.lineno + 1, col_offset=0)]
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        """A board allocates no tuple for `a, b = c, d`, but it does if `unparse` adds its brackets."""
        self.generic_visit(node)
        if isinstance(node.value, ast.Tuple) and node.value.elts:
            node.value = ast.Name(ast.unparse(node.value)[1:-1], ast.Load())
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """A board turns an f-string into this call. Left to `unparse`, it might get quotes that a board can't read."""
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


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_simple(line: str) -> bool:
    return not line.endswith(":") and not line.lstrip().startswith("@")
