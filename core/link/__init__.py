"""A match between two players, over a serial cable or a socket. docs/link.md has the protocol.

Only constants are here. The title imports them, and a board would load a second copy of any code that came with them.
"""

VERSION = 1  # it rises with any change to the protocol, or to how a match plays
BEACON = b"\x85\x00MINO\x74\x03\x2c"  # a frame of version 0, which the title screen sends to find a peer
ANSWER = b"\x00MINO\x74\x03\x2c"  # a waiting end's reply to a beacon. It is no frame, so nobody replies to it

# The states of a connection. Each is also the id of its explanation in english.txt; only JOINED is false.
JOINED = ""
SEEKING = "link-seeking"
RIVAL_PAUSED = "link-paused"
LOST = "link-no-signal"
OTHER_VERSION = "link-versions"
LEFT = "link-rival-left"
FOUL = "link-foul-play"
ENDED = (LEFT, FOUL)

# The bytes of the stream. Those below TICK are presses and releases, numbered as the recorder numbers them.
TICK, OFFER, FIRST_SIGNAL = 11, 12, 16
