"""Keeps short strings out of the table of names, so that they go when their module does.

The compiler makes a name of any string of up to ten bytes. So we pad them, and take the padding out of its output.
"""

from __future__ import annotations

import ast
import re

from sim.board.build.constants import INTERNED_LETTERS
from sim.board.build.program import ROM_NAMES, Program

_PADDING = "\x01padding\x01\x02\x03"
_STRING = b"\x05"  # in a .mpy: this, the length, and the text
_PADDED = re.compile(_STRING + b"(.)" + _PADDING.encode(), re.DOTALL)
# What these bring stays in memory, where a name takes less room than a string, and is quicker to compare.
_RESIDENT = ("firmware.start", "core.app.screens.play", "core.rules.modern", "core.picture.stage_view")


def pad_short_strings(program: Program) -> None:
    resident = {name for root in _RESIDENT for name in program.brought_by(root)}
    names = {*ROM_NAMES, *(part for name in program.modules for part in name.split("."))}
    names |= {node.attr for node in program.nodes(ast.Attribute)} | program.released_members
    names |= {
        str(node.value) for name in resident for node in program.modules[name].nodes(ast.Constant) if _is_short(node)
    }
    names |= {node.name for node in program.nodes(ast.FunctionDef)} | {
        node.name for node in program.nodes(ast.ClassDef)
    }
    for name, module in program.modules.items():
        pieces = {piece for text in module.nodes(ast.JoinedStr) for piece in text.values}  # no strings of their own
        for node in module.nodes(ast.Constant) if name not in resident else ():
            if _is_short(node) and node.value not in names and node not in pieces:
                node.value = _PADDING + str(node.value)


def without_padding(compiled: bytes) -> bytes:
    compiled = _PADDED.sub(lambda found: _STRING + bytes((found[1][0] - len(_PADDING),)), compiled)
    if _PADDING.encode() in compiled:
        raise AssertionError("the compiler has joined a padded string to another")
    return compiled


def _is_short(node: ast.Constant) -> bool:
    """Single letters don't count: going through any text makes names of those."""
    return isinstance(node.value, str) and 1 < len(node.value.encode()) <= INTERNED_LETTERS
