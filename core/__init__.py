"""Everything that a player experiences. No hardware, clock or float, and no file but its own words."""

import sys

if hasattr(sys, "meta_path"):  # a board has none, and gets its old names from the installer
    import core.old_names.finder  # noqa: F401
