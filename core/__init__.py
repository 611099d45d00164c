"""Everything that a player experiences. It uses no hardware, clock or float, and no file but its table of words."""

import sys

# On a desktop, this lets programs for Pocketmino 1.0 use their old names. A board has no import hooks.
for _package in ("sim", "pocketmino.sim") if hasattr(sys, "meta_path") else ():
    try:
        __import__(_package + ".compat.finder")
        break
    except ImportError:
        continue  # the program has a `sim` of its own, or core/ has been copied without ours
