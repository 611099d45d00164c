"""Combos in a gap four wide. The later ones need hold, and turns at the bottom."""

PUZZLES = b"""
81 combo 1 SJ
....######
...#######
..########
= left left left hard cw left left left left hard

82 combo 2 ZIL
....######
....######
##..######
#...######
= ccw left hard left left left hard left left left hard

83 combo 2 SOT
######....
######....
######....
#########.
= cw right right right right hard right right hard ccw right right right right right hard

84 combo 3 TSIZ
....######
....######
....######
....######
###.######
= ccw left hard left left left hard left left left hard ccw left left left hard

85 combo 4 OJZIL hold
###....###
###....###
###....###
###....###
###....###
###.######
= hold cw left hard hold right hard hard ccw hard right hard

86 combo 3 SJTI
######....
######....
######....
######...#
######..##
= right right right hard cw right right hard ccw right right right right right down cw hard right right right hard

87 combo 4 JOLZI
....######
....######
....######
#...######
#...######
#...######
= cw cw left left hard left left left hard ccw left hard ccw left left down ccw hard left left left hard

88 combo 5 ZLJSIT hold
######....
######....
######....
######....
######....
######...#
######..##
= hold cw right right hard right right right right hard cw right right right down cw hard right right right hard cw right right hard right right right right hard

89 combo 6 ZTJLSOI hold
###....###
###....###
###....###
###....###
###....###
###....###
###...####
###..#####
= hold cw cw hard cw left hard ccw right right down cw hard hold cw right hard left hard hard cw hard
"""
