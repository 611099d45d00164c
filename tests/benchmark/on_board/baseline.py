"""A board's code.py: the usual way to draw a well, with the driver's own primitives and `show()`."""

import adafruit_ssd1306
import board
import busio
import keypad

CELL = 5
STACK = [(x, y) for y in range(12) for x in range(10) if x != y * 3 % 10]
T = ((0, 0), (1, 0), (2, 0), (1, 1))

oled = adafruit_ssd1306.SSD1306_I2C(128, 64, busio.I2C(board.GP5, board.GP4, frequency=400_000))
keys = keypad.Keys((board.GP10, board.GP11), value_when_pressed=False, pull=True, interval=0.001)


def draw(stack, left):
    oled.fill(0)
    for x, y in stack:
        oled.rect(y * CELL, 1 + x * CELL, CELL - 1, CELL - 1, 1)
    for x, y in T:
        oled.fill_rect((19 + y) * CELL, 1 + (left + x) * CELL, CELL - 1, CELL - 1, 1)
        oled.fill_rect((12 + y) * CELL + 1, 2 + (left + x) * CELL, 2, 2, 1)
    oled.show()


left = 3
for stack in ([], STACK):
    draw(stack, left)
    print("ready, 0 bytes free")
    presses = 0
    while presses < 10:
        event = keys.events.get()
        if event and event.pressed:
            presses += 1
            left += 1 if event.key_number else -1
            draw(stack, left)
