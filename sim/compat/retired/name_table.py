"""Importing this makes CircuitPython's table of names grow at once, while the heap has room."""

import sys

for _number in range(200):
    hasattr(sys, str(_number))
