"""Everything that a player experiences. No hardware, clock, I/O or float."""
