"""Decides what a low pin at power-on means: a held button, which starts the set-up, or a pin that is always low."""

from __future__ import annotations

from time import sleep

from digitalio import Pull
from supervisor import reload

from core.words import say
from firmware.wiring import learned
from firmware.wiring.free_pins import held_against
from firmware.wiring.keys import ASKED_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from core.saves.journal import Journal
    from firmware.wiring import Wiring
    from firmware.wiring.wizard import Wizard

_LET_GO_TRIES = 100  # a tenth of a second each


def answer_low_pins(wiring: Wiring, journal: Journal, low: list[Pin]) -> bool:
    """Run the set-up if it is wanted. Returns whether that has used the display. A finished one restarts the board."""
    grounded = wiring.learned.get("GROUNDED", "").split(",")
    names = {learned.name_of(pin): pin for pin in low}
    held = [pin for name, pin in names.items() if name not in grounded]
    is_asked = bool(journal.get(ASKED_KEY))
    if held:
        from firmware.wiring.any_input import is_resting_stick

        held = [pin for pin in held if not is_resting_stick(pin)]  # half the supply may read as low
    if not held and not is_asked:
        if grounded != [""]:  # one that is high again was a button after all
            _keep_grounded(wiring, journal, [name for name in grounded if name in names])
        return False
    with journal:
        journal.put(ASKED_KEY, b"")
    from firmware.wiring.wizard import Wizard

    wizard = Wizard(wiring)
    stuck = _wait_for_release(wizard, held)
    if stuck:
        _keep_grounded(wiring, journal, [name for name in names if name in grounded or names[name] in stuck])
    if is_asked or len(stuck) < len(held):
        _learn(wizard, wiring, journal)
    return True


def _wait_for_release(wizard: Wizard, held: list[Pin]) -> list[Pin]:
    """Returns the pins that stay low."""
    if held:
        wizard.show(say("set-up-let-go"), " ".join(sorted([learned.name_of(pin) for pin in held])))
    for _ in range(_LET_GO_TRIES):
        held = held_against(Pull.UP, held)
        if not held:
            break
        sleep(0.09)
    return held


def _keep_grounded(wiring: Wiring, journal: Journal, names: list[str]) -> None:
    learned.keep(wiring.learned | {"GROUNDED": ",".join(sorted(names))}, wiring, journal)


def _learn(wizard: Wizard, wiring: Wiring, journal: Journal) -> None:
    from firmware.wiring.wizard import Abandoned

    try:
        answers = wizard.run()
    except Abandoned:
        return
    learned.keep(answers, wiring, journal)
    if journal.failing:
        wizard.say_not_saved()
    else:
        reload()  # so that the game has all the memory, in one piece
        sleep(1)  # in which the restart comes
