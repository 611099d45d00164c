"""Tucks: a soft drop doesn't lock, so the piece can still slide under a roof."""

PUZZLES = b"""
21 lines 2 OO
##........
....######
....######
= left left down left left hard left left hard

22 lines 1 II
......####
##........
= left down right right right right hard left hard

23 lines 2 JO
##...#####
##.....###
= left down right right hard left left hard

24 lines 2 ZS
####......
###....###
####...###
= right down left hard cw right hard

25 lines 2 OL hold
#####...##
###.....##
= hold right right down left left hard right right hard

26 at-once 4 OOI
###.......
#....####.
#....####.
#########.
#########.
= left down left left hard left hard cw right right right right hard

27 lines 3 LOJ
###....###
###....###
###....###
= ccw right right hard left down right hard cw left hard
"""
