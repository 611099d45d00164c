"""Keeps programs that were written for Pocketmino 1.0 working. The game uses none of this, so a reader can skip it.

released.txt lists the names of 1.0, and old_names.py says where each moved one is now. finder.py applies that table on
a desktop, and forwarders.py on a board. retired/ holds the code that only those old names still use.
"""
