"""The screens around the game, as plain state. Views draw them, and a board or a terminal sends them input."""
