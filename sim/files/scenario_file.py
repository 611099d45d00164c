"""Reads a file of scenarios: one JSON object, an array of them, or one after another."""

from __future__ import annotations

import json
import re
from typing import Any

from sim.errors import UserError, decode_text, read_input

MAX_BYTES = 16 << 20
_SPACE = re.compile(r"\s*")


def read_scenarios(name: str) -> list[Any]:
    text = decode_text(read_input(name, MAX_BYTES), name)
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_refuse)
    scenarios: list[Any] = []
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise UserError(f"{name}, line {error.lineno}, column {error.colno}: not JSON: {error.msg}") from None
        except (ValueError, RecursionError) as error:
            cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error).split(";")[0]
            raise UserError(f"{name}, scenario {len(scenarios) + 1}: {cause}") from None
        scenarios += value if isinstance(value, list) else [value]
    if not scenarios:
        raise UserError(f"{name} holds no scenario")
    return scenarios


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"{key[:40]}: the key is given twice")
        found[key] = value
    return found


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} isn't JSON")
