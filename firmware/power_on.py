"""Finds the wiring, the display and a held button. None of this stays in memory."""

from __future__ import annotations

from firmware import ON_BOARD
from firmware.wiring import pin
from firmware.wiring.boards import BOARDS
from firmware.wiring.connect import open_display, read_wiring
from firmware.wiring.keys import ASKED_KEY, JOURNAL_KEY, NEEDED_BUTTONS, has_button, is_guess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.surface import Surface
    from core.saves.journal import Journal
    from firmware.parts import AnyDisplay
    from firmware.wiring import Wiring

_DOUBT_TICKS = 4 * 60


def find_parts(
    settings: str, preset: str, will_play: bool = True, journal: Journal | None = None
) -> tuple[Wiring, AnyDisplay, Surface] | None:
    """The wiring, display and canvas; or None after a mistake in the settings, which has then been reported."""
    wiring = read_wiring(settings, preset, journal.get(JOURNAL_KEY) if journal and ON_BOARD else b"")
    if wiring.errors:
        from firmware.trouble import report_settings

        report_settings(wiring)
        return None
    try:
        display = open_display(wiring)
    except (RuntimeError, ValueError, OSError):
        display = None
    if not display or not display.connect():
        from firmware.trouble import wait_for_display

        display = wait_for_display(wiring, display, journal)
    if will_play and journal and ON_BOARD and _offer_set_up(wiring, journal):
        display = open_display(wiring)
        display.connect()
    if will_play and wiring.uses_spi() and not BOARDS[wiring.preset].board_id:  # a built-in display is surely there
        from firmware.parts.status_led import open_led

        led = open_led(wiring)
        if led:
            wiring.led = led
            from firmware.parts.heartbeat import start_heartbeat

            start_heartbeat(display, led)
    return wiring, display, display.canvas()


def _offer_set_up(wiring: Wiring, journal: Journal) -> bool:
    """Look for a held button. Returns whether the display has been used."""
    from digitalio import Pull

    from firmware.wiring.free_pins import free_pins, held_against

    # Once a game has been played, the default pins of the piezo and the link are taken to be theirs.
    is_untried = (
        is_guess(wiring, "A") and "A" not in wiring.learned and not (journal.get("totals") or journal.keys("game"))
    )
    if not all([has_button(wiring, button) for button in NEEDED_BUTTONS]):
        wiring.doubt_ticks = 1
    elif is_untried:
        wiring.doubt_ticks = _DOUBT_TICKS
    low = held_against(Pull.UP, free_pins(wiring, is_untried))
    if "B" in wiring.pins and pin(wiring, "B") in low and not journal.get(ASKED_KEY):  # for the wiring test
        return False
    if not (low or journal.get(ASKED_KEY) or "GROUNDED" in wiring.learned):
        return False
    from firmware.wiring.held_button import answer_low_pins

    return answer_low_pins(wiring, journal, low)
