"""The stream under a match."""

import random

import pytest

from core import link
from core.link.connection import Connection
from core.link.frames import START, check_of
from tests.core.link.wires import Cable, End


def framed(body):
    head = bytes([START + len(body), *body])
    check = check_of(head, len(head))
    return head + bytes([check & 127, check >> 7 & 127, check >> 14])


def run(cable, connections, ticks):
    for _ in range(ticks):
        for connection in connections:
            connection.tick()
        cable.carry()


def joined(cable):
    connections = [Connection(end, seed) for seed, end in enumerate(cable.ends)]
    run(cable, connections, 40)
    return connections


def test_a_frame_is_as_the_docs_say():
    end = End()
    connection = Connection(end, 299)
    connection.put(3)
    connection.put(link.TICK)
    connection.pause(True)
    assert end.sent == framed([1, 44, 2, 0, 0, 1, 0, 0, 3, 11])
    assert link.BEACON == framed(b"\0MINO") == b"\x85" + link.ANSWER


@pytest.mark.parametrize(("damage", "delay"), [(0, 0), (0.01, 0), (0.01, 9), (0.05, 1)])
def test_every_byte_arrives_once_and_in_order(damage, delay):
    for seed in range(5):
        cable, chance = Cable(damage, delay, seed), random.Random(seed)
        connections = joined(cable)
        sent, got = ([], []), ([], [])
        while min(map(len, got)) < 1000:
            for side, connection in enumerate(connections):
                for _ in range(chance.randrange(4) * (not connection.is_crowded())):
                    sent[side].append(chance.randrange(128))
                    connection.put(sent[side][-1])
                if chance.random() < 0.02:  # a slow reader, whose inbox fills
                    got[1 - side].extend(connection.take() for _ in range(connection.unread))
            run(cable, connections, 1)
            assert not {connection.state for connection in connections} & set(link.ENDED)
        assert [got[side] == sent[side][: len(got[side])] for side in (0, 1)] == [True, True]


def test_no_single_spoilt_or_dropped_byte_passes():
    frame = framed([1, 5, 0, 0, 0, 0, 0, 0, 3, 11, 11])
    damaged = [frame[:at] + frame[at + 1 :] for at in range(len(frame))]
    damaged += [frame[:at] + bytes([byte]) + frame[at + 1 :] for at in range(len(frame)) for byte in range(256)]
    for data in damaged:
        end = End()
        end.deliver(data + link.BEACON[:1])
        connection = Connection(end, 0)
        run(Cable(), [connection], 6)
        assert connection.unread == (3 if data == frame else 0)


def test_noise_and_an_echo_are_no_rival():
    end, chance = End(), random.Random(1)
    connection = Connection(end, 7)
    for tick in range(8000):
        end.deliver(chance.randbytes(64) if tick % 2000 < 1500 else bytes(end.sent[-64:]))
        end.sent.clear()
        connection.tick()
    assert (connection.state, connection.unread) == (link.SEEKING, 0)


def test_an_end_that_starts_afresh_is_not_taken_for_the_old_one():
    cable = Cable()
    old, _ = connections = joined(cable)
    old.put(5)
    connections[1] = Connection(cable.ends[1], 99)
    run(cable, connections, 30)
    assert (old.state, connections[1].state, connections[1].unread) == (link.LEFT, link.SEEKING, 0)


def test_a_title_is_answered_until_there_is_a_rival_and_then_means_that_it_has_left():
    cable = Cable()
    waiting = Connection(cable.ends[0], 1)
    cable.ends[0].deliver(link.BEACON)
    run(Cable(), [waiting], 6)
    assert cable.ends[0].sent == link.ANSWER and waiting.state == link.SEEKING

    connection, _ = joined(cable)
    cable.ends[0].deliver(link.BEACON)
    run(cable, [connection], 6)
    assert connection.state == link.LEFT


