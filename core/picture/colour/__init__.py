"""Painting in colour, straight to a display: there is no room for a copy of its memory."""
