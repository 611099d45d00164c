"""A replay, and its form as bytes and as a line of text. docs/formats.md has the layout."""

from __future__ import annotations

from binascii import a2b_base64, b2a_base64, crc32

from core.catalog import FORMAT, SEPARATE_BAG, Setup, is_own
from core.dice import SEED_MASK
from core.packing import Reader, pack
from core.recorder import MAX_EVENTS, MAX_TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from core.recorder import Recorder

VERSION = FORMAT
LINE_PREFIX = "pocketmino:"
_MAGIC = b"PMR"
_MAX_HANDLING = 100
_MAX_SETTINGS = 32


class Replay:
    """A recorded game: `events` from the snapshot `origin`, or from the start if that is empty, up to tick `ticks`.

    A match has the other side's replay as `rival`.
    """

    def __init__(
        self, setup: Setup, ticks: int, origin: bytes, events: bytes | memoryview, rival: Replay | None = None
    ) -> None:
        self.setup, self.ticks, self.origin, self.events, self.rival = setup, ticks, origin, events, rival

    def to_bytes(self) -> bytes:
        return b"".join(self._parts())

    def line_parts(self) -> Iterator[str]:
        """Yield the replay's line of text in parts, because a board has no memory for the whole."""
        yield LINE_PREFIX
        data = b""
        for part in self._parts():
            data += part
            whole = len(data) - len(data) % 3  # Base64 would pad a part that isn't a multiple of three bytes
            yield b2a_base64(data[:whole]).decode().strip()
            data = data[whole:]
        yield b2a_base64(data).decode().strip()

    def _parts(self) -> Iterator[bytes]:
        head = _MAGIC + bytes((self.setup.format,))
        yield head
        checksum = crc32(head)
        for side in (self, self.rival) if self.rival else (self,):
            for part in side._side_parts():
                checksum = crc32(part, checksum)
                yield part
        yield checksum.to_bytes(4, "little")

    def _side_parts(self) -> Iterator[bytes]:
        setup = self.setup
        yield pack((setup.rules, setup.mode, setup.level, setup.seed & SEED_MASK)) + pack(setup.handling)
        yield pack((self.ticks, self.origin, len(self.events)))
        for at in range(0, len(self.events), 96):
            yield bytes(self.events[at : at + 96])
        yield pack((len(setup.settings),))
        for name in sorted(setup.settings):
            yield pack((name, setup.settings[name]))


def from_recorder(recorder: Recorder) -> Replay:
    """The replay so far. It shares the recorder's buffer to save memory, so use it before the next game starts."""
    game = recorder.game
    rival = from_recorder(recorder.rival) if recorder.rival else None
    return Replay(game.setup, game.ticks, recorder.origin, memoryview(recorder.buffer)[: recorder.size], rival)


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
    if len(data) > 3 and data[:3] == _MAGIC and data[3] > VERSION:
        raise ValueError(f"it is in format {data[3]}, from a newer Pocketmino; this one reads up to {VERSION}")
    if len(data) < 8 or data[:3] != _MAGIC or not data[3] or crc32(data[:-4]) != int.from_bytes(data[-4:], "little"):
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
