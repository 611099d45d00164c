"""The TOML file that says which keys do what."""

from __future__ import annotations

import json
import re
import string
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from firmware.parts.file_store import write_atomically
from sim.errors import UserError, decode_text, read_input, writing
from sim.terminal.key import NAMED_KEYS
from sim.views.bindings import ACTIONS, DEFAULTS, Bindings

MAX_BYTES = 1 << 16
MAX_DOTS = 100  # in a line: tomllib's memory grows with the square of a dotted key's length
_OTHER_SPELLINGS = {
    "esc": "escape", "return": "enter", "pageup": "pgup", "pagedown": "pgdown", "pgdn": "pgdown", "del": "delete",
    "ins": "insert", "spacebar": "space", "kpplus": "kp_add", "kpminus": "kp_subtract",
    **{name.replace("_", ""): name for name in NAMED_KEYS},
}  # fmt: skip
_OTHER_WORDS = {"control": "ctrl", "numpad": "kp", "keypad": "kp", "arrow": ""}
_TWO_SIDED = ("shift", "ctrl", "alt", "super")
_COMMON_KEYS = "left right up down space enter escape tab f1 left_shift left_ctrl kp_0".split()
_STRAIGHTENED = str.maketrans("“”„‟«»「」‘’‚‛、", '""""""""\'\'\'\',', "\u200b\u200c\u200d\u2060\ufeff")
_PASTED_PREFIX = re.compile(r"^[ \t]*(?:(?:export|[-*•])[ \t]+|```\w*$)", re.MULTILINE)


def template() -> str:
    lines = [
        "# Pocketmino's keys. Give each action a key or a list of keys: a letter, digit or sign, or one of",
        "# left right up down space enter escape tab backspace insert delete home end pgup pgdown f1 to f35,",
        "# or the keypad's kp_0 to kp_9 kp_enter kp_add kp_subtract kp_multiply kp_divide kp_decimal.",
        "# Terminals that report releases also have shift, ctrl, alt and super, or one side's: left_shift, right_ctrl.",
        "",
        "[keys]",
    ]
    for name, action in ACTIONS.items():
        lines.append(f"{name} = {json.dumps(action.keys)}" + (f"  # {action.note}" if action.note else ""))
    return "\n".join(lines) + "\n"


def read(path: Path) -> Bindings:
    """Read the bindings. A key that the player has chosen wins over a usual one, whether or not the file lists that."""
    given: Bindings = {}
    for written, value in _entries(_table(path)):
        action = _plain(written)
        try:
            if action not in DEFAULTS:
                raise ValueError(f"there is no such action; {_suggestion(action, DEFAULTS, DEFAULTS)}")
            if action in given:
                raise ValueError("it is set twice")
            given[action] = _listed(value)
        except ValueError as error:
            raise UserError(f"{path}: {written[:40]}: {error}") from None
    owners: dict[str, str] = {}
    for action, key in ((action, key) for action, keys in given.items() for key in keys if key not in DEFAULTS[action]):
        if owners.setdefault(key, action) != action:
            raise UserError(f'{path}: {action}: "{key}" is already the key for {owners[key]}')
    return {
        action: tuple(key for key in keys if owners.get(key, action) == action)
        for action, keys in (DEFAULTS | given).items()
    }


def write(path: Path, bindings: Bindings) -> None:
    """Change the lines that differ, and keep the rest of the file with its comments. Raises UserError."""
    import tomlkit

    before = read(path) if path.exists() else DEFAULTS
    text = decode_text(read_input(path, MAX_BYTES), path) if path.exists() else template()
    try:
        document = tomlkit.parse(text)
    except tomlkit.exceptions.ParseError:
        document = tomlkit.parse(_as_meant(text))
    tables: list[Any] = [
        value for name, value in document.items() if _plain(name) == "keys" and isinstance(value, dict)
    ]
    tables.append(document)
    places = {_plain(name): (table, name) for table in tables for name in table}
    for action, keys in bindings.items():
        table, name = places.get(action, (tables[0], action))
        if keys != before[action] or (name in table and keys != _listed(table.unwrap()[name])):
            table[name] = list(keys)
    with writing(path):
        write_atomically(path, tomlkit.dumps(document).encode())


def _listed(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for each in (value if isinstance(value, list) else [value]) for key in _keys(each)))


def _table(path: Path) -> dict[str, object]:
    import tomllib  # only now: most people have no file, and the title shouldn't wait

    data = read_input(path, MAX_BYTES)
    if data.count(b".") <= MAX_DOTS:
        with suppress(ValueError, RecursionError):  # tomllib reads a correct file itself, which is 0.1 s quicker
            return tomllib.load(BytesIO(data))
    text = decode_text(data, path)
    mended = _as_meant(text)
    for number, line in enumerate(mended.split("\n"), 1):
        if line.count(".") > MAX_DOTS and not line.lstrip().startswith("#"):
            raise UserError(f'{path}: line {number} has over {MAX_DOTS} dots; write lines such as hold = "c"')
    for attempt in (text, mended):  # as it stands first, because a curly quote may be the key
        try:
            return tomllib.loads(attempt)
        except RecursionError:
            raise UserError(f"{path} is nested too deeply") from None
        except ValueError as error:
            mistake = str(error)
    raise UserError(f'{path} isn\'t TOML: {mistake[:200]}; write lines such as hold = "c"')


def _as_meant(text: str) -> str:
    """Undo what word processors, input methods and web pages add: curly quotes, wide signs, bullets and fences."""
    return _PASTED_PREFIX.sub("", unicodedata.normalize("NFKC", text).translate(_STRAIGHTENED))


def _entries(table: dict[str, object]) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if _plain(name) == "keys" and isinstance(value, dict):
            yield from value.items()
        else:
            yield name, value


def _plain(name: str) -> str:
    return _as_meant(name).strip().lower().replace("-", "_").replace(" ", "_")


def _keys(value: object) -> tuple[str, ...]:
    """The key that a value names, or both keys of a pair such as "shift"."""
    if type(value) not in (str, int):
        raise ValueError('give a key in quotes, such as "x", or a list of them')
    if isinstance(value, int) and not 0 <= value <= 9:
        raise ValueError("a number must be one digit")
    written = str(value)
    sign = written.strip() if len(written.strip()) == 1 else _as_meant(written).strip()
    if len(sign) == 1 and sign.isprintable():
        return (_as_meant(sign).lower() if unicodedata.east_asian_width(sign) == "F" else sign.lower(),)
    name = "space" if _as_meant(written) == " " else _plain(written).replace("_", "")
    for word, usual in _OTHER_WORDS.items():
        name = name.replace(word, usual)
    if name in _TWO_SIDED:
        return f"left_{name}", f"right_{name}"
    if name in _OTHER_SPELLINGS:
        return (_OTHER_SPELLINGS[name],)
    if re.fullmatch(r"(shift|ctrl|alt|super)\+.+", name):
        raise ValueError(f'"{written[:40]}" is two keys; give one, which acts whatever else is held')
    known = (*NAMED_KEYS, *_TWO_SIDED, *string.ascii_lowercase)
    raise ValueError(f'there is no key "{written[:40]}"; {_suggestion(_plain(written), known, _COMMON_KEYS)}')


def _suggestion(word: str, known: Iterable[str], examples: Iterable[str]) -> str:
    import difflib

    close = difflib.get_close_matches(word[:40], list(known), 1)
    return f"did you mean {close[0]}?" if close else f"try one of {', '.join(examples)}"
