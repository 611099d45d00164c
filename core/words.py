"""What a player reads, by id. The table is core/english.py, which a board unloads once a screen is drawn."""

from __future__ import annotations

import sys

from core.loader import load

_TABLE = "core.english"


def say(word: str, *arguments: object) -> str:
    """An id that isn't in the table, such as the name of one's own rules, stands for itself."""
    text = _find(word) or word.replace("-", " ").upper()
    return text.format(*arguments) if arguments else text


def explain(word: str) -> str:
    """The line that says what a rule set, mode or option is, if there is one."""
    return _find(word + "?")


def table() -> dict[str, str]:
    lines = [line.split(": ", 1) for block in _blocks() for line in block.decode().split("\n") if line]
    return {line[0]: line[1] for line in lines}


def _find(word: str) -> str:
    key = b"\n" + word.encode() + b": "  # in bytes, because a board looks each new string up among its names
    for block in _blocks():
        at = block.find(key)
        if at >= 0:
            return block[at + len(key) : block.find(b"\n", at + 1)].decode()
    return ""


def _blocks() -> tuple[bytes, ...]:
    blocks: tuple[bytes, ...] = getattr(sys.modules.get(_TABLE), "BLOCKS", None) or load(_TABLE, "BLOCKS")
    return blocks
