"""Where memory runs out, the app makes room and tries again."""

import builtins
import weakref

import pytest

from core import loader
from core.app.screens import scores
from core.picture import menu_view
from core.picture.canvas import Canvas
from core.picture.painter import Painter
from core.saves import checkpoints, compaction, saved_game
from tests.core.saves.flash import opened, store_on
from tests.core.saves.stores import filled, full_tables
from tests.helpers import Player


class Heap:
    """Full until room is made."""

    def __init__(self):
        self.is_full = True

    def make_room(self):
        self.is_full = False

    def guarding(self, function):
        def guarded(*arguments, **keys):
            if self.is_full:
                raise MemoryError
            return function(*arguments, **keys)

        return guarded


@pytest.fixture
def heap():
    return Heap()


def test_a_module_is_loaded_once_room_is_made(heap, monkeypatch):
    monkeypatch.setattr(loader, "room_makers", [heap.make_room])
    monkeypatch.setattr(loader, "__import__", heap.guarding(builtins.__import__), raising=False)
    assert loader.load("core.shapes", "KINDS") == "IOTSZJL"


def test_a_screen_is_made_once_room_is_made(heap, monkeypatch):
    player = Player()
    player.host.free_memory = heap.make_room
    monkeypatch.setattr(scores, "ScoreBook", heap.guarding(scores.ScoreBook))
    player.choose("SCORES")
    assert "PAGE" in player.labels()


def test_a_screen_is_drawn_once_room_is_made(heap, monkeypatch):
    player, canvas = Player(), Canvas(True, lambda *_: None)
    player.host.free_memory = heap.make_room
    monkeypatch.setattr(menu_view, "MenuView", heap.guarding(menu_view.MenuView))
    Painter(player.app, canvas).paint_all()
    assert any(canvas.memory)


def test_the_old_view_has_gone_before_the_new_one_is_made(monkeypatch):
    views, alive, make = [], [], menu_view.MenuView

    def watched(*arguments):
        alive.extend(view for view in views if view())
        view = make(*arguments)
        views.append(weakref.ref(view))
        return view

    monkeypatch.setattr(menu_view, "MenuView", watched)
    player = Player()
    painter = Painter(player.app, Canvas(True, lambda *_: None))
    painter.paint_all()
    player.choose("GAMES")
    painter.paint_all()
    assert len(views) == 2 and not alive


def pausing_with_a_full_log():
    flash = filled(full_tables(), 20)
    player = Player(store_on(flash))
    player.start(mode="sprint")
    player.tap("UP START")
    return player, flash


def test_a_compaction_gets_through_once_room_is_made(heap, monkeypatch):
    player, flash = pausing_with_a_full_log()
    player.host.free_memory = heap.make_room
    monkeypatch.setattr(compaction, "compacted", heap.guarding(compaction.compacted))
    player.wait(1)
    assert len(saved_game.games(opened(flash))) == 1 and not player.app.journal.failing


def test_a_compaction_waits_until_the_screen_shows():
    player, flash = pausing_with_a_full_log()
    player.host.is_drawing = True
    player.wait(3)
    assert not flash.erases
    player.host.is_drawing = False
    player.wait(1)
    assert len(saved_game.games(opened(flash))) == 1


def test_a_game_goes_on_with_no_room_for_checkpoints(heap, monkeypatch):
    monkeypatch.setattr(checkpoints, "Checkpoints", heap.guarding(checkpoints.Checkpoints))
    player = Player(store_on(full_tables()))
    game = player.start()
    player.tap("UP")
    assert game.pieces == 1 and "no memory for checkpoints" in player.host.warnings[0]
