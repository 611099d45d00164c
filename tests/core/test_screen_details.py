"""Small promises of the screens: what is remembered, what is said when, and what a button doesn't do."""

import pytest

from core.app import buttons, screens
from core.app.app import DIM, DIM_TICKS
from core.app.button_map import button_map
from core.app.choices import chosen_settings
from core.controls import CCW, CW
from core.picture.canvas import Canvas
from core.position import put_piece
from tests.helpers import Player


@pytest.mark.parametrize(("swap", "turns"), [(0, [CW, CCW]), (1, [CCW, CW])])
def test_a_and_b_turn_opposite_ways_and_can_be_swapped(swap, turns):
    options = Player().app.options
    options.swap = swap
    assert [button_map(options)[button] for button in (buttons.A, buttons.B)] == turns


def test_a_notice_shows_its_lines_and_leads_to_the_title():
    player = Player()
    player.app.tell("NEWS", ["ONE", "TWO"])
    assert (player.screen.title, [left for left, _ in player.screen.notes]) == ("NEWS", ["ONE", "TWO"])
    player.tap("A")
    assert player.screen.has_logo


@pytest.mark.parametrize(
    ("mode", "has_releases", "undo_depth", "settings"),
    [
        ("sprint", False, 3, {"taps": 1}),
        ("sprint", True, 3, {}),
        ("zen", False, 3, {}),
        ("practice", True, 3, {"undo_depth": 3}),
        ("practice", True, 0, {}),
    ],
)
def test_the_host_adds_only_the_settings_that_a_mode_needs(mode, has_releases, undo_depth, settings):
    player = Player()
    player.host.has_releases, player.host.undo_depth = has_releases, undo_depth
    assert chosen_settings(player.app, mode) == settings


def test_going_back_from_a_rule_set_leaves_the_cursor_on_it():
    player = Player()
    player.choose("GAMES", "CLASSIC")
    player.tap("B")
    assert player.labels()[player.screen.cursor] == "CLASSIC"


def test_a_modes_menu_shows_the_settings_that_were_last_played():
    player = Player()
    player.choose("GAMES", "MODERN", "TRAINING", "CUSTOM")
    player.tap("DOWN RIGHT")
    values = [item.value for item in player.screen.items]
    player.choose("PLAY")
    player.app.open(screens.settings_menu, "modern", "custom", player.screen)
    assert [item.value for item in player.screen.items] == values


def test_pause_offers_undo_once_there_is_a_piece_to_take_back():
    player = Player()
    game = player.start(mode="practice")
    player.tap("START")
    assert "UNDO" not in player.labels()
    player.choose("RESUME")
    player.counted_in()
    player.tap("UP START")
    player.choose("UNDO")
    assert game.pieces == 0 and player.screen.countdown


def test_nothing_is_redrawn_while_nothing_happens():
    player = Player()
    player.start(mode="sprint")
    shown = player.app.screens_shown
    player.wait(5)
    assert player.app.screens_shown == shown
    player.tap("START")
    version = player.screen.version
    player.wait(5)
    assert player.screen.version == version


def test_hold_restarts_only_together_with_start():
    player = Player()
    game = player.start(mode="sprint")
    player.app.press(buttons.HOLD)
    player.tap("CHOOSE")
    assert player.screen.game is game
    player.tap("START")
    assert player.screen.game is not game


def test_dimming_lets_go_of_no_button():
    player = Player()
    player.choose("OPTIONS")
    player.app.press(buttons.HOLD)
    player.wait(DIM_TICKS + 1)
    assert player.app.power == DIM and player.app.held


def test_advice_takes_the_place_of_a_message_at_once():
    player = Player()
    player.start(mode="finesse")
    player.screen.announce("EARLIER", 100)
    player.tap("LEFT RIGHT UP")
    player.wait(1)
    assert player.screen.message == "2 EXTRA KEYS"


@pytest.mark.parametrize(
    ("presses", "lines"),
    [
        ("LEFT LEFT LEFT", ["2 EXTRA KEYS", "TRY FAR LEFT"]),
        ("B B B RIGHT", ["2 EXTRA KEYS", "TRY TAP RIGHT", "THEN TURN RIGHT"]),
        ("RIGHT LEFT", ["2 EXTRA KEYS", "TRY JUST DROP"]),
    ],
)
def test_a_finesse_fault_says_what_it_was_a_line_at_a_time(presses, lines):
    player = Player()
    game = player.start(mode="finesse")
    put_piece(game, game.rules.first_shapes[2], 3, 19)
    player.tap(presses + " UP")
    shown = []
    for _ in range(len(lines) + 1):
        player.wait(1)
        shown.append(player.screen.message)
        player.wait(49)
    assert shown == [*lines, lines[0]] and max(map(Canvas(True, None).text_width, lines)) <= 64


def test_results_dont_warn_while_saving_works():
    player = Player()
    player.start(mode="sprint")
    player.tap("UP START")
    player.choose("QUIT", "END THE GAME")
    assert "AGAIN" in player.labels() and "NOT SAVING" not in dict(player.screen.notes)
