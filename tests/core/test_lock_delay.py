"""The corners of the lock delay, as pictures."""

from tests.helpers import drawn, game_after

TRIPLE_SLOT = """
    ##@.......
    #@@@......
    #.########
    #..#######
    #.########
"""


def test_a_kick_to_a_new_lowest_row_refills_the_count_of_moves():
    game = game_after("right left " * 7 + "cw ccw cw", TRIPLE_SLOT, queue="T")
    assert game.pieces == 0 and drawn(game)[-3:] == ["#@########", "#@@#######", "#@########"]


def test_moves_in_the_air_cost_none_of_the_fifteen():
    game = game_after("right left " * 10 + "soft " * 25 + "right left " * 7, queue="T")
    assert game.pieces == 0 and game.piece.y == 0
