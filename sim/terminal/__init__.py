"""The terminal: its modes, its keys, and the loop that plays the app in it."""
