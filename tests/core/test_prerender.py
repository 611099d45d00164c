"""Moves that were prerendered, through the real driver to the model chip."""

import random

import pytest

from core.picture.painter import Painter
from firmware.parts.display import Display
from firmware.parts.display_sh1106 import Sh1106
from sim.board.oled_chip import Oled
from sim.board.simulator import ModelBus
from sim.views.stills import oled_pixels
from tests.helpers import Player


class CountingBus(ModelBus):
    transfers = 0

    def writeto(self, *arguments, **keywords):
        self.transfers += 1
        super().writeto(*arguments, **keywords)


def handheld(rotation=90, rules="modern", mode="zen", chip="ssd1306"):
    player, bus = Player(), CountingBus(Oled(chip))
    player.start(rules, mode, seed=1)
    display = (Sh1106 if chip == "sh1106" else Display)(bus, rotation)
    display.connect()
    display.set_light(3)
    return player, bus, Painter(player.app, display.canvas())


def rest(player, painter, ticks):
    painter.paint_all()
    for _ in range(ticks):
        player.app.tick()
        painter.paint_all()


@pytest.mark.parametrize("button", ["LEFT", "RIGHT", "A", "B"])
def test_a_move_after_a_rest_is_two_windows_of_one_transfer_each(button):
    player, bus, painter = handheld()
    player.tap("HOLD" if player.screen.game.piece.shape.kind == "O" else "")
    rest(player, painter, 4)
    bus.transfers = 0
    player.tap(button)
    painter.paint()
    assert bus.transfers == 4
    assert bus.chip.turned(90) == oled_pixels(player.app)


@pytest.mark.parametrize(("button", "is_prerendered"), [("LEFT", True), ("A", False)])
def test_after_a_fall_only_shifts_are_prerendered(button, is_prerendered):
    player, bus, painter = handheld()
    player.tap("HOLD" if player.screen.game.piece.shape.kind == "O" else "")
    rest(player, painter, 130)
    played, display = [], painter._view._prerenderer._display
    display.send_prepared = played.append
    player.tap(button)
    painter.paint()
    assert bool(played) == is_prerendered


def test_prerendering_sends_nothing():
    player, bus, painter = handheld()
    painter.paint_all()
    bus.transfers = 0
    rest(player, painter, 4)
    assert bus.transfers == 0


def test_a_move_prerendered_before_a_message_leaves_the_message_whole():
    player, bus, painter = handheld(rules="classic", mode="endless")
    player.tap("DOWN")
    player.screen.game.piece.descend(2)
    rest(player, painter, 4)
    player.screen.message = "PERFECT CLEAR"
    painter.paint_all()
    player.screen.game.shift(-1)
    painter.paint_all()
    assert bus.chip.turned(90) == oled_pixels(player.app)


@pytest.mark.parametrize("chip", ["ssd1306", "sh1106"])
@pytest.mark.parametrize("rotation", [90, 0])
@pytest.mark.parametrize(("rules", "mode"), [("modern", "versus-hard"), ("classic", "endless"), ("wide", "endless")])
def test_prerendered_play_is_the_picture_drawn_afresh(rules, mode, rotation, chip):
    player, bus, painter = handheld(rotation, rules, mode, chip)
    stage, dice = player.screen, random.Random(2)
    for press in range(90):
        rest(player, painter, dice.choice([0, 3, 3, 9]))
        if stage.game.over:
            break
        player.tap(dice.choice(["LEFT", "RIGHT", "A", "B"] * 3 + ["UP", "HOLD"]))
        painter.paint_all()
        if press % 3 == 0:
            assert bus.chip.turned(rotation) == oled_pixels(player.app, rotation)
    assert press > 40
