"""Which sound is heard."""

from itertools import groupby
from types import SimpleNamespace

from core.app.jukebox import Jukebox
from core.game import CLEARED, LOCKED, SHIFTED, TURNED
from tests.helpers import game_after


def heard(events, ticks=30, music=False, over=False):
    """The pitch in each tick, where `events` gives those of some ticks."""
    game, jukebox, pitches = game_after(), Jukebox(SimpleNamespace(sound=True, music=music)), []
    game.over = over
    for game.ticks in range(ticks):
        game.events = events.get(game.ticks, 0)
        pitches.append(jukebox.tick(game))
        assert not game.events
    return pitches


def runs(pitches):
    return [(pitch, len(list(ticks))) for pitch, ticks in groupby(pitches)]


def test_an_effect_plays_its_notes_once():
    assert runs(heard({0: CLEARED})) == [(784, 3), (1047, 3), (1319, 3), (0, 21)]


def test_of_one_ticks_events_the_greatest_is_heard():
    assert heard({0: SHIFTED | LOCKED | CLEARED}) == heard({0: CLEARED})


def test_a_lesser_effect_doesnt_cut_a_greater_one_short():
    assert heard({0: CLEARED, 2: SHIFTED, 5: TURNED}) == heard({0: CLEARED})


def test_an_equal_or_greater_effect_takes_over():
    clear = heard({0: CLEARED})
    assert heard({0: LOCKED, 1: CLEARED})[1:] == clear[:-1]
    assert heard({0: CLEARED, 4: CLEARED})[4:] == clear[:-4]


def test_once_an_effect_is_over_a_lesser_one_is_heard_again():
    assert heard({0: CLEARED, 20: SHIFTED})[20:] == heard({0: SHIFTED}, 10) != [0] * 10


def test_the_tune_has_a_gap_before_each_new_note_and_none_in_a_held_one():
    first_bar = [(587, 9), (0, 15), (587, 9), (0, 3), (698, 9), (0, 3), (880, 21), (0, 3), (784, 9), (0, 3)]
    assert runs(heard({}, 84, music=True)) == first_bar


def test_the_tune_stops_when_the_game_is_over():
    assert not any(heard({}, music=True, over=True))
