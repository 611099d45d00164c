"""A reliable stream of 7-bit bytes in each direction: they arrive in order, and none is lost or doubled.

Every frame repeats what has yet to be acknowledged, so no retransmission timer is needed. Nothing here blocks, and
nothing allocates once the connection is made.
"""

from __future__ import annotations

from core.link import ANSWER, ENDED, JOINED, LEFT, LOST, OTHER_VERSION, RIVAL_PAUSED, SEEKING, VERSION
from core.link.frames import CHECK_BYTES, Framer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.link.frames import Wire

# The offsets of a frame's fields. An id takes two bytes. PLACE and RECEIVED are sequence numbers, modulo 128.
_AT_VERSION, _AT_SENDER, _AT_ADDRESSEE, _AT_FLAGS, _AT_PLACE, _AT_RECEIVED, _AT_STREAM = 1, 2, 4, 6, 7, 8, 9
_PAUSED, _CUT_OFF = 1, 2  # the flags
_IDS = (1 << 14) - 1  # ids run from 1 to this, and 0 means that the id isn't known yet

CABLE_FRAME = 32  # bytes: a UART's transmit FIFO takes this many without blocking
_BUSY_TICKS, _IDLE_TICKS = 3, 12  # between frames, when there is something to send and when there isn't
_IDLE_POLL_TICKS = 6  # between reads when there is nothing to send, which lets the processor sleep in a menu
_SILENT_TICKS = 60  # with no frame from the rival, after which the match pauses
_INBOX, _OUTBOX = 128, 256  # the sizes of the two ring buffers
_CROWDED, _JAMMED = 160, 224  # bytes in the outbox, at which presses are refused and at which the match pauses


class Connection(Framer):
    """One end of the stream: `put` sends a byte, `take` receives one, and `tick` must be called 60 times a second.

    `seed` gives this end its id, and must differ between the ends. The ids tell a rival's frames from the echo of our
    own, and from those of an earlier connection.
    """

    def __init__(self, wire: Wire, seed: int, longest: int = CABLE_FRAME) -> None:
        super().__init__(wire, longest)
        self.state = SEEKING
        self.paused = False  # whether the player at this end has paused
        self.wins = self.losses = 0
        self.unread = 0  # how many bytes `take` can return
        self._id, self._rival_id, self._rival_flags = seed % _IDS + 1, 0, 0
        self._inbox, self._outbox = bytearray(_INBOX), bytearray(_OUTBOX)
        self._received = self._acknowledged = self._unacknowledged = 0
        self._silent_ticks = self._ticks_since_send = 0
        frame = self.outgoing
        frame[_AT_VERSION], frame[_AT_SENDER], frame[_AT_SENDER + 1] = VERSION, self._id & 127, self._id >> 7

    def is_crowded(self) -> bool:
        """Whether the outbox is so full that its room must be kept for ticks, releases and signals."""
        return self._unacknowledged >= _CROWDED

    def put(self, byte: int) -> None:
        """Queue a byte for sending."""
        self._outbox[(self._acknowledged + self._unacknowledged) % _OUTBOX] = byte
        self._unacknowledged += 1

    def take(self) -> int:
        """The next byte received. Call this only while `unread` is above 0."""
        self.unread -= 1
        return self._inbox[(self._received - self.unread - 1) % _INBOX]

    def pause(self, paused: bool) -> None:
        """Tell the rival that this end has paused, or resumed."""
        self.paused = paused
        if self.state not in ENDED:
            self._send()  # now, because the next screen takes a while to open

    def tick(self) -> None:
        self._ticks_since_send += 1
        self._silent_ticks += 1
        if (self._unacknowledged or not self._ticks_since_send % _IDLE_POLL_TICKS) and self.state not in ENDED:
            self.read_frames()
            if self.state not in ENDED:
                self._update_and_send()

    def on_frame(self, frame: bytearray, end: int) -> None:
        version = frame[_AT_VERSION]
        if version != VERSION:
            if self._rival_id:  # the rival is back on its title screen, or another board has been plugged in
                self.state = LEFT
            elif version:
                self.state = OTHER_VERSION
            else:
                self.wire.write(ANSWER)
            return
        sender = frame[_AT_SENDER] | frame[_AT_SENDER + 1] << 7
        addressee = frame[_AT_ADDRESSEE] | frame[_AT_ADDRESSEE + 1] << 7
        if end < _AT_STREAM or not sender or sender == self._id or (addressee and addressee != self._id):
            return
        if not self._rival_id:
            self._rival_id = sender
            self.outgoing[_AT_ADDRESSEE], self.outgoing[_AT_ADDRESSEE + 1] = sender & 127, sender >> 7
        if sender == self._rival_id:
            self._accept(frame, end)
        else:
            self.state = LEFT

    def _update_and_send(self) -> None:
        if self._rival_id:
            if self._is_cut_off() or self._rival_flags & _CUT_OFF:
                self.state = LOST
            else:
                self.state = RIVAL_PAUSED if self._rival_flags & _PAUSED else JOINED
        if self._ticks_since_send >= (_BUSY_TICKS if self._unacknowledged else _IDLE_TICKS):
            self._send()

    def _accept(self, frame: bytearray, end: int) -> None:
        """Drop from the outbox what the rival's frame acknowledges, and add its new bytes to the inbox."""
        self._silent_ticks, self._rival_flags = 0, frame[_AT_FLAGS]
        arrived = (frame[_AT_RECEIVED] - self._acknowledged) & 127
        if arrived <= self._unacknowledged:
            self._acknowledged = (self._acknowledged + arrived) % _OUTBOX
            self._unacknowledged -= arrived
        inbox, received = self._inbox, self._received
        first = _AT_STREAM + ((received - frame[_AT_PLACE]) & 127)
        for at in range(first, min(end, first + _INBOX - self.unread)):  # what doesn't fit will be sent again
            inbox[received] = frame[at]
            received = (received + 1) % _INBOX
            self.unread += 1
        self._received = received

    def _is_cut_off(self) -> bool:
        return self._silent_ticks >= _SILENT_TICKS or self._unacknowledged >= _JAMMED

    def _send(self) -> None:
        self._ticks_since_send = 0
        frame, outbox = self.outgoing, self._outbox
        frame[_AT_FLAGS] = self.paused * _PAUSED | self._is_cut_off() * _CUT_OFF
        frame[_AT_PLACE] = self._acknowledged & 127
        frame[_AT_RECEIVED] = self._received
        end = min(_AT_STREAM + self._unacknowledged, len(frame) - CHECK_BYTES)
        shift = self._acknowledged - _AT_STREAM
        for at in range(_AT_STREAM, end):
            frame[at] = outbox[(shift + at) % _OUTBOX]
        self.write_frame(end)
