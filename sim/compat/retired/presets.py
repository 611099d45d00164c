"""The first wirings: the pins in the order of PIN_KEYS, and the rotation."""

PRESETS = {
    "pico": ("GP10 GP11 GP12 GP13 GP14 GP15 GP16 GP17 GP4 GP5 GP18", 90),
    "bonnet": ("D27 D23 D22 D17 D5 D6 - D4 SDA SCL", 0),
    "none": ("", 90),
}
