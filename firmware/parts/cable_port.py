"""Opens the link cable's serial port. That happens once, so this code doesn't stay in memory."""

from __future__ import annotations

import sys

import busio

from firmware.wiring import pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from firmware.board_host import BoardHost
    from firmware.wiring import Wiring

_BAUD = 115_200
_BUFFER_BYTES = 96
_PULL_UP = 0x08  # a bit of a pad's control register


def open_port(host: BoardHost, wiring: Wiring) -> busio.UART | None:
    """The result is None, after a warning, if the pins can't make a serial port."""
    try:
        tx, rx = pin(wiring, "LINK_TX"), pin(wiring, "LINK_RX")
        port = busio.UART(tx, rx, baudrate=_BAUD, timeout=0, receiver_buffer_size=_BUFFER_BYTES)
    except (ValueError, RuntimeError, AttributeError) as error:
        del wiring.pins["LINK_TX"]  # so that there is no second try, and no second warning
        host.warn(f"no link cable: {error}")
        return None
    if sys.platform in ("RP2040", "RP2350"):
        try:
            _pull_up(rx)
        except (ImportError, ValueError, RuntimeError) as error:
            host.warn(f"the link cable's RX has no pull-up: {error}")
    return port


def _pull_up(rx: Pin) -> None:
    """With no cable RX floats, and each byte of noise is an interrupt that wakes the processor.

    `busio.UART` can't set a pull, and `digitalio` clears one as it lets go of a pin. So this sets the register itself.
    """
    import memorymap
    import microcontroller

    pins = microcontroller.pin  # type: ignore[attr-defined]
    number = [int(name[4:]) for name in dir(pins) if name.startswith("GPIO") and getattr(pins, name) is rx][0]
    pads_bank0 = 0x4001C000 if sys.platform == "RP2040" else 0x40038000
    register = memorymap.AddressRange(start=pads_bank0 + 4 + 4 * number, length=4)
    bits = register[0:4]
    bits[0] |= _PULL_UP
    register[0:4] = bits
