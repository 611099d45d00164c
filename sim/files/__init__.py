"""What the desktop reads and writes: saves, replays, scenarios and pictures."""
