"""Four buttons, or a five-way switch, reach everything."""

from collections import deque

import pytest

from core.app import buttons
from core.app.app import App
from core.app.screen import Menu
from core.app.screens.play import Play
from core.game import NOTHING_HELD
from core.saves import scores
from tests.helpers import NotingHost, Player

FIVE = (buttons.B, buttons.HOLD, buttons.START)
FOUR = (*FIVE, buttons.UP)


class Owner(Player):
    """A player who has only some of the buttons."""

    def __init__(self, missing=FOUR):
        self.host = NotingHost()
        self.host.missing_buttons = missing
        self.app = App(self.host)

    def tap(self, names):
        assert not {getattr(buttons, name) for name in names.split()} & set(self.host.missing_buttons)
        super().tap(names)

    def hold_a(self, ticks):
        self.app.press(buttons.A)
        self.wait(ticks)
        self.app.release(buttons.A)
        self.wait(1)

    def drop(self):
        self.tap("DOWN DOWN")
        self.wait(20)


@pytest.mark.parametrize(("gap", "pieces"), [(1, 1), (12, 1), (15, 0)])
def test_a_double_tap_of_down_is_a_hard_drop(gap, pieces):
    owner = Owner()
    game = owner.start()
    owner.tap("DOWN")
    owner.wait(gap)
    owner.tap("DOWN")
    assert game.pieces == pieces


@pytest.mark.parametrize(("missing", "presses"), [(FIVE, "DOWN DOWN"), (FOUR, "DOWN LEFT DOWN")])
def test_what_is_no_double_tap(missing, presses):
    owner = Owner(missing)
    game = owner.start()
    owner.tap(presses)
    assert game.pieces == 0


def test_a_third_tap_doesnt_drop_the_next_piece():
    owner = Owner()
    game = owner.start()
    owner.tap("DOWN DOWN")
    owner.wait(8)
    owner.tap("DOWN")
    assert game.pieces == 1


def test_where_the_rules_have_no_hard_drop_both_taps_are_soft():
    owner = Owner()
    game = owner.start("classic", "endless")
    owner.tap("DOWN")
    owner.app.press(buttons.DOWN)
    assert game.controls.held


@pytest.mark.parametrize("missing", [FOUR, FIVE])
@pytest.mark.parametrize(("ticks", "holds", "pauses"), [(10, False, False), (30, True, False), (65, False, True)])
def test_a_turns_at_once_and_then_holds_or_pauses(missing, ticks, holds, pauses):
    owner = Owner(missing)
    game = owner.start(seed=2)
    owner.hold_a(ticks)
    assert (game.held != NOTHING_HELD, isinstance(owner.screen, Menu), game.piece.shape.state) == (
        holds,
        pauses,
        0 if holds else 1,
    )


def test_the_press_that_chose_a_game_doesnt_pause_it():
    owner = Owner()
    owner.hold_a(150)
    assert isinstance(owner.screen, Play) and owner.screen.game.held == NOTHING_HELD


def test_with_a_b_button_a_long_press_of_a_means_nothing():
    owner = Owner((buttons.UP, buttons.HOLD, buttons.START))
    game = owner.start()
    owner.hold_a(100)
    assert isinstance(owner.screen, Play) and game.held == NOTHING_HELD


def test_undo_in_practice_and_after_its_end():
    owner = Owner()
    game = owner.start(mode="practice")
    owner.drop()
    owner.hold_a(65)
    owner.choose("UNDO")
    assert owner.counted_in().pieces == 0
    while not game.over:
        owner.drop()
    owner.hold_a(30)
    assert not game.over


def test_a_game_its_initials_its_replay_and_practice_from_there():
    owner = Owner()
    owner.start()
    while isinstance(owner.screen, Play) and not owner.screen.game.over:
        owner.drop()
    owner.wait(80)
    owner.tap("DOWN A LEFT DOWN A A A")
    assert scores.table(owner.app.journal, "modern", "marathon")[0].initials == "9AA"
    owner.choose("REPLAY")
    owner.wait(60)
    owner.tap("A")
    assert owner.screen.caption == "DOWN: PRACTISE"
    owner.tap("DOWN")
    assert owner.screen.game.setup.mode == "practice"


def test_every_menu_has_a_way_back_to_the_title():
    waiting, seen = deque([()]), set()
    while waiting:
        path, owner = waiting.popleft(), Owner()
        owner.choose(*path)
        menu = owner.screen
        if isinstance(menu, Menu) and (look := (menu.title, *owner.labels())) not in seen:
            seen.add(look)
            waiting += [(*path, item.label) for item in menu.items if item.choose]
            for _ in range(30):
                if not owner.screen.has_logo:
                    owner.tap("DOWN" if owner.screen.items[owner.screen.cursor].change else "LEFT")
            assert owner.screen.has_logo, path
    assert len(seen) > 15


@pytest.mark.parametrize(
    ("missing", "keys"),
    [
        (FOUR, "< >, DOWN, A, DOWN X2, A 0.5S, A 1S, <"),
        (FIVE, "< >, DOWN, UP, A, A 0.5S, A 1S, <"),
        ((buttons.B,), "< >, DOWN, UP, A, HOLD, START, HOLD+START, LONG HOLD, <"),
    ],
)
def test_the_help_shows_the_controls_that_this_board_has(missing, keys):
    owner = Owner(missing)
    owner.choose("HOW TO PLAY")
    assert ", ".join(key for key, _ in owner.screen.notes if key) == keys
