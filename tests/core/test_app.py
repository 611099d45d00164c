"""The screens, pressed as a person would."""

import pytest

from core.app import buttons
from core.app.app import ASLEEP, AWAKE, DIM
from core.app.screens.demo import Demo
from core.app.screens.play import Play
from core.app.screens.rerun import Rerun
from core.app.screens.title import Title
from core.replay.snapshot import capture
from core.saves import scores
from core.saves.journal import Store
from tests.helpers import GAMES, Player


def table(player, rules="modern", mode="marathon"):
    return [(entry.initials, entry.value) for entry in scores.table(player.app.journal, rules, mode)]


@pytest.mark.parametrize("button", ["START", "A"])
def test_the_title_starts_marathon_and_later_the_last_game_played(button):
    store = Store()
    player = Player(store)
    player.tap(button)
    assert (player.screen.game.setup.mode, player.screen.game.level) == ("marathon", 1)
    player.start("classic", "endless", level=9)
    player.top_out()
    player = Player(store)
    player.tap(button)
    assert (player.screen.game.setup.rules, player.screen.game.level) == ("classic", 9)


@pytest.mark.parametrize(("rules", "mode"), GAMES)
def test_six_buttons_reach_every_game_and_its_pause(rules, mode):
    player = Player()
    player.choose("GAMES", rules.upper())
    if rules == "modern":
        player.choose_mode(mode)
    elif not isinstance(player.screen, Play):
        player.choose("PLAY")
    if mode in ("practice", "custom"):
        player.choose("PLAY")
    assert (player.counted_in().setup.rules, player.screen.game.setup.mode) == (rules, mode)
    player.app.press(buttons.A)
    player.app.press(buttons.B)
    player.wait(20)
    assert player.screen.title == "PAUSED"


def test_the_level_is_chosen_with_the_mode():
    player = Player()
    player.choose("GAMES", "MODERN", "LEVEL")
    player.tap("LEFT LEFT")
    player.choose("FOR SCORE", "MARATHON")
    assert player.screen.game.level == 15


def test_a_group_opens_on_the_mode_played_last_and_leads_back():
    player = Player()
    player.start(mode="dig")
    player.top_out()
    player.app.show_title()
    player.choose("GAMES", "MODERN")
    player.tap("A")
    assert (player.labels(), player.screen.cursor) == (["SPRINT", "DIG"], 1)
    player.tap("B")
    assert player.screen.title == "MODERN" and len(player.labels()) == 6


def test_scores_has_no_page_for_an_empty_table():
    player = Player()
    player.choose("SCORES")
    assert (player.screen.title, player.screen.items[0].value) == ("TOTALS", "1/1")
    player.start(mode="ultra")
    player.top_out()
    player.app.show_title()
    player.choose("SCORES")
    assert (player.screen.title, player.screen.items[0].value) == ("ULTRA", "1/2")


def test_presses_wait_for_the_countdown_but_a_held_direction_counts():
    player = Player()
    player.tap("A UP")
    player.app.press(buttons.LEFT)
    game = player.counted_in()
    assert (game.pieces, game.ticks, game.controls.held) == (0, 0, 1)


def test_pause_stops_the_clock_lets_go_of_keys_and_counts_back_in():
    player = Player()
    game = player.start(mode="sprint")
    player.app.press(buttons.LEFT)
    player.wait(5)
    player.tap("START")
    player.wait(500)
    player.tap("START")
    assert player.screen.countdown == 3
    assert (game.ticks, game.controls.held) == (5, 0)


@pytest.mark.parametrize("choice", ["RESTART", "QUIT"])
def test_restart_and_quit_ask_first(choice):
    player = Player()
    game = player.start()
    player.tap("START")
    player.choose(choice)
    player.tap("A")
    player.choose("RESUME")
    assert player.screen.game is game


def test_a_restarted_or_ended_game_keeps_its_score():
    player = Player()
    first = player.start(mode="zen")
    player.tap("UP UP START")
    player.choose("RESTART", "YES, RESTART")
    second = player.counted_in()
    player.tap("UP START")
    player.choose("QUIT", "END THE GAME")
    assert [value for _, value in table(player, mode="zen")] == [first.score, second.score]


@pytest.mark.parametrize(("rules", "mode"), GAMES)
def test_after_a_power_off_the_game_goes_on_exactly(rules, mode):
    store = Store()
    before = Player(store)
    before.start(rules, mode)
    before.play_well({"finesse": 0, "combo": 0}.get(mode, 12))
    before.tap("UP")
    before.tap("START")
    after = Player(store)
    assert after.labels()[0] == "CONTINUE"
    games = []
    for player in (after, before):
        player.tap("START")
        games.append(player.counted_in())
        player.tap("UP LEFT A")
        player.wait(400)
    assert capture(games[0]) == capture(games[1])


def test_a_finished_game_is_no_longer_offered():
    store = Store()
    player = Player(store)
    player.start()
    player.tap("START START")
    player.top_out()
    assert "CONTINUE" not in Player(store).labels()


