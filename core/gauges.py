"""The ids of the figures that a mode can show or be ranked by. `core.words` has their names."""

SCORE = "SCORE"
LEVEL = "LEVEL"
SPEED = "SPEED"  # what some rule sets call their level
TO_LEVEL = "TO_LEVEL"  # the points still needed for the next
LINES = "LINES"
TIME = "TIME"  # in ticks
LEFT = "LEFT"  # lines, or a puzzle's pieces
FAULTS = "FAULTS"
SENT = "SENT"
GRADE = "GRADE"
COMBO = "COMBO"
PIECES = "PIECES"
