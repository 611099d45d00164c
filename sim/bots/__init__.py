"""The desktop's bots: a strong one of our own, and other people's, which speak the Tetris Bot Protocol."""
