"""A switch's edges, and what the app is told of them."""

from types import SimpleNamespace

import pytest

from firmware.clock import WRAP_MASK
from firmware.parts.debounce import Debouncer


def told(steps, start=100):
    """Steps are `+ms` for down and `-ms` for up, of button 3, and `=ms` for a look with no edge."""
    heard = []
    debouncer = Debouncer(SimpleNamespace(press=lambda _: heard.append("+"), release=lambda _: heard.append("-")))
    for step in steps.split():
        now = (start + int(step[1:])) & WRAP_MASK
        if step[0] == "=":
            debouncer.settle(now)
        else:
            debouncer.edge(3, step[0] == "+", now)
    return "".join(heard) + "?" * bool(debouncer.unsettled)


@pytest.mark.parametrize("start", [0, 100, WRAP_MASK - 9])
@pytest.mark.parametrize(
    ("steps", "heard"),
    [
        ("+0", "+"),
        ("+0 -8", "+-"),
        ("+0 -7", "+?"),
        ("+0 -2 +4 =20", "+"),
        ("+0 -2 =7", "+?"),
        ("+0 -2 =8", "+-"),
        ("+0 -2 +30", "+-+"),  # the short tap's end is passed on before the next press
        ("+0 -6 =8 +13 =13", "+-?"),  # its quiet time runs from its own edge
        ("+0 -6 =8 +14", "+-+"),
        ("+0 +20", "+"),
    ],
)
def test_the_first_edge_counts_and_the_next_eight_ms_wait(steps, heard, start):
    assert told(steps, start) == heard


def test_letting_go_of_all_releases_only_what_is_down_and_forgets_what_waits():
    heard = []
    debouncer = Debouncer(SimpleNamespace(press=lambda _: None, release=heard.append))
    for button, down, now in ((1, True, 100), (5, True, 100), (5, False, 102)):
        debouncer.edge(button, down, now)
    debouncer.release_all()
    debouncer.settle(200)
    assert heard == [1, 5] and not debouncer.unsettled