def test_the_score_is_saved_before_the_initials_are_asked_for():
    store = Store()
    player = Player(store)
    game = player.start()
    while not game.over:
        player.tap("UP")
    player.wait(1)
    assert table(Player(store)) == [("AAA", game.score)]
    player.top_out()
    player.tap("UP A UP UP A DOWN A")
    assert table(Player(store)) == [("BC-", game.score)]
    assert dict(player.screen.notes).keys() >= {"SCORE", "TIME", "LINES", "PIECES/S", "FOURS", "SPINS", "BEST COMBO"}
    player.tap("A")
    assert player.screen.game.setup.seed != game.setup.seed


def test_a_table_keeps_the_five_best_and_the_totals_count_all():
    player, games = Player(), []
    for pieces in (5, 30, 10, 0, 25, 15, 20):
        games.append(player.start())
        player.play_well(pieces)
        player.top_out()
    assert [value for _, value in table(player)] == sorted((game.score for game in games), reverse=True)[:5]
    assert scores.totals(player.app.journal)[:2] == [7, sum(game.pieces for game in games)]
    player.app.show_title()
    player.choose("SCORES")
    assert player.screen.notes[0] == ("1 AAA", str(table(player)[0][1]))
    player.tap("B")
    player.choose("OPTIONS", "ERASE SCORES", "NO")
    assert table(player)
    player.choose("ERASE SCORES", "YES, ERASE")
    assert not table(player)


def test_a_race_ranks_only_if_it_is_finished():
    player = Player()
    player.start(mode="sprint")
    player.top_out()
    assert table(player, mode="sprint") == [] and "FAULTS" in dict(player.screen.notes)
    game = player.start(mode="sprint")
    player.play_well(200)
    assert table(player, mode="sprint") == [("AAA", game.ticks)]


def test_options_act_and_last():
    store = Store()
    Player(store).choose("OPTIONS", "REPEAT DELAY", "SOFT DROP", "UP KEY", "SWAP TURNS", "DONE")
    player = Player(store)
    game = player.start()
    assert game.setup.handling == (11, 2, 40)
    player.tap("UP")
    assert (game.pieces, game.piece.shape.state) == (0, 1)
    player.tap("A")
    assert game.piece.shape.state == 0


def test_a_clear_is_named_and_then_its_combo():
    player = Player()
    game = player.start()
    game.streak = 2
    game.well.rows[0] = game.well.full_row & ~(game.piece.shape.rows[0] << game.piece.x)
    game.well.rows[1] = 1
    game.piece.y = game.piece.ghost_y = 0
    player.tap("UP")
    messages = []
    for _ in range(120):
        player.wait(1)
        messages.append(player.screen.message)
    assert list(dict.fromkeys(messages)) == ["SINGLE", "COMBO 2", ""]


@pytest.mark.parametrize(("sound", "music"), [(0, 0), (0, 1), (1, 0)])
def test_sound_and_music_have_their_own_switches(sound, music):
    player = Player()
    player.app.options.sound, player.app.options.music = sound, music
    player.start(mode="zen")
    player.tap("LEFT")
    tones = []
    for _ in range(128 * 12 if music else 20):
        player.wait(1)
        tones.append(player.screen.tone)
    assert (len(set(tones)) > 8, any(tones)) == (bool(music), bool(sound or music))


def test_left_alone_it_shows_the_bot_then_dims_then_sleeps():
    player = Player()
    player.wait(20 * 60)
    demo = player.screen
    assert isinstance(demo, Demo)
    player.wait(45 * 60 + 1)
    assert demo.game.lines > 10 and isinstance(player.screen, Title) and player.app.power == DIM
    player.wait(30 * 60)
    assert player.app.power == ASLEEP
    player.tap("A")
    assert isinstance(player.screen, Title) and player.app.power == AWAKE


def test_any_button_leaves_the_demonstration_and_does_nothing_else():
    player = Player()
    player.wait(21 * 60)
    player.tap("START")
    assert isinstance(player.screen, Title) and scores.totals(player.app.journal)[0] == 0


def test_pause_sleeps_but_play_doesnt():
    player = Player()
    player.start(mode="zen")
    player.wait(70 * 60)
    assert player.app.power == AWAKE
    player.tap("START")
    player.wait(60 * 60)
    player.tap("A")
    assert player.screen.title == "PAUSED"


def test_the_results_replay_the_game():
    player = Player()
    game = player.start()
    player.play_well(10)
    player.top_out()
    player.tap("START")
    player.choose("REPLAY")
    rerun = player.screen
    while isinstance(player.screen, Rerun):
        player.wait(1)
    assert capture(rerun.game) == capture(game) and player.screen.title == "GAME OVER"


def test_a_game_that_outgrew_its_replay_says_so():
    player = Player(replay_bytes=10)
    player.start()
    player.top_out()
    player.tap("START")
    assert "REPLAY TOO LONG" in player.labels() and player.host.replays == [None]