def from_rival(stream=(), sender=5, addressee=0, flags=0, place=0, received=0):
    ids = [sender & 127, sender >> 7, addressee & 127, addressee >> 7]
    return framed([link.VERSION, *ids, flags, place, received, *stream])


def hear(connection, data):
    connection.wire.deliver(data)
    while connection.wire.arrived:
        connection.read_frames()


def frames_sent(connection, ticks):
    """The frames that it sends in so many ticks, by the number of the tick."""
    sent = {}
    for tick in range(1, ticks + 1):
        connection.wire.sent.clear()
        connection.tick()
        if connection.wire.sent:
            sent[tick] = bytes(connection.wire.sent)
    return sent


def queue(connection, count):
    for _ in range(count):
        connection.put(link.TICK)


def test_ids_use_all_fourteen_bits():
    connection = Connection(End(), 9000)
    hear(connection, from_rival([1], sender=16000, addressee=9001 & 127))  # only the low half is ours
    assert connection.unread == 0
    hear(connection, from_rival([1], sender=16000, addressee=9001))
    assert frames_sent(connection, 12)[12] == from_rival(sender=9001, addressee=16000, received=1)


@pytest.mark.parametrize("frame", [from_rival(sender=0), framed([link.VERSION, 5, 0, 0, 0, 0, 0]), framed([])])
def test_a_frame_with_no_sender_or_too_few_fields_is_ignored(frame):
    connection = Connection(End(), 0)
    hear(connection, frame)
    assert frames_sent(connection, 12)[12] == from_rival(sender=1) and connection.state == link.SEEKING


@pytest.mark.parametrize("length", [1, 127])
def test_another_versions_shortest_and_longest_frames_are_understood(length):
    connection = Connection(End(room=200), 0)
    hear(connection, b"noise" + framed([link.VERSION + 1] * length))
    assert connection.state == link.OTHER_VERSION


def test_the_start_of_any_frame_ends_the_one_before():
    frame = framed([link.VERSION + 1, 0])
    check = check_of(frame[:2] + bytes([START]), 3)
    connection = Connection(End(), 0)
    hear(connection, frame[:2] + bytes([START, check & 127, check >> 7 & 127, check >> 14]))
    assert connection.state == link.SEEKING


def test_frames_go_every_twelve_ticks_or_every_three_until_all_is_acknowledged():
    connection = Connection(End(), 0)
    assert list(frames_sent(connection, 24)) == [12, 24]
    queue(connection, 2)
    assert list(frames_sent(connection, 6)) == [3, 6]
    hear(connection, from_rival(received=2))
    assert frames_sent(connection, 12) == {12: from_rival(sender=1, addressee=5, place=2)}


def test_an_idle_end_reads_64_bytes_every_six_ticks():
    connection, left = Connection(End(room=500), 0), []
    connection.wire.deliver(bytes(500))
    for _ in range(12):
        connection.tick()
        left.append(len(connection.wire.arrived))
    assert left == [500] * 5 + [436] * 6 + [372]


def test_a_connection_that_has_ended_neither_reads_nor_sends():
    connection = Connection(End(), 0)
    connection.state = link.FOUL
    connection.wire.deliver(from_rival([1]))
    assert not frames_sent(connection, 24) and connection.unread == 0


def test_the_signal_is_lost_after_exactly_a_second_of_silence():
    connection = Connection(End(), 0)
    queue(connection, 1)  # so that it looks at every tick
    hear(connection, from_rival())
    frames_sent(connection, 59)
    assert connection.state == link.JOINED
    connection.tick()
    assert connection.state == link.LOST


def test_a_rival_that_acknowledges_nothing_stops_presses_and_then_the_match():
    connection, seen = Connection(End(), 0), []
    for count in (159, 1, 63, 1):
        queue(connection, count)
        hear(connection, from_rival())
        flags = frames_sent(connection, 3)[3][6]
        seen.append((connection.is_crowded(), connection.state, flags))
    assert seen == [(False, link.JOINED, 0), (True, link.JOINED, 0), (True, link.JOINED, 0), (True, link.LOST, 2)]
