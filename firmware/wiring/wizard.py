"""The set-up: it learns the buttons, which way up the display is and which chip it has. It runs before the game."""

from __future__ import annotations

from time import sleep

from core.picture.notice import draw_notice
from core.picture.surface import WALL
from core.words import say
from firmware.wiring import learned, pin
from firmware.wiring.any_input import AnyInput
from firmware.wiring.connect import open_display
from firmware.wiring.free_pins import free_pins
from firmware.wiring.keys import NEEDED_BUTTONS, STICK_KEYS, STICK_OF, is_guess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.wiring import Wiring

_OPTIONAL = ("UP", "B", "HOLD", "START")
_CHIPS = ("ssd1306", "sh1106")
_PATIENCE_SECONDS = 60
# With these, which an SH1106 ignores, an SSD1306 understands the SH1106's driver. Its picture is then two pixels off.
_BY_PAGES, _CHARGE_PUMP = b"\x20\x02", b"\x8d\x14"


class Abandoned(Exception):
    """Nothing has been pressed for a minute."""


class Wizard:
    """Asks about whatever settings.toml leaves open. Until the last question, both kinds of OLED can show it."""

    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._asks_chip = wiring.display in _CHIPS and is_guess(wiring, "DISPLAY")
        self._answers = {key: name for key, name in wiring.learned.items() if key in ("SDA", "SCL")}
        self._known: dict[str, str] = {}  # the button for each input that has one
        self._open(wiring.display, wiring.rotation, self._asks_chip)

    def show(self, *paragraphs: str) -> None:
        draw_notice(self._canvas, (say("set-up"),) + paragraphs)
        self._display.set_light(3)

    def run(self) -> dict[str, str]:
        """Returns all that is now known of the wiring, in the form of `wiring.learned`. Raises Abandoned."""
        wiring = self._wiring
        sticks = [pin(wiring, key) for key in STICK_KEYS if key in wiring.pins]
        self._input = AnyInput(list(set(free_pins(wiring, True) + sticks)))
        try:
            self._answers["GROUNDED"] = ",".join(sorted(self._input.down))
            self._ask_for_buttons()
            if "ROTATION" not in wiring.given:
                self._ask_for_rotation()
            elif self._asks_chip:
                self.show(say("set-up-next"), say("set-up-noise"))
                self._wait_for(("A",))
            if self._asks_chip:
                self._ask_for_chip()
        finally:
            self._input.close()
        return self._answers

    def _ask_for_buttons(self) -> None:
        wiring = self._wiring
        for key in wiring.given:
            if key in wiring.pins:
                self._note(key, ("-" if key in wiring.reversed else "") + learned.name_of(pin(wiring, key)))
        for key in NEEDED_BUTTONS + _OPTIONAL:
            if key not in wiring.given and key not in self._known.values():
                self._ask_for(key)

    def _ask_for(self, key: str) -> None:
        remark = say("set-up-skip") if key in _OPTIONAL else ""
        while True:
            self.show(say("set-up-press", key), remark)
            name = self._next_press()
            if name in self._known:
                if key in _OPTIONAL:
                    return
                remark = say("set-up-taken", self._known[name])
            elif name.lstrip("-") not in self._input.meters:
                break
            elif key in ("LEFT", "DOWN"):  # the first of an axis, which gives the other direction too
                key, name = STICK_OF[key], name if key == "DOWN" else _opposite(name)
                break
        self._answers[key] = name
        self._note(key, name)

    def _note(self, key: str, name: str) -> None:
        if key in STICK_KEYS:
            low, high = ("LEFT", "RIGHT") if key == "STICK_X" else ("UP", "DOWN")
            self._known.update({_opposite(name): low, name: high})
        else:
            self._known[name] = key

    def _ask_for_rotation(self) -> None:
        while True:
            self.show(say("set-up-turn"), say("set-up-next"), say("set-up-noise") if self._asks_chip else "")
            button = self._wait_for(("LEFT", "RIGHT", "A"))
            if button == "A":
                break
            self._open(self._chip, (self._rotation + (90 if button == "RIGHT" else 270)) % 360, self._asks_chip)
        self._answers["ROTATION"] = str(self._rotation)

    def _ask_for_chip(self) -> None:
        """With the wrong driver, an SH1106 shows noise, and an SSD1306 noise or a picture that is cut off."""
        chip = self._chip
        while True:
            self._open(chip, self._rotation, False)
            self._show_in_frame([chip.upper(), say("set-up-whole"), say("set-up-yes"), say("set-up-no")])
            if self._wait_for(("DOWN", "A")) == "A":
                break
            chip = _CHIPS[1 - _CHIPS.index(chip)]
        self._answers["DISPLAY"] = chip

    def _show_in_frame(self, lines: list[str]) -> None:
        canvas = self._canvas
        width, height = canvas.width, canvas.height
        canvas.clear()
        for box in ((0, 0, width, 1), (0, height - 1, width, 1), (0, 1, 1, height - 2), (width - 1, 1, 1, height - 2)):
            canvas.box(box[0], box[1], box[2], box[3], WALL)
        for place, line in enumerate(lines):
            canvas.text(line, (width - canvas.text_width(line)) // 2, height // 2 - 20 + 11 * place)
        while canvas.unsent:
            canvas.flush()
        self._display.set_light(3)

    def _wait_for(self, buttons: tuple[str, ...]) -> str:
        while True:
            button = self._known.get(self._next_press(), "")
            if button in buttons:
                return button

    def _next_press(self) -> str:
        name = self._input.next_press(_PATIENCE_SECONDS)
        if not name:
            raise Abandoned
        return name

    def _open(self, chip: str, rotation: int, for_both: bool) -> None:
        """Draw with this driver from now on. The wiring stays as it was."""
        wiring = self._wiring
        self._chip, self._rotation, before = chip, rotation, (wiring.display, wiring.rotation)
        wiring.display, wiring.rotation = "sh1106" if for_both else chip, rotation
        display = self._display = open_display(wiring)
        wiring.display, wiring.rotation = before
        if for_both:
            display.set_up += _BY_PAGES  # type: ignore[union-attr]
            display.power_up = _CHARGE_PUMP + display.power_up  # type: ignore[union-attr]
        display.connect()
        self._canvas = display.canvas()

    def say_not_saved(self) -> None:
        self.show(say("not-saving"))
        sleep(3)


def _opposite(push: str) -> str:
    return push[1:] if push[0] == "-" else "-" + push
