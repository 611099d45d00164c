"""Reads a replay back from its bytes or its line of text, and refuses one that is damaged."""

from __future__ import annotations

from binascii import a2b_base64, crc32

from core.catalog import SEPARATE_BAG, Setup, is_own
from core.packing import Reader
from core.recorder import MAX_EVENTS, MAX_TICKS
from core.replay.encoding import LINE_PREFIX, MAGIC, VERSION, Replay

_MAX_HANDLING = 100
_MAX_SETTINGS = 32


def from_line(line: str) -> Replay:
    if not line.startswith(LINE_PREFIX):
        raise ValueError("it isn't a Pocketmino replay")
    letters = line[len(LINE_PREFIX) :].strip().rstrip("=")
    try:
        data = a2b_base64(letters + "=" * (-len(letters) % 4))
    except ValueError:
        raise ValueError("it is damaged or cut short") from None
    return from_bytes(data)


def from_bytes(data: bytes) -> Replay:
    """Raises ValueError, with the cause, for anything but a whole replay that this version can play."""
    if len(data) > 3 and data[:3] == MAGIC and data[3] > VERSION:
        raise ValueError(f"it is in format {data[3]}, from a newer Pocketmino; this one reads up to {VERSION}")
    if len(data) < 8 or data[:3] != MAGIC or not data[3] or crc32(data[:-4]) != int.from_bytes(data[-4:], "little"):
        raise ValueError("it is damaged or cut short")
    reader = Reader(data[:-4], 4)
    replay = _read_side(reader, data[3])
    if reader.has_more() and replay.setup.mode == "match":
        replay.rival = _read_side(reader, data[3])
        if (replay.rival.setup.rules, replay.rival.setup.mode) != (replay.setup.rules, replay.setup.mode):
            raise ValueError("it is damaged")
    if reader.has_more():
        raise ValueError("it is damaged")
    return replay


def _read_side(reader: Reader, version: int) -> Replay:
    rules, mode = reader.text(), reader.text()
    level, seed, delay, rate, soft, ticks = reader.numbers(6)
    origin, events = reader.blob(), reader.blob()
    settings = {SEPARATE_BAG: 0} if is_own(rules) else {}  # as in the releases that had no such setting
    for _ in range(min(reader.number(), _MAX_SETTINGS) if version > 1 else 0):
        name = reader.text()
        settings[name] = reader.number()
    if min(delay, rate, soft, ticks) < 0 or max(delay, rate, soft) > _MAX_HANDLING:
        raise ValueError("it is damaged")
    if len(events) > MAX_EVENTS or (ticks > MAX_TICKS and (events or not origin)):
        raise ValueError(f"it is too long: the limits are {MAX_EVENTS} events and {MAX_TICKS} ticks")
    setup = Setup(rules, mode, level, seed, (delay, rate, soft), settings)
    setup.format = max(version, 2)  # format 1 plays by the same rules as 2, which can hold all of it
    return Replay(setup, ticks, origin, events)
