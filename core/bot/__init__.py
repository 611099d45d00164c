"""The handheld's bot, which presses the same buttons as a person does."""
