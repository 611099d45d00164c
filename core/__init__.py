"""Everything that a player experiences. No hardware, clock, I/O or float."""

import sys

if hasattr(sys, "meta_path"):  # a board has none, and gets its old names from the installer
    import core.old_names.finder  # noqa: F401
