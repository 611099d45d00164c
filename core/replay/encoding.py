"""A replay, and its form as bytes and as a line of text. docs/formats.md has the layout."""

from __future__ import annotations

from binascii import b2a_base64, crc32

from core.catalog import FORMAT
from core.dice import SEED_MASK
from core.packing import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from core.catalog import Setup
    from core.recorder import Recorder

VERSION = FORMAT
LINE_PREFIX = "pocketmino:"
MAGIC = b"PMR"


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
        head = MAGIC + bytes((self.setup.format,))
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
