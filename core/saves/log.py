"""The layout of the saves: a log of checksummed records, each holding keys and values. See docs/saves.md."""

from __future__ import annotations

from binascii import crc32

from core.packing import Reader, pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nvm import ByteArray

    Data = bytes | bytearray | memoryview | ByteArray

VERSION = 2
MAGIC = b"Pm"
HEAD_BYTES = 6  # magic, version, and three bytes of length
CHECK_BYTES = 4
_WHOLE = 0x2144DF1C  # any bytes that end in their own CRC-32 have this CRC-32
# A compacted log begins with its seal: a record of its generation, which counts compactions, and of its length.
SEAL_KEY = "seal"
SEAL_START = b"Pm\x02\x0e\x00\x00\x08seal\x10"
SEAL_BYTES = 24


class Log:
    """An index of `data`: where the last record of each key is. The values stay there, which on a board is flash."""

    def __init__(self, data: bytes = b"") -> None:
        self.data: Data = data
        self.places: dict[str, int] = {}
        self.gaps: list[tuple[int, int]] = []  # the start and end of each stretch that holds no whole record
        self.newer = False  # whether a later version of Pocketmino wrote any record
        self.generation, self.sealed_length = seal_of(data)
        done = 0
        at = data.find(MAGIC)
        while at >= 0:
            record = record_at(data, at)
            if record:
                if at > done:
                    self.gaps.append((done, at))
                self.newer = self.newer or record[2] > VERSION
                for key in pairs(record):
                    if key != SEAL_KEY:
                        self.places[key] = at
                done = at + len(record)
            at = data.find(MAGIC, max(done, at + 1))
        self.end = max(done, self.sealed_length, len(data.rstrip(b"\xff")))  # appending must skip a torn record too
        if self.end > done:
            self.gaps.append((done, self.end))

    def get(self, key: str) -> bytes:
        return pairs(record_at(self.data, self.places[key])).get(key, b"") if key in self.places else b""


def seal_of(data: bytes) -> tuple[int, int]:
    """How many compactions there have been, and how many bytes the last one wrote."""
    if not data.startswith(SEAL_START) or not record_at(data, 0):
        return 0, 0
    return int.from_bytes(data[12:16], "big"), int.from_bytes(data[16:20], "big")


def record_of(values: dict[str, bytes]) -> bytes:
    body = b"".join([pack((key, values[key])) for key in sorted(values)])
    record = MAGIC + bytes((VERSION,)) + len(body).to_bytes(3, "little") + body
    return record + crc32(record).to_bytes(CHECK_BYTES, "little")


def size_at(data: Data, at: int) -> int:
    """The length of the record that begins there, by its own account."""
    return HEAD_BYTES + int.from_bytes(data[at + 3 : at + HEAD_BYTES], "little") + CHECK_BYTES


def record_at(data: Data, at: int) -> bytes | bytearray | memoryview:
    """The record that begins there, or no bytes if it isn't whole."""
    end = at + size_at(data, at)
    record = data[at:end] if end <= len(data) else b""
    return record if crc32(record) == _WHOLE else b""


def pairs(record: bytes | bytearray | memoryview) -> dict[str, bytes]:
    """The keys and values in a record."""
    values = {}
    reader = Reader(bytes(memoryview(record)[:-CHECK_BYTES]), HEAD_BYTES)
    try:
        while reader.has_more():
            key = reader.blob().decode()
            values[key] = reader.blob()
    except ValueError:
        pass  # these are another program's bytes, which happen to have our magic and a checksum
    return values
