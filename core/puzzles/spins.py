"""T-spins: first turning into a slot, and then building one."""

PUZZLES = b"""
41 t-spin 2 T
######....
#####...##
######.###
= cw right right down cw hard

42 t-spin 2 T
...#######
#...######
##.#######
= ccw left left down ccw hard

43 t-spin 1 T
####......
###...##..
####.#####
= cw down cw hard

44 t-spin 2 T
#######..#
######...#
#######.##
= cw right right right down cw hard

45 t-spin 2 OT
####...###
#####.####
= left hard cw right down cw hard

46 t-spin 2 ZT
###.....##
####.#####
= right right hard ccw down ccw hard

47 t-spin 2 TS hold
##.....###
#####.####
= hold left hard cw right down cw hard

48 t-spin 2 LLT
####......
###.......
####.#####
= cw right right hard cw right right right right hard cw down cw hard
"""
