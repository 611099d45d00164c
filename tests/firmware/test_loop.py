"""When the loop draws, ticks, naps and tidies."""

import gc
import sys
import time

import pytest

from sim.views.stills import oled_pixels


def in_play(model):
    model.power_on()
    game = model.start()
    model.run(100)
    return game


def just_after_a_tick(model, game):
    ticks = game.ticks
    while game.ticks == ticks:
        model.loop.step()


def is_drawn(model):
    return model.bus.chip.turned(90) == oled_pixels(model.app, 90)


@pytest.fixture
def naps(model):
    """The length of each sleep, in ms."""
    naps, sleep = [], model.sleep
    model.sleep = lambda seconds: (naps.append(round(seconds * 1000)), sleep(seconds))
    return naps


def test_a_press_is_drawn_before_the_next_tick(model):
    game = in_play(model)
    model.tap("RIGHT")  # so that the naps are short
    just_after_a_tick(model, game)
    ticks, x = game.ticks, game.piece.x
    model.set("LEFT", True)
    model.run(3)
    assert (game.ticks, game.piece.x) == (ticks, x - 1) and is_drawn(model)


def test_a_press_during_a_tick_is_taken_before_that_tick_is_drawn(model):
    game = in_play(model)
    x, tick = game.piece.x, model.app.tick

    def long_tick():
        model.set("LEFT", True)
        time.sleep(0.002)
        tick()

    model.app.tick = long_tick
    just_after_a_tick(model, game)
    assert game.piece.x == x - 1


def test_a_new_screen_is_drawn_whole_before_the_loop_naps(model):
    model.power_on()
    model.run(50)
    model.app.open(sys.modules["core.app.screens"].options_menu)
    model.set("DOWN", True)
    model.sleep(0.001)
    model.run(1)
    assert model.app.screen.cursor == 1 and is_drawn(model)


def test_after_a_long_stall_the_game_catches_up_by_less_than_a_second(model):
    game = in_play(model)
    ticks = game.ticks
    model.now += 10_000
    model.run(1)
    assert game.ticks - ticks == 50


def test_the_time_that_a_screen_takes_to_open_isnt_taken_from_its_countdown(model):
    model.power_on()
    model.run(50)
    model.app.play("modern", "marathon")
    model.now += 700
    model.run(100)
    assert model.app.screen.countdown == 3


def test_naps_are_short_while_hands_are_at_work_and_a_tick_long_in_a_menu_that_is_left_alone(model, naps):
    def naps_in(ms):
        naps.clear()
        model.run(ms)
        return set(naps)

    model.power_on()
    model.start()
    model.run(300)
    assert naps_in(200) == {3}
    model.tap("LEFT")
    assert naps_in(800) == {1}
    model.run(300)
    assert naps_in(200) == {3}
    model.tap("START")
    model.run(100)
    assert naps_in(700) == {3}
    model.run(300)
    assert naps_in(200) == {16, 17}


def test_asleep_it_naps_long(model, naps):
    model.power_on()
    model.tap("DOWN DOWN A")
    model.app.idle_ticks = 3590
    model.run(500)
    assert not model.bus.chip.on
    naps.clear()
    model.run(3000)
    assert set(naps) == {50}


def test_garbage_is_collected_after_a_press_in_a_menu_and_never_in_play(model, monkeypatch):
    collections = []
    model.power_on()
    monkeypatch.setattr(gc, "collect", lambda: collections.append(model.now))
    model.run(100)
    collections.clear()
    model.run(200)
    assert not collections
    model.tap("DOWN UP")
    assert 0 < len(collections) <= 4
    model.start()
    collections.clear()
    model.tap("LEFT A UP HOLD DOWN")
    model.run(500)
    assert not collections


def test_a_lost_display_is_tried_four_times_a_second(model):
    in_play(model)
    model.bus.plugged = False
    model.run(100)
    tries = []
    model.loop._display.connect = lambda: tries.append(model.now)
    model.run(2000)
    assert len(tries) == 8


def test_a_display_that_goes_while_nothing_is_drawn_is_missed(model):
    model.power_on()
    model.run(100)
    model.bus.plugged = False
    model.bus.chip.power_on()
    model.run(50)
    model.bus.plugged = True
    model.run(400)
    assert is_drawn(model)
