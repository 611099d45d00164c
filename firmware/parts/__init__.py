"""What is wired to the board: displays, buttons, the battery and storage."""

OFF = -1  # a light; 0 is dimmed, and 1 to 4 are the brightnesses

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.parts.display import Display
    from firmware.parts.display_lcd import LcdDisplay

    AnyDisplay = Display | LcdDisplay
