"""The screens around the game, as state. Views draw them; bodies feed them buttons and ticks."""
