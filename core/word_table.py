"""All of core/english.txt at once, for a desktop or a board with memory to spare."""

from __future__ import annotations

from core import words


def table() -> dict[str, str]:
    with open(words.TABLE, "rb") as file:
        lines = [line.decode().rstrip("\r\n").split(": ", 1) for line in file if line.strip() and line[:1] != b"#"]
    return {line[0]: line[1] for line in lines}
