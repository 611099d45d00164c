"""What Pocketmino 1.0 offered and no longer uses. Nothing imports this but sim/compat/old_names.py, on demand.

A class here with a living class's name holds only the members that the living one has lost.
"""
