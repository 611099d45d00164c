"""The flash store on chips other than the RP2040 and RP2350. A Pico never loads this."""

from __future__ import annotations

from firmware.parts.storage import NvmStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nvm import ByteArray


class CachedNvmStore(NvmStore):
    """Reads values from a copy in RAM, because an ESP32 allocates 8 kB and reads all of its nvm for each slice."""

    def __init__(self, nvm: ByteArray) -> None:
        super().__init__(nvm)
        self._copy = bytearray(self.size)

    def view(self, data: bytes) -> bytearray:
        self._copy[:] = data
        return self._copy

    def write(self, at: int, data: bytes | memoryview) -> None:
        super().write(at, data)
        self._copy[at : at + len(data)] = data
