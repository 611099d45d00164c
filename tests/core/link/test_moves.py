"""A game's inputs as they are sent and played, and the offers before a match."""

import pytest

from core import controls, link
from core.catalog import Setup
from core.link.moves import LocalGame, RemoteGame
from core.link.offer import Offer, send_offer, setup_of, take_offer
from core.modes.match import WIN, new_side, pair
from core.recorder import RELEASE

HALF_A_MINUTE = 30 * 60


class Stream(list):
    """A connection that gives back what is put on it."""

    state, paused = link.JOINED, False
    unread = property(len)
    put = list.append

    def take(self):
        return self.pop(0)

    def is_crowded(self):
        return False


def sides(*arriving):
    """Our game, the rival's, and the stream from which the rival's is played."""
    stream = Stream(arriving)
    own = LocalGame(new_side(Setup(mode="match")), bytearray(100), Stream())
    rival = RemoteGame(new_side(Setup(mode="match")), bytearray(100), stream, own.game)
    pair(own, rival)
    return own.game, rival, stream


def follows_until_foul(rival, stream):
    for count in range(1, HALF_A_MINUTE + 10):
        rival.follow()
        if stream.state == link.FOUL:
            return count
    return None


def test_a_held_key_is_sent_as_its_press_its_ticks_and_its_release():
    stream = Stream()
    own = LocalGame(new_side(Setup(mode="match")), bytearray(100), stream)
    own.release(controls.RIGHT)  # which isn't down
    own.press(controls.RIGHT)
    own.game.tick()
    own.game.tick()
    own.release(controls.RIGHT)
    assert stream == [controls.RIGHT, link.TICK, link.TICK, RELEASE + controls.RIGHT] and not own.game.controls.held


@pytest.mark.parametrize(("waiting", "played"), [(6, 1), (7, 2)])
def test_the_rivals_game_hurries_only_when_it_is_behind(waiting, played):
    _, rival, _ = sides(*[link.TICK] * waiting)
    rival.follow()
    assert rival.game.ticks == played


@pytest.mark.parametrize("first", [controls.HARD, 127], ids=["lock", "foul"])
def test_a_lock_or_a_foul_ends_a_ticks_work(first):
    _, rival, stream = sides(first, controls.LEFT)
    rival.follow()
    assert stream == [controls.LEFT]


def test_a_rival_has_half_a_minute_to_take_each_batch_of_garbage():
    own, rival, stream = sides()
    assert follows_until_foul(rival, stream) is None
    own.mode.sent = 1
    for _ in range(100):
        rival.follow()
    stream.put(link.FIRST_SIGNAL + WIN + 1)
    rival.follow()
    own.mode.sent = 2
    assert follows_until_foul(rival, stream) == HALF_A_MINUTE + 1


@pytest.mark.parametrize(("state", "paused"), [(link.RIVAL_PAUSED, False), (link.JOINED, True)])
def test_time_in_a_pause_doesnt_count_against_the_rival(state, paused):
    own, rival, stream = sides()
    own.mode.sent, stream.state, stream.paused = 1, state, paused
    assert follows_until_foul(rival, stream) is None
    stream.state, stream.paused = link.JOINED, False
    assert follows_until_foul(rival, stream) == HALF_A_MINUTE + 1


@pytest.mark.parametrize(("ahead", "state"), [(HALF_A_MINUTE, link.JOINED), (HALF_A_MINUTE + 1, link.FOUL)])
def test_the_clocks_may_differ_by_half_a_minute(ahead, state):
    own, rival, stream = sides()
    own.ticks = ahead
    rival.follow()
    assert stream.state == state


def test_an_offer_arrives_as_it_was_sent():
    stream = Stream()
    sent = send_offer(stream, 2**30 - 1, (100, 2, 0), 1)
    assert sent == take_offer(stream) == Offer(2**28 - 1, (100, 2, 0), 1)
    send_offer(stream, 1, (101, 2, 0), 1)
    assert (take_offer(stream), stream.state) == (None, link.FOUL)


@pytest.mark.parametrize(("ours", "theirs"), [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_clears_are_fast_only_if_both_ask_for_it(ours, theirs):
    setup = setup_of(Offer(1, (10, 2, 20), ours), Offer(2, (10, 2, 20), theirs))
    assert (new_side(setup).clear_ticks == 0) == (ours == theirs == 1)
