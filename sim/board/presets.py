"""Setting POCKETMINO_PRESET in a settings.toml, and changing no other byte of it."""

from __future__ import annotations

import re

from firmware.wiring.boards import BOARDS
from firmware.wiring.settings_file import entries
from firmware.wiring.text_repair import encoding_of
from sim.errors import UserError

_KEY = "POCKETMINO_PRESET"


def with_preset(settings: bytes, preset: str) -> bytes:
    """The file with its preset's line replaced or added, in the encoding and with the line ends that it has."""
    if preset not in BOARDS:
        raise UserError(f"there is no preset {preset}; there are {', '.join(BOARDS)}")
    if _presets_in(settings) == [preset]:
        return settings
    encoding = encoding_of(settings) if len(settings) % 2 == 0 else "latin-1"  # UTF-16 can't have an odd length
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", settings.decode(encoding, "surrogatepass"))
    setting = f'{_KEY} = "{preset}"'
    numbers = [number for number, key, _ in entries(settings, []) if key == _KEY and number <= len(lines)]
    for number in numbers:
        lines[number - 1] = re.sub(r"^(\ufeff|\xef\xbb\xbf)?[^#\r\n]*[^#\s]", r"\1" + setting, lines[number - 1])
    if not numbers:
        ending = "\r\n" if lines and lines[0].endswith("\r\n") else "\n"
        lines += [ending] * (bool(lines) and lines[-1][-1] not in "\r\n") + [setting + ending]
    changed = "".join(lines).encode(encoding, "surrogatepass")
    if set(_presets_in(changed)) != {preset}:
        errors: list[str] = []
        entries(changed, errors)
        raise UserError(f"can't add the preset to settings.toml: {errors[0] if errors else 'it is no plain text'}")
    return changed


def _presets_in(settings: bytes) -> list[str]:
    return [value.lower() for _, key, value in entries(settings, []) if key == _KEY]
