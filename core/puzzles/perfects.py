"""Perfect clears. The last two need all that the other packs teach."""

PUZZLES = b"""
101 perfect 0 II
######....
######....
= right right right hard right right right hard

102 perfect 0 JJ
####....##
####....##
= right hard cw cw right right hard

103 perfect 0 JTT
###....###
###....###
###....###
= hard ccw right right hard cw cw hard

104 perfect 0 ILOT
###.....##
###....###
###...####
###....###
= hard hard left hard cw cw right right hard

105 perfect 0 JOIT hold
#####.....
######....
#######...
######....
= right right right right hard hold right right right hard hold right right right right hard cw cw right right hard

106 perfect 0 OLIJO hold
= left left left left hard right right hard hold left hard right right right right hard hard

107 perfect 0 JIL
####......
####......
= right hard right right hard ccw right right right right right down cw hard

108 perfect 0 STIL hold
#####.....
####......
#####.....
= cw down cw hard hold cw right right right down ccw hard hold right right right right down left hard ccw right right right right right hard
"""
