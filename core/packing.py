"""Integers and byte strings in few bytes: seven bits to a byte, lowest first, with the sign in bit 0."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_MAX_BITS = 63


def pack(values: Iterable[int | str | bytes]) -> bytes:
    """Text and bytes go after their length."""
    packed = bytearray()
    for value in values:
        if isinstance(value, int):
            number, tail = value, b""
        else:
            tail = value.encode() if isinstance(value, str) else value
            number = len(tail)
        number = number << 1 if number >= 0 else ~number << 1 | 1
        while number > 127:
            packed.append(number & 127 | 128)
            number >>= 7
        packed.append(number)
        packed.extend(tail)
    return bytes(packed)


class Reader:
    """Takes back what `pack` wrote. Raises ValueError where the data runs out."""

    def __init__(self, data: bytes, at: int = 0) -> None:
        self._data = data
        self._at = at

    def has_more(self) -> bool:
        return self._at < len(self._data)

    def number(self) -> int:
        number = 0
        for shift in range(0, _MAX_BITS, 7):
            if self._at >= len(self._data):
                break
            byte = self._data[self._at]
            self._at += 1
            number |= (byte & 127) << shift
            if byte < 128:
                return ~(number >> 1) if number & 1 else number >> 1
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
