"""What a board loads ahead, and what it lets go of."""

import sys

import pytest

from core import words

DEMO, BOT = "core.app.screens.demo", "core.bot.player"


@pytest.fixture
def new_resident(model):
    model.power_on()
    return sys.modules["firmware.resident"].Resident


def load_ahead(resident, name):
    resident.need([name])
    while resident.load_ahead():
        pass
    return name in sys.modules


def test_a_need_keeps_what_it_brought_and_then_its_package_lets_go_too(new_resident):
    resident = new_resident()
    assert load_ahead(resident, DEMO)
    resident.forget_the_rest()
    assert BOT in sys.modules
    resident.need([])
    resident.forget_the_rest()
    assert not {DEMO, BOT} & set(sys.modules) and not hasattr(sys.modules["core.app.screens"], "demo")


def test_nothing_is_loaded_ahead_in_a_full_heap(new_resident, model):
    resident = new_resident()
    model.free_bytes = 20_000
    assert not load_ahead(resident, DEMO)


def test_source_loads_nothing_ahead_on_a_pico(new_resident, model):
    model.free_bytes = 90_000
    assert not load_ahead(new_resident(), DEMO)


def test_the_words_stay_until_the_screen_is_drawn(new_resident):
    resident = new_resident()
    words.say("paused")
    resident.forget_the_rest(drawing=True)
    assert words._pages
    resident.forget_the_rest()
    assert not words._pages
