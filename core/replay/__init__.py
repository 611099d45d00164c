"""Replays and snapshots: encoding them, and playing them back."""
