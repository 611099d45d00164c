"""Reads a file of scenarios: one JSON object, an array of them, or one after another."""

from __future__ import annotations

import json
import math
import re
from typing import Any

from sim.errors import UserError, decode_text, read_input

MAX_BYTES = 16 << 20
_SPACE = re.compile(r"\s*")
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)  # as copied from a chat
# Undoes what a word processor or a Chinese keyboard does to JSON's punctuation, without changing any column number.
_AS_MEANT = str.maketrans(
    "\u201c\u201d\u201e\uff02\uff0c\uff1a\uff3b\uff3d\u3010\u3011\uff5b\uff5d\u00a0\u3000\u200b\ufeff",
    '""""' + ",:[][]{}    ",
)
_MISTAKES = (
    (re.compile(r",\s*[]}]"), "a comma has nothing after it; remove it"),
    (re.compile(r"//|/\*|#"), "it can have no comments"),
    (re.compile("['\u2018\u2019]"), "its strings take double quotes"),
    (re.compile(r"True|False|None"), "write true, false and null"),
    (re.compile(r"(?<=}),"), "scenarios with commas between them need [ and ] around them"),
)


def read_scenarios(name: str) -> list[Any]:
    text = decode_text(read_input(name, MAX_BYTES), name)
    try:
        return _parsed(text, name)
    except UserError:
        meant = _FENCE.sub("", text).translate(_AS_MEANT)
        if meant == text:
            raise
        return _parsed(meant, name)


def _parsed(text: str, name: str) -> list[Any]:
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_refuse, parse_float=_finite)
    scenarios: list[Any] = []
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise UserError(f"{name}, line {error.lineno}, column {error.colno}: not JSON: {_cause(error)}") from None
        except (ValueError, RecursionError) as error:
            cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error).split(";")[0]
            raise UserError(f"{name}, scenario {len(scenarios) + 1}: {cause}") from None
        scenarios += value if isinstance(value, list) else [value]
    if not scenarios:
        raise UserError(f"{name} holds no scenario")
    return scenarios


def _cause(error: json.JSONDecodeError) -> str:
    text, at = error.doc, error.pos
    before = text[:at].rstrip()
    if before.endswith(",") and text.startswith(("]", "}"), at):  # newer Pythons point at the comma themselves
        at = len(before) - 1
    for pattern, cause in _MISTAKES:
        if pattern.match(text, at):
            return cause
    return error.msg


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"{key[:40]}: the key is given twice")
        found[key] = value
    return found


def _finite(number: str) -> float:
    if not math.isfinite(float(number)):
        raise ValueError(f"{number[:20]} is too large a number")
    return float(number)


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} isn't JSON")
