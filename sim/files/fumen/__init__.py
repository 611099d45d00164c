"""Fumen, the text in which players share boards. codec.py converts it to pages, and games.py pages to positions."""
