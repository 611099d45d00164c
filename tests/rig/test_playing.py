"""The installed game, played on real CircuitPython."""

import pytest

from core.picture.canvas import Canvas
from core.picture.painter import Painter
from core.replay.decoding import from_line
from core.replay.playback import Playback
from core.saves import scores
from core.saves.journal import Journal
from tests.helpers import Player, game_after
from tests.rig.handheld import (
    at_title,
    choose,
    expect_no_crash,
    kept_game,
    saves_in,
    start_game,
    wait_for,
    with_game,
)

pytestmark = pytest.mark.rig


def paused_game(pico):
    choose(pico)
    return Playback(kept_game(pico.flash())).game


def picture(player):
    canvas = Canvas(True, lambda *_: None)
    Painter(player.app, canvas).paint_all()
    return canvas.memory[1:]


def test_from_the_title_to_game_over_and_again(flash):
    with at_title(flash) as pico:
        assert pico.oled.on and pico.oled.ram == picture(Player())
        start_game(pico)
        for button in "left a hold up right right b up down".split():
            pico.tap(button)
        for _ in range(25):
            if "pocketmino:" not in pico.serial:
                pico.tap("up", 40, 160)
        playback = Playback(from_line(wait_for(pico, r"(pocketmino:\S+)\r")[1]))
        playback.finish()
        game = playback.game
        journal = Journal(saves_in(pico.flash()), print)
        (best,) = scores.table(journal, "modern", "marathon")
        assert game.over and (best.value, best.ticks) == (game.score, game.ticks)
        assert scores.totals(journal)[:2] == [1, game.pieces]

        pico.run(1800)
        choose(pico, "up")
        choose(pico)
        assert scores.table(Journal(saves_in(pico.flash()), print), "modern", "marathon")[0].initials == "BAA"
        start_game(pico)
        pico.tap("up")
        again = paused_game(pico)
        assert again.pieces == 1 and again.setup.seed != game.setup.seed


def test_after_a_power_off_continue_deals_the_same_pieces(flash):
    with at_title(flash) as pico:
        start_game(pico)
        pico.tap("up")
        expected = paused_game(pico)
        switched_off = pico.flash()
    with at_title(switched_off) as pico:
        start_game(pico)
        for _ in range(8):
            pico.tap("up")
            expected.hard_drop()
        game = paused_game(pico)
    assert (game.pieces, game.queue, game.well.rows) == (9, expected.queue, expected.well.rows)


def test_a_bouncing_switch_is_one_press(flash):
    game = game_after(queue="T")
    with at_title(with_game(flash, game)) as pico:
        start_game(pico)
        for edges in ((pico.press, pico.release, pico.press), (pico.release, pico.press, pico.release)):
            for edge in edges:
                edge("left")
                pico.run(1.6)
            pico.run(60)
        assert paused_game(pico).piece.x == game.piece.x - 1


def test_the_tune_plays_and_a_pause_is_silent(flash):
    with at_title(flash) as pico:
        start_game(pico)
        heard = set()
        for _ in range(20):
            pico.run(100)
            heard.add(round(pico.buzzer_hertz()))
        choose(pico)
        assert len(heard) > 4 and not pico.buzzer_hertz()


def test_time_is_kept_across_the_clocks_wrap(flash):
    ticks = []
    for end in (8_000, 68_000):
        with at_title(with_game(flash, game_after(mode="zen"))) as pico:
            start_game(pico)
            pico.run(end - pico.now)
            ticks.append(paused_game(pico).ticks)
    assert abs(ticks[1] - ticks[0] - 3600) <= 1


def test_left_alone_the_bot_plays_and_then_it_sleeps(flash):
    with at_title(flash) as pico:
        title = bytes(pico.oled.ram)
        pico.run(24_000)
        assert pico.oled.ram != title
        pico.tap("left", 50, 600)
        assert pico.oled.ram == title

        pico.tap("down")
        choose(pico, "a")
        menu, bright = bytes(pico.oled.ram), pico.oled.contrast
        pico.run(31_000)
        assert pico.oled.on and pico.oled.contrast < bright
        pico.run(30_000)
        assert not pico.oled.on
        pico.tap("a", 100, 400)
        assert pico.oled.on and pico.oled.ram == menu
        expect_no_crash(pico)
