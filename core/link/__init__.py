"""A match over a wire. docs/link.md has the protocol.

Only constants are here: a board would load a second copy of any code that the title or a menu imported with them.
"""

VERSION = 1  # it rises with any change to the protocol, or to how a match plays
BEACON = b"\x85\x00MINO\x74\x03\x2c"  # a frame of version 0, which a title sends
ANSWER = b"\x00MINO\x74\x03\x2c"  # to a title, from an end that is waiting. It is no frame, so that nobody answers it

# How a line stands. Each is also an id for `explain`.
JOINED = ""
SEEKING = "link-seeking"
RIVAL_PAUSED = "link-paused"
LOST = "link-no-signal"
OTHER_VERSION = "link-versions"
LEFT = "link-rival-left"
FOUL = "link-foul-play"
ENDED = (LEFT, FOUL)

# What a line carries, a byte each. Below TICK are the recorder's presses and releases.
TICK, OFFER, FIRST_SIGNAL = 11, 12, 16
