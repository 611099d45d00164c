"""The settings that a game's setup may have, with their limits. docs/rules.md explains each."""

from __future__ import annotations

from collections import namedtuple

# A setting with no `modes` applies to every mode. `steps` are the values that a menu offers.
Setting = namedtuple("Setting", ("name", "modes", "lowest", "highest", "steps"))
SETTINGS = (
    Setting("instant_clears", (), 0, 1, ()),
    Setting("separate_bag", (), 0, 1, ()),
    Setting("taps", ("sprint", "finesse"), 0, 1, ()),
    Setting("lines", ("custom",), 0, 999, (0, 10, 20, 40, 100, 150, 300)),
    Setting("seconds", ("custom",), 0, 3600, (0, 30, 60, 120, 180, 300, 600)),
    Setting("gravity", ("practice", "custom"), 0, 20, range(21)),
    Setting("garbage", ("custom",), 0, 15, range(16)),
    Setting("rise", ("custom",), 0, 60, (0, 1, 2, 3, 4, 6, 10, 20)),
    Setting("invisible", ("custom",), 0, 1, range(2)),
    Setting("width", ("practice",), 4, 10, ()),
    Setting("undo_depth", ("practice",), 0, 100, ()),
    Setting("hole", ("practice",), 0, 15, ()),
    Setting("goal", ("puzzle",), 0, 4, ()),
    Setting("count", ("puzzle",), 0, 99, ()),
    Setting("pieces", ("puzzle",), 1, 99, ()),
    Setting("hold", ("puzzle",), 0, 1, ()),
)


def of_mode(mode: str) -> list[Setting]:
    return [setting for setting in SETTINGS if not setting.modes or mode in setting.modes]


def check(mode: str, given: dict[str, int]) -> None:
    known = {setting.name: setting for setting in of_mode(mode)}
    for name, value in given.items():
        if name not in known:
            raise ValueError(f"{mode} has no setting {name!r}; it has {', '.join(sorted(known))}")
        lowest, highest = known[name].lowest, known[name].highest
        if not isinstance(value, int) or not lowest <= value <= highest:
            raise ValueError(f"the setting {name} is a whole number from {lowest} to {highest}")
