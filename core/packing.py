"""Packs integers as zigzag varints: seven bits to a byte, lowest first, with the sign in bit 0."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_MAX_BITS = 63


def pack(values: Iterable[int | str | bytes]) -> bytes:
    """Pack numbers, text and bytes. Text and bytes are preceded by their length."""
    writer = Writer()
    for value in values:
        if isinstance(value, int):
            writer.number(value)
        else:
            tail = value.encode() if isinstance(value, str) else value
            writer.number(len(tail))
            writer.buffer.extend(tail)
            writer.size += len(tail)
    return bytes(writer.buffer)


class Writer:
    """Packs values into `buffer`, from `size` on. It allocates only if the buffer has to grow."""

    def __init__(self, buffer: bytearray | None = None) -> None:
        self.buffer = bytearray() if buffer is None else buffer
        self.size = 0

    def number(self, number: int) -> None:
        buffer, at = self.buffer, self.size
        # The first byte is built apart: doubling a large number could pass 2^30, and a board would allocate for it.
        byte = (number & 63) << 1 if number >= 0 else (~number & 63) << 1 | 1
        number = (number if number >= 0 else ~number) >> 6
        while True:
            if number:
                byte |= 128
            if at < len(buffer):
                buffer[at] = byte
            else:
                buffer.append(byte)
            at += 1
            if not number:
                break
            byte = number & 127
            number >>= 7
        self.size = at

    def blob(self, data: bytes | bytearray) -> None:
        self.number(len(data))
        if data:
            self.buffer[self.size : min(self.size + len(data), len(self.buffer))] = data
            self.size += len(data)


class Reader:
    """Unpacks what `pack` wrote. Raises ValueError if the data runs out."""

    def __init__(self, data: bytes, at: int = 0) -> None:
        self._data = data
        self._at = at

    def has_more(self) -> bool:
        return self._at < len(self._data)

    def number(self) -> int:
        data, at = self._data, self._at
        number = shift = 0
        while at < len(data) and shift < _MAX_BITS:
            byte = data[at]
            at += 1
            number |= (byte & 127) << shift
            if byte < 128:
                self._at = at
                return ~(number >> 1) if number & 1 else number >> 1
            shift += 7
        raise ValueError("a number is cut short")

    def numbers(self, count: int) -> list[int]:
        return [self.number() for _ in range(count)]

    def blob(self) -> bytes:
        size = self.number()
        if not 0 <= size <= len(self._data) - self._at:
            raise ValueError("a field is cut short")
        self._at += size
        return self._data[self._at - size : self._at]

    def text(self) -> str:
        return self.blob().decode()
