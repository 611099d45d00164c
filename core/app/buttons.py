"""The app's buttons. The first eight are the handheld's; a keyboard has room for the others."""

LEFT, RIGHT, DOWN, UP, A, B, HOLD, START, DROP, TURN, HALF_TURN, CHOOSE, BACK, RESTART, UNDO = range(15)
HANDHELD_NAMES = ("LEFT", "RIGHT", "DOWN", "UP", "A", "B", "HOLD", "START")
