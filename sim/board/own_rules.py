"""Checks that a file of rules that plays on the desktop will run on a board too."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from core import catalog
from firmware.own_rules import MAX_BYTES, PLACEHOLDERS, check_previews, is_rules
from sim.board.build.compiler import NoCompiler, compile_module
from sim.errors import UserError, decode_text, read_input
from sim.library import own_rules

MAX_CODE_BYTES = 6000  # without comments. The board compiles the file, and keeps the result in memory
# What CircuitPython 9 and 10 both have. tests/rig/test_own_rules.py compares these with the real thing.
BOARD_MODULES = {
    "math": "acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite isinf isnan ldexp log"
    " modf pi pow radians sin sqrt tan trunc",
    "random": "choice getrandbits randint random randrange seed uniform",
    "collections": "OrderedDict deque namedtuple",
}
MISSING_BUILTINS = "aiter anext ascii breakpoint exit format quit vars NotImplemented"
MISSING_METHODS = (
    "as_integer_ratio bit_count capitalize casefold expandtabs is_integer isalnum isascii isdecimal isidentifier"
    " isnumeric isprintable istitle ljust maketrans removeprefix removesuffix rjust swapcase title translate zfill"
)
_RESERVED = ("code", "boot", "main", "safemode", "repl", "core", "firmware")  # CircuitPython would run, or import, it
_GENERIC_TYPES = ("tuple", "list", "dict", "set", "frozenset", "type")

_Findings = Iterator[tuple[ast.AST, str]]


def rules_file(path: Path) -> tuple[str, bytes, str]:
    """Returns the file's name on the drive, its contents, and the name of its rule set. Raises UserError."""
    text = decode_text(read_input(path.expanduser(), MAX_BYTES), path)
    name = own_rules.load(path)
    source, tree = text.encode(), ast.parse(text)
    with suppress(NoCompiler):
        compile_module(source, str(path))
    _drop_what_never_runs(tree)
    findings = [(getattr(node, "lineno", 1), reason) for node, reason in (*_imports(tree), *_features(tree))]
    if findings:
        raise UserError("a board can't run {}: line {}: {}".format(path, *min(findings)))
    try:
        check_previews(catalog.load_rules(name))
        if not is_rules(source):
            raise ValueError("a board knows a file of rules by its import from pocketmino.rules, and this has none")
        if len(ast.unparse(tree)) > MAX_CODE_BYTES:
            raise ValueError(f"it has {len(ast.unparse(tree))} bytes of code, and there is room for {MAX_CODE_BYTES}")
    except ValueError as error:
        raise UserError(f"a board can't run {path}: {error}") from None
    is_usable = path.stem.lower() not in _RESERVED and path.stem.isascii() and not path.name.startswith(".")
    return f"{path.stem if is_usable else name + '-rules'}.py", source, name


def rules_on(drive: Path) -> list[str]:
    """The text of each file of rules that is on a drive already."""
    paths = (path for path in sorted(drive.iterdir()) if path.suffix.lower() == ".py" and path.is_file())
    sources = (path.read_bytes() for path in paths if path.stat().st_size <= MAX_BYTES)
    return [source.replace(b"\0", b"").decode("latin-1") for source in sources if is_rules(source)]


def _drop_what_never_runs(tree: ast.Module) -> None:
    """A board skips annotations, and the blocks for `__main__` and for TYPE_CHECKING."""
    for node in ast.walk(tree):
        for field in {"annotation", "returns"} & set(node._fields):
            setattr(node, field, ast.Constant(None) if isinstance(node, ast.AnnAssign) else None)
        if isinstance(node, ast.If) and ast.unparse(node.test).endswith(("== '__main__'", "TYPE_CHECKING")):
            node.test, node.body = ast.Constant(False), [ast.Pass()]


def _imports(tree: ast.Module) -> _Findings:
    origins: dict[str, str] = {}  # the dotted name of what each imported name stands for
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            module = (node.module or "") if isinstance(node, ast.ImportFrom) else alias.name
            if module not in (*BOARD_MODULES, *PLACEHOLDERS, "pocketmino.rules", "__future__"):
                yield node, f"rules can import pocketmino.rules, typing, {', '.join(BOARD_MODULES)}; not {module}"
            elif isinstance(node, ast.ImportFrom):
                origins[alias.asname or alias.name] = f"{module}.{alias.name}"
                if module in BOARD_MODULES and (problem := _problem_with(f"{module}.{alias.name}")):
                    yield node, problem
            else:
                origins[alias.asname or module.partition(".")[0]] = module if alias.asname else module.partition(".")[0]
    for node in ast.walk(tree):
        if isinstance(node, ast.Name | ast.Attribute):
            first, dot, rest = ast.unparse(node).partition(".")
            if first in origins and (problem := _problem_with(origins[first] + dot + rest)):
                yield node, problem


def _problem_with(dotted: str) -> str:
    module, _, name = dotted.rpartition(".")
    if module in PLACEHOLDERS and dotted != "pocketmino.rules":
        return f'{dotted} can be used only in annotations, and under `if __name__ == "__main__":`'
    if module in BOARD_MODULES and name not in (*BOARD_MODULES[module].split(), "abc", "*"):
        return f"CircuitPython has no {dotted}"
    return ""


def _features(tree: ast.Module) -> _Findings:
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    own |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    own |= {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) if name in MISSING_BUILTINS.split() and name not in own:
                yield node, f"CircuitPython has no {name}"
            case ast.Call(func=ast.Attribute(attr=name)) if name in MISSING_METHODS.split() and name not in own:
                yield node, f"CircuitPython has no method {name}"
            case ast.Call(func=ast.Name(id="zip" | "sum" | "round" | "int" as name), keywords=[_, *_]):
                yield node, f"CircuitPython's {name} takes no keywords"
            case ast.Subscript(value=ast.Name(id=name)) if name in _GENERIC_TYPES:
                yield node, f"{name}[...] can be used only in annotations"
            case ast.Subscript(slice=ast.Slice(step=ast.expr()), value=value) if not _is_list(value):
                yield node, "CircuitPython slices only lists with a step; write list(...) around what is sliced"
            case ast.ClassDef(keywords=[_, *_]):
                yield node, "CircuitPython has no metaclasses"


def _is_list(node: ast.expr) -> bool:
    return isinstance(node, ast.List | ast.ListComp) or ast.unparse(node).startswith(("list(", "sorted("))
