"""Watches pins whose use isn't known yet, for a button's press or a thumbstick's push."""

from __future__ import annotations

from time import sleep

from analogio import AnalogIn
from digitalio import Pull

from firmware.parts.stick import CENTRE, PUSHED, RELEASED
from firmware.wiring.free_pins import claim_inputs, held_against
from firmware.wiring.learned import name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_LOOKS_A_SECOND = 100  # what is alike in two looks has stopped bouncing


def is_resting_stick(pin: Pin) -> bool:
    """Whether something holds the pin at half the supply. The pull-down first empties a pin that floats."""
    held_against(Pull.DOWN, [pin])
    try:
        meter = AnalogIn(pin)
    except ValueError:
        return False
    tilt = meter.value - CENTRE
    meter.deinit()
    return abs(tilt) < RELEASED


class AnyInput:
    """Names each input by its pin. For a stick, "A0" is a push that raises the voltage and "-A0" one that lowers it."""

    def __init__(self, pins: list[Pin]) -> None:
        sticks = [pin for pin in pins if is_resting_stick(pin)]
        self.meters = {name_of(pin): AnalogIn(pin) for pin in sticks}
        lines = claim_inputs([pin for pin in pins if pin not in sticks], Pull.UP)
        self._lines = {name_of(pin): line for pin, line in lines.items()}
        self.down: set[str] = set()
        sleep(1 / _LOOKS_A_SECOND)
        self.down = self._look()

    def next_press(self, seconds: int) -> str | None:
        """Wait for one input to go down and come up again. None if none does in time."""
        last, pressed = self.down, None
        for _ in range(seconds * _LOOKS_A_SECOND):
            sleep(1 / _LOOKS_A_SECOND)
            now = self._look()
            if now == last:
                new, self.down = now - self.down, now
                if pressed and pressed not in now:
                    return pressed
                if len(new) == 1 and not pressed:
                    pressed = new.pop()
            last = now
        return None

    def close(self) -> None:
        for line in self._lines.values():
            line.deinit()
        for meter in self.meters.values():
            meter.deinit()

    def _look(self) -> set[str]:
        down = {name for name, line in self._lines.items() if not line.value}
        for name, meter in self.meters.items():
            tilt = meter.value - CENTRE
            way = name if tilt > 0 else "-" + name
            if abs(tilt) > (RELEASED if way in self.down else PUSHED):
                down.add(way)
        return down
