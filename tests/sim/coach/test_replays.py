"""Stepping through a replay, practising from it, and a puzzle's solution."""

import random

import pytest

from core.app import screens
from core.replay.playback import Playback
from core.replay.snapshot import capture
from sim.coach.timeline import Timeline
from sim.files import replay_files
from sim.terminal.shows import ReplayShow
from tests.helpers import FORMAT_1
from tests.sim.desk import Desk

FORMAT_2 = FORMAT_1.with_name("format-2")


def watching(path):
    desk = Desk()
    desk.app.open(screens.replay_viewer, replay_files.load(str(path)), desk.app.show_title)
    return desk


@pytest.mark.parametrize(
    "path", [FORMAT_1 / "modern-versus.pmr", FORMAT_1 / "classic-endless.pmr", FORMAT_2 / "modern-practice.pmr"]
)
def test_any_jump_gives_the_position_that_playing_gives(path):
    replay = replay_files.load(str(path))
    playback, timeline = Playback(replay), Timeline(Playback(replay))
    positions = [capture(playback.game)]
    while not playback.done:
        playback.step()
        positions.append(capture(playback.game))
    for moment in random.Random(1).choices(range(len(positions)), k=40):
        timeline.go_to(moment)
        assert capture(timeline.game) == positions[moment]


def test_a_step_back_plays_no_more_than_a_keyframes_worth(monkeypatch):
    timeline = Timeline(Playback(replay_files.load(str(FORMAT_1 / "modern-marathon.pmr"))))
    timeline.go_to_tick(10**9)
    steps, step = [], Playback.step
    monkeypatch.setattr(Playback, "step", lambda self: steps.append(1) or step(self))
    timeline.previous_piece()
    assert timeline.moment > 1500 and len(steps) <= 300


def test_the_keys_step_by_piece_and_stop_at_both_ends():
    desk = watching(FORMAT_1 / "modern-sprint.pmr")
    seen = []
    for key in ",...,,,,":
        desk.send(key)
        seen.append(desk.game.pieces)
        assert desk.screen.paused and desk.game.piece.in_play
    assert seen == [0, 1, 2, 3, 2, 1, 0, 0]
    desk.send("." * 200)
    assert desk.screen.playback.done


def test_nothing_is_written_across_the_last_position():
    desk = Desk()
    desk.app.play("modern", "endless")
    game = desk.counted_in()
    while not game.over:
        desk.send(" ")
    desk.wait(80)
    desk.send("\r")
    desk.click("REPLAY")
    desk.send("." * 30)
    wells = [line[30:50] for line in desk.text.splitlines()[1:21]]
    assert "GAME OVER" in desk.text and all("▓" in row for row in wells)


def test_after_practising_one_can_go_back_to_the_same_moment_of_an_unspoilt_replay():
    desk = Desk()
    desk.app.play("modern", "zen", None, 3)
    desk.counted_in()
    desk.send("aaaa dddd x z p")
    rows = list(desk.screen.play.game.well.rows)
    desk.click("QUIT", "END THE GAME", "REPLAY")
    desk.send("..")
    viewer, moment = desk.screen, capture(desk.game)
    for way_back in ("t", "p"):
        desk.send("t")
        desk.counted_in()
        desk.send("xxdd zz r")
        desk.counted_in()
        desk.send("d " + way_back)
        if way_back == "p":
            desk.click("BACK TO THE REPLAY")
        assert desk.screen is viewer and capture(desk.game) == moment and not desk.app.journal.keys("game")
    desk.send("...")
    assert desk.game.well.rows == rows


def test_a_seek_in_a_paused_replay_gives_a_still_picture():
    desk = watching(FORMAT_2 / "modern-survival.pmr")
    desk.send("p")
    assert desk.text
    desk.send("d")
    assert desk.text and desk.game.well.garbage_rows
    assert [effects.phase() for effects in desk.session._window._effects] == [()]


def test_a_solution_steps_by_press_and_names_each():
    desk = Desk()
    desk.click("GAMES", "PUZZLES", "T-SPINS", "SOLUTION")
    assert isinstance(desk.screen, ReplayShow)
    pointed = []
    while "▸" in desk.text:
        pointed.append(desk.text.partition("▸ ")[2].split("│")[0].strip())
        presses = desk.game.presses
        desk.send(".")
        assert desk.game.presses == presses + 1 and desk.screen.paused
    assert "DOWN TO THE FLOOR" in pointed and pointed[-1] == "HARD DROP" and desk.game.won
    desk.send(",")
    assert "▸ HARD DROP" in desk.text and not desk.game.over
