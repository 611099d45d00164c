"""First clears."""

PUZZLES = b"""
1 lines 1 I
###....###
= hard
"""
