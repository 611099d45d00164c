"""Fumen, the text in which players share boards: pages.py says what one holds, and games.py what we make of it."""
