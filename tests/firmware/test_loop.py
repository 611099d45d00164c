"""When the loop draws, ticks and naps."""

from sim.views.stills import oled_pixels


def just_after_a_tick(model, game):
    ticks = game.ticks
    while game.ticks == ticks:
        model.loop.step()


def test_a_press_is_drawn_before_the_next_tick(model):
    model.power_on()
    game = model.start()
    model.run(100)
    just_after_a_tick(model, game)
    ticks, x = game.ticks, game.piece.x
    model.set("LEFT", True)
    model.run(3)
    assert (game.ticks, game.piece.x) == (ticks, x - 1)
    assert model.bus.chip.turned(90) == oled_pixels(model.app, 90)


def test_after_a_long_stall_the_game_catches_up_by_less_than_a_second(model):
    model.power_on()
    game = model.start()
    ticks = game.ticks
    model.now += 10_000
    model.run(1)
    assert game.ticks - ticks == 50
