"""Gives the game a copy of Adafruit's display driver, for the other steps to shrink. The one in lib/ stays whole."""

from __future__ import annotations

import ast

from sim.board.build.sources import Files

_LIBRARY = "adafruit_ssd1306"
_COPY = "firmware.parts.ssd1306"


def with_own_driver(sources: Files) -> Files:
    if f"lib/{_LIBRARY}.py" not in sources:
        return sources
    redirected = {
        path: source.replace(f"from {_LIBRARY} import".encode(), f"from {_COPY} import".encode())
        for path, source in sources.items()
        if path.startswith("firmware/") and path.endswith(".py")
    }
    return {_COPY.replace(".", "/") + ".py": _plain(sources[f"lib/{_LIBRARY}.py"])} | sources | redirected


def _plain(source: bytes) -> bytes:
    """Without its version, its imports for type checkers, and `const`, which would hide its constants from us."""
    lines = source.replace(b"= const(", b"= (").split(b"\n")
    for node in ast.parse(source).body:
        text = ast.unparse(node)
        if text.startswith(("__version__", "__repo__", "from micropython")) or "from typing import" in text:
            for number in range(node.lineno - 1, node.end_lineno or 0):
                lines[number] = b""
    return b"\n".join(lines)
