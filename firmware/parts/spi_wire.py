"""Four-wire SPI to a display that has the bus to itself, so the bus stays locked and the chip selected."""

from __future__ import annotations

from time import sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import SPI
    from digitalio import DigitalInOut


def pulse(reset: DigitalInOut | None, seconds: float) -> None:
    """Reset a chip, and give it that long to start."""
    if reset:
        reset.switch_to_output(value=False)
        sleep(0.001)
        reset.value = True
        sleep(seconds)


def take_bus(bus: SPI, speed: int, dc: DigitalInOut, cs: DigitalInOut | None) -> None:
    dc.switch_to_output(value=False)
    bus.try_lock()
    bus.configure(baudrate=speed, polarity=0 if cs else 1, phase=0 if cs else 1)
    if cs:
        cs.switch_to_output(value=False)
