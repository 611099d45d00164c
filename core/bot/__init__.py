"""A player that presses the same buttons as a person does."""
