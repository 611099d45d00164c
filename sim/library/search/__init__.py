"""The move generator: finds where a piece can come to rest, and the presses that take it there.

board.py holds sets of positions as integers. flood.py finds all resting places at once, and route.py the moves to one
of them. Neither counts the lock delay's move resets, so where those may run out, counted.py does both jobs, slowly.
steering.py turns moves into presses, and placements.py puts it all together. The strong bot and the solver use flood.py
directly.
"""
