"""The commands of an SSD1309, which takes pixels as an SSD1306 does. Its module supplies the panel: it has no pump."""

# Two that do nothing; off; clock; 64 lines; no offset; start line 0; pin layout; precharge; deselect level;
# show memory; not inverted; fill a window page by page.
SET_UP = b"\x00\xe3\xe3\xae\xd5\xa0\xa8\x3f\xd3\x00\x40\xda\x12\xd9\x82\xdb\x34\xa4\xa6\x20\x00"
POWER_UP, POWER_DOWN = b"\xaf", b"\xae"
