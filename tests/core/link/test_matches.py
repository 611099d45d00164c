"""Whole matches between two apps, on a model cable."""

import random

import pytest

from core import link
from core.app import screens
from core.controls import UNDO
from core.link.connection import Connection
from core.modes.match import WIN
from core.replay.playback import Playback
from core.replay.snapshot import capture
from core.words import explain
from tests.core.link.test_connection import framed
from tests.core.link.wires import Cable, End, Pair
from tests.helpers import Player


def expect_agreement(pair, plays):
    titles = pair.results()
    assert titles in (["YOU WIN", "YOU LOSE"], ["YOU LOSE", "YOU WIN"], ["A DRAW", "A DRAW"])
    for play, other in (plays, plays[::-1]):
        assert capture(play.rival.game) == capture(other.game)
    one, other = pair.connections
    assert (one.wins, one.losses) == (other.losses, other.wins)
    return titles


def drop_until_out(pair, *sides):
    while not any(pair.screens[side].game.over for side in sides):
        for side in sides:
            pair.players[side].tap("UP")
        pair.wait(1)


@pytest.mark.parametrize("seed", range(6))
def test_with_a_byte_in_a_hundred_damaged_all_garbage_arrives_once_and_both_agree(seed):
    pair = Pair(Cable(0.01, seed=seed), replay_bytes=100_000)
    plays = pair.playing()
    pair.hand_to_bots(3, 4)
    pair.until(lambda: min(play.game.mode.sent for play in plays) >= 4 or plays[0].game.over)
    pair.hand_to_bots(None, None)
    pair.wait(60)
    if not plays[0].game.over:
        assert [play.game.mode.taken for play in plays] == [play.game.mode.sent for play in plays[::-1]]
        drop_until_out(pair, seed % 2)
    expect_agreement(pair, plays)
    for player, play in zip(pair.players, plays, strict=True):
        playback = Playback(player.host.replays[0])
        playback.finish()
        assert capture(playback.game) == capture(play.game)
        assert capture(playback.game.mode.rival) == capture(play.rival.game)


def test_both_agree_however_close_the_two_top_outs_are():
    seen = set()
    for lead in range(-30, 31, 3):
        pair = Pair(Cable(0.01, 2, seed=lead + 50))
        plays = pair.playing()
        for side in (0, 1) if lead > 0 else (1, 0):
            while not plays[side].game.over:
                pair.players[side].tap("UP")
            pair.wait(abs(lead))
        seen.add(expect_agreement(pair, plays)[0])
    assert seen == {"YOU WIN", "YOU LOSE", "A DRAW"}


def test_both_get_the_same_pieces_and_keep_their_own_handling():
    pair = Pair()
    first = pair.playing()
    pair.players[0].app.options.delay = 5
    pair.players[0].app.options.instant = 1
    drop_until_out(pair, 0)
    assert expect_agreement(pair, first) == ["YOU LOSE", "YOU WIN"]
    pair.players[1].choose("AGAIN")
    pair.wait(30)
    assert pair.screens[0].about == "YOUR RIVAL IS READY" and pair.players[1].labels()[0] == "WAITING..."
    pair.players[0].tap("START")
    one, other = pair.playing()
    assert one.game.queue == other.game.queue and one.game.setup.seed != first[0].game.setup.seed
    assert [game.controls.delay for game in (one.game, one.rival.game, other.game, other.rival.game)] == [5, 10, 10, 5]
    assert one.game.clear_ticks == other.game.clear_ticks > 0
    assert (one.caption, other.caption) == ("WINS 0-1", "WINS 1-0")


def test_a_pause_on_one_pauses_both_and_only_that_one_resumes():
    pair = Pair(Cable(0.01))
    plays = pair.playing()
    pair.players[0].tap("START")
    pair.wait(15)
    ticks = [play.game.ticks for play in plays]
    assert pair.screens[1].about == "YOUR RIVAL HAS PAUSED"
    pair.players[1].tap("DOWN A")  # meant for the piece
    pair.wait(100)
    pair.players[1].tap("START")
    pair.wait(100)
    assert [play.game.ticks for play in plays] == ticks
    pair.players[0].tap("START")
    assert pair.playing() == plays


@pytest.mark.parametrize("carries", [[False, False], [True, False]], ids=["pulled", "one wire"])
def test_a_pulled_cable_pauses_both_and_plugging_it_in_goes_on(carries):
    pair = Pair(Cable(0.01))
    plays = pair.playing()
    pair.hand_to_bots(2, 3)
    pair.wait(600)
    pair.cable.carries = carries
    pair.wait(80)
    ticks = [play.game.ticks for play in plays]
    pair.wait(600)
    assert [screen.about for screen in pair.screens] == [explain(link.LOST)] * 2
    assert [play.game.ticks for play in plays] == ticks
    pair.cable.carries = [True, True]
    assert pair.playing() == plays
    pair.hand_to_bots(None, None)
    drop_until_out(pair, 0)
    expect_agreement(pair, plays)


def test_a_cable_pulled_at_the_end_only_delays_the_result():
    pair = Pair()
    plays = pair.playing()
    pair.cable.carries = [False, False]
    drop_until_out(pair, 0)
    pair.wait(300)
    pair.cable.carries = [True, True]
    assert expect_agreement(pair, plays) == ["YOU LOSE", "YOU WIN"]


