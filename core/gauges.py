"""The ids of the gauges: the figures that a mode shows or is ranked by. `core.words` has their names."""

SCORE = "SCORE"
LEVEL = "LEVEL"
SPEED = "SPEED"  # what some rule sets call their level
TO_LEVEL = "TO_LEVEL"  # the points still needed for the next level
LINES = "LINES"
TIME = "TIME"  # in ticks
LEFT = "LEFT"  # the lines still to clear, or a puzzle's pieces still to play
FAULTS = "FAULTS"
SENT = "SENT"
GRADE = "GRADE"
COMBO = "COMBO"
PIECES = "PIECES"
