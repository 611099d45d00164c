"""The values that each option can have. A new option goes at the end, with a default in core/saves/options.py."""

from collections import namedtuple

_SWITCH = ("off", "on")
_INSTANT = ("max",)

# An option's `words` name its values from 0 up, and the rest show as numbers. Options are stored in this order.
Option = namedtuple("Option", ("name", "values", "words"))
TABLE = (
    Option("delay", range(1, 21), ()),
    Option("rate", range(9), _INSTANT),
    Option("soft", (5, 10, 20, 40, 0), _INSTANT),
    Option("ghost", range(2), _SWITCH),
    Option("previews", range(6), ()),
    Option("up", range(5), ("up-drops", "up-turns", "up-half-turns", "hold", "off")),
    Option("swap", range(2), _SWITCH),
    Option("sound", range(2), _SWITCH),
    Option("music", range(2), _SWITCH),
    Option("brightness", range(1, 5), ()),
    Option("instant", range(2), _SWITCH),
)
