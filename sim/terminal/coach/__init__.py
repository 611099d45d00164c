"""The terminal's screens and keys for study: replays, the review, drills and the editor."""
