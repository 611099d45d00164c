"""A stream of 7-bit bytes each way, in order and with none lost or doubled. It never waits, and allocates nothing.

Every frame repeats what has yet to be acknowledged, so there is no timer for sending again.
"""

from __future__ import annotations

from core.link import ANSWER, ENDED, JOINED, LEFT, LOST, OTHER_VERSION, RIVAL_PAUSED, SEEKING, VERSION
from core.link.frames import CHECK_BYTES, Framer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.link.frames import Wire

# Where a frame's fields are. An id takes two bytes, and places in the stream count modulo 128.
_AT_VERSION, _AT_SENDER, _AT_ADDRESSEE, _AT_FLAGS, _AT_PLACE, _AT_RECEIVED, _AT_STREAM = 1, 2, 4, 6, 7, 8, 9
_PAUSED, _DEAF = 1, 2  # the flags
_IDS = (1 << 14) - 1  # 0 is nobody's

CABLE_FRAME = 32  # what a UART takes without waiting
_BUSY_TICKS, _IDLE_TICKS = 3, 12  # between frames
_IDLE_LOOK_TICKS = 6  # between looks at the wire when there is nothing to send, which lets a menu sleep
_SILENT_TICKS = 60
_INBOX, _OUTBOX = 128, 256
_CROWDED, _JAMMED = 160, 224  # bytes in the outbox, at which presses are refused and at which the match pauses


class Line(Framer):
    """`seed` must differ between the ends: it tells this meeting from an earlier one, and a rival from an echo."""

    def __init__(self, wire: Wire, seed: int, longest: int = CABLE_FRAME) -> None:
        super().__init__(wire, longest)
        self.state = SEEKING
        self.paused = False  # at this end
        self.wins = self.losses = 0
        self.unread = 0
        self._id, self._rival_id, self._rival_flags = seed % _IDS + 1, 0, 0
        self._inbox, self._outbox = bytearray(_INBOX), bytearray(_OUTBOX)
        self._received = self._acknowledged = self._unacknowledged = 0
        self._silent_ticks = self._rest_ticks = 0
        frame = self.outgoing
        frame[_AT_VERSION], frame[_AT_SENDER], frame[_AT_SENDER + 1] = VERSION, self._id & 127, self._id >> 7

    def is_crowded(self) -> bool:
        return self._unacknowledged >= _CROWDED

    def put(self, byte: int) -> None:
        self._outbox[(self._acknowledged + self._unacknowledged) % _OUTBOX] = byte
        self._unacknowledged += 1

    def take(self) -> int:
        """There must be something `unread`."""
        self.unread -= 1
        return self._inbox[(self._received - self.unread - 1) % _INBOX]

    def pause(self, paused: bool) -> None:
        self.paused = paused
        if self.state not in ENDED:
            self._send()  # now, because the next screen takes a while to open

    def tick(self) -> None:
        self._rest_ticks += 1
        self._silent_ticks += 1
        if (self._unacknowledged or not self._rest_ticks % _IDLE_LOOK_TICKS) and self.state not in ENDED:
            self.read_frames()
            if self.state not in ENDED:
                self._take_stock()

    def heard(self, frame: bytearray, end: int) -> None:
        version = frame[_AT_VERSION]
        if version != VERSION:
            if self._rival_id:  # it is back at its title, or this is another board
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

    def _take_stock(self) -> None:
        if self._rival_id:
            if self._is_cut_off() or self._rival_flags & _DEAF:
                self.state = LOST
            else:
                self.state = RIVAL_PAUSED if self._rival_flags & _PAUSED else JOINED
        if self._rest_ticks >= (_BUSY_TICKS if self._unacknowledged else _IDLE_TICKS):
            self._send()

    def _accept(self, frame: bytearray, end: int) -> None:
        self._silent_ticks, self._rival_flags = 0, frame[_AT_FLAGS]
        arrived = (frame[_AT_RECEIVED] - self._acknowledged) & 127
        if arrived <= self._unacknowledged:
            self._acknowledged = (self._acknowledged + arrived) % _OUTBOX
            self._unacknowledged -= arrived
        inbox, received = self._inbox, self._received
        first = _AT_STREAM + ((received - frame[_AT_PLACE]) & 127)
        for at in range(first, min(end, first + _INBOX - self.unread)):  # the rest will be sent again
            inbox[received] = frame[at]
            received = (received + 1) % _INBOX
            self.unread += 1
        self._received = received

    def _is_cut_off(self) -> bool:
        return self._silent_ticks >= _SILENT_TICKS or self._unacknowledged >= _JAMMED

    def _send(self) -> None:
        self._rest_ticks = 0
        frame, outbox = self.outgoing, self._outbox
        frame[_AT_FLAGS] = self.paused * _PAUSED | self._is_cut_off() * _DEAF
        frame[_AT_PLACE] = self._acknowledged & 127
        frame[_AT_RECEIVED] = self._received
        end = min(_AT_STREAM + self._unacknowledged, len(frame) - CHECK_BYTES)
        shift = self._acknowledged - _AT_STREAM
        for at in range(_AT_STREAM, end):
            frame[at] = outbox[(shift + at) % _OUTBOX]
        self.write_frame(end)
