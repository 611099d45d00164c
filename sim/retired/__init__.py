"""What Pocketmino 1.0 offered and no longer uses. Nothing imports this but core/old_names, on demand.

A class here with a living class's name holds only the members that the living one has lost.
"""
