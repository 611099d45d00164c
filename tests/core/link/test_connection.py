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
