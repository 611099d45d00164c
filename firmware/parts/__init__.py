"""What is wired to the board: displays, buttons, the battery and storage."""