def test_a_match_goes_on_when_its_replay_has_outgrown_the_buffer():
    pair = Pair(Cable(0.01), replay_bytes=100)
    plays = pair.playing()
    pair.hand_to_bots(3, 4)
    pair.until(lambda: plays[0].recorder.outgrown() and plays[0].game.mode.sent)
    pair.hand_to_bots(None, None)
    drop_until_out(pair, 0)
    expect_agreement(pair, plays)
    assert "REPLAY TOO LONG" in pair.players[0].labels()


def test_the_connection_stays_up_while_one_watches_the_replay():
    pair = Pair()
    pair.playing()
    pair.wait(300)
    drop_until_out(pair, 0)
    pair.results()
    pair.players[0].choose("REPLAY")
    pair.players[1].choose("AGAIN")
    pair.wait(200)
    assert pair.screens[0].game.ticks == pair.screens[0].game.mode.rival.ticks == 200
    assert pair.connections[1].state == link.JOINED
    pair.players[0].tap("UP")
    pair.players[0].choose("AGAIN")
    pair.playing()


def test_a_rival_who_quits_leaves_no_result_but_a_replay():
    pair = Pair()
    pair.playing()
    for player in pair.players:
        player.tap("UP")
    pair.players[0].tap("START")
    pair.players[0].choose("QUIT")
    pair.cable.ends[0].write(link.BEACON)
    pair.wait(10)
    assert (pair.screens[1].title, pair.screens[1].about) == ("NO RESULT", "YOUR RIVAL HAS LEFT")
    assert pair.players[1].labels() == ["REPLAY", "TITLE"]
    assert [len(player.host.replays) for player in pair.players] == [1, 1]


def test_a_flood_of_presses_loses_nothing_that_was_played():
    pair = Pair()
    plays = pair.playing()
    pair.players[0].tap("LEFT A RIGHT " * 400)
    pair.wait(200)
    drop_until_out(pair, 0)
    expect_agreement(pair, plays)


def alone():
    player, end = Player(), End(1000)
    player.app.open(screens.link_lobby, connection := Connection(end, 0, 100), None, True)
    return player, end, connection


def test_another_version_is_named():
    player, end, _ = alone()
    end.deliver(framed([link.VERSION + 1, 9, 9]))
    player.wait(10)
    assert "VERSIONS DIFFER" in player.screen.about and end.sent[1] == link.VERSION


@pytest.mark.parametrize("signal", [WIN, WIN + 1, UNDO, 100, link.OFFER - link.FIRST_SIGNAL])
def test_a_rival_cant_claim_a_win_or_garbage_or_an_undo(signal):
    pair = Pair()
    plays = pair.playing()
    pair.connections[0].put(link.FIRST_SIGNAL + signal)
    pair.wait(20)
    assert pair.screens[1].about == explain(link.FOUL) and not plays[1].rival.game.over


def test_a_rival_cant_stop_its_clock():
    pair = Pair()
    plays = pair.playing()
    plays[0].game.tick = lambda: None
    pair.until(lambda: pair.connections[1].state == link.FOUL, 1900)


def test_a_rival_cant_refuse_garbage():
    pair = Pair()
    plays = pair.playing()
    plays[0].recorder.signal = lambda _: None
    pair.hand_to_bots(6, 6)
    pair.until(lambda: plays[1].game.mode.sent)
    pair.until(lambda: pair.connections[1].state == link.FOUL, 1900)


def test_a_rival_cant_hold_back_the_result():
    pair = Pair()
    plays = pair.playing()
    plays[0].tick = plays[0].connection.tick
    drop_until_out(pair, 1)
    pair.until(lambda: pair.connections[1].state == link.FOUL, 1900)


def fuzz(seed, ticks):
    """Sound frames with hostile contents. Returns the most ticks that the rival's game made in one of ours."""
    chance = random.Random(seed)
    player, end, connection = alone()
    stream = [link.OFFER, *(chance.randrange(101) for _ in range(8))]
    alphabet = chance.choice([range(12), [*range(12), *[link.TICK] * 30, 17], range(128), [link.TICK]])
    stream += chance.choices(alphabet, k=20_000)
    place = fastest = 0
    for _ in range(ticks):
        place += (connection._received - place) % 128
        body = [1, 9, 0, 1, 0, 0, place % 128, (connection._acknowledged + chance.randrange(9)) % 128]
        body += stream[place : place + chance.randrange(120)]
        if chance.random() < 0.1:
            body[chance.randrange(5, len(body))] = chance.randrange(128)
        if chance.random() < 0.05:
            body = body[: chance.randrange(9)]
        end.deliver(framed(body) + chance.randbytes(chance.randrange(4)))
        rival = getattr(player.screen, "rival", None)
        before = rival.game.ticks if rival else 0
        player.tap(chance.choice(["", "", "LEFT", "A", "RIGHT", "DOWN"]) * bool(rival))
        player.wait(1)
        fastest = max(fastest, rival.game.ticks - before if rival else 0)
        assert 0 <= connection.unread <= 128 and 0 <= connection._unacknowledged <= 256
    for replay in player.host.replays:
        Playback(replay).finish()
    return fastest


def test_a_hostile_rival_crashes_nothing_and_runs_at_twice_our_speed_at_most():
    assert max(fuzz(seed, 300) for seed in range(60)) == 2
