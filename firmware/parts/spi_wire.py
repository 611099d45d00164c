"""Four-wire SPI to a display that has the bus to itself, so the bus stays locked."""

from __future__ import annotations

from time import sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import SPI
    from digitalio import DigitalInOut


def pulse(reset: DigitalInOut | None) -> None:
    """Reset a chip. An OLED is ready again within microseconds; an ST7789 takes up to 120 ms."""
    if reset:
        reset.switch_to_output(value=False)
        sleep(0.001)
        reset.value = True


def take_bus(bus: SPI, speed: int, dc: DigitalInOut, cs: DigitalInOut | None) -> None:
    """Call this before `pulse`: an ST7789 that is reset while selected miscounts its bits in mode 0.

    A module with no CS pin is always selected, so it gets mode 3, in which the clock rests high.
    """
    if cs:
        cs.switch_to_output(value=True)
    dc.switch_to_output(value=False)
    bus.try_lock()
    bus.configure(baudrate=speed, polarity=0 if cs else 1, phase=0 if cs else 1)
