"""Kicks: none of these can be solved with turns that stay in place."""

PUZZLES = b"""
61 lines 2 J
####.#####
####...###
= cw down ccw hard

62 lines 2 L
#####.####
###...####
= ccw right down cw hard

63 lines 2 S
####..####
###..#####
= cw left down cw hard

64 lines 2 Z
#####..###
######..##
= right down ccw right ccw hard

65 t-spin 3 T
####......
###.......
###.######
###..#####
###.######
= right down left cw hard

66 t-spin 3 T
.....#####
......####
#####.####
####..####
#####.####
= left down right ccw hard

67 lines 3 S
####......
###.......
###.######
###..#####
####.#####
= right down left cw hard

68 lines 3 Z
......####
.......###
######.###
#####..###
#####.####
= down right ccw hard

69 t-spin 3 JT
###.......
###.######
###..#####
###.######
= left left hard right down left cw hard

70 t-spin 3 TL hold
.......###
######.###
#####..###
######.###
= hold right right right hard down right ccw hard
"""
