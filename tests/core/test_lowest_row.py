"""Only a row that is lower than any so far refills the count of moves."""

from tests.helpers import game_after

A_ROW_ABOVE_THE_FLOOR = """
    ....@.....
    ...@@@....
    ..........
"""


def test_a_turn_down_to_a_new_row_refills_the_moves_only_once():
    def locked_after(pairs):
        return game_after("cw " + "right left " * pairs, A_ROW_ABOVE_THE_FLOOR, queue="T").pieces

    assert (locked_after(7), locked_after(8)) == (0, 1)


def test_the_lowest_row_rises_with_the_stack():
    game = game_after("right left " * 7, "...@@..... ...@@..... ...#......", queue="O")
    piece, rows = game.piece, game.well.rows
    rows[0], rows[1], game.well.top = 0b0111111111, rows[0], 2
    assert piece.ride(1) and piece.y == 2 and piece.restarts
    assert piece.shift(1) and piece.descend(1) and piece.restarts == 0
