"""Importing this makes CircuitPython's table of names grow now, while the heap has room.

The table doubles when it is full, and our whole program takes it just past a step of 7.7 kB in
one piece. Left to itself, that step comes with whichever mode or screen is loaded last.
"""

import sys

for _number in range(200):  # 140 are enough on CircuitPython 9.2
    hasattr(sys, str(_number))
