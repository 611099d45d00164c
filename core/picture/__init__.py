"""Draws the app's screens on a small display, and sends only the pixels that change."""
