"""First clears: moving, turning, thinking a piece ahead, and hold."""

PUZZLES = b"""
1 lines 1 I
###....###
= hard

2 lines 2 O
#######..#
#######..#
= right right right hard

3 lines 2 S
######..##
#######.##
= cw right right hard

4 lines 2 T
###...####
####.#####
= cw cw hard

5 at-once 3 L
##..######
###.######
###.######
= ccw left hard

6 at-once 4 I
.#########
.#########
.#########
.#########
= ccw left left left left hard

7 lines 3 ZJ
####..####
####.#####
#.########
= cw hard cw left left left hard

8 at-once 4 JI
###...###.
#####.###.
#########.
#########.
= cw cw hard cw right right right right hard

9 at-once 4 IO hold
#..######.
#..######.
#########.
#########.
= hold left left left hard cw right right right right hard
"""
