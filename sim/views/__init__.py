"""From the app to a grid of coloured characters."""
