"""The stream under a match."""

import random

import pytest

from core import link
from core.link.frames import START, check_of
from core.link.line import Line
from tests.core.link.wires import Cable, End


def framed(body):
    head = bytes([START + len(body), *body])
    check = check_of(head, len(head))
    return head + bytes([check & 127, check >> 7 & 127, check >> 14])


def run(cable, lines, ticks):
    for _ in range(ticks):
        for line in lines:
            line.tick()
        cable.carry()


def joined(cable):
    lines = [Line(end, seed) for seed, end in enumerate(cable.ends)]
    run(cable, lines, 40)
    return lines


def test_a_frame_is_as_the_docs_say():
    end = End()
    line = Line(end, 299)
    line.put(3)
    line.put(link.TICK)
    line.pause(True)
    assert end.sent == framed([1, 44, 2, 0, 0, 1, 0, 0, 3, 11])
    assert link.BEACON == framed(b"\0MINO") == b"\x85" + link.ANSWER


@pytest.mark.parametrize(("damage", "delay"), [(0, 0), (0.01, 0), (0.01, 9), (0.05, 1)])
def test_every_byte_arrives_once_and_in_order(damage, delay):
    for seed in range(5):
        cable, chance = Cable(damage, delay, seed), random.Random(seed)
        lines = joined(cable)
        sent, got = ([], []), ([], [])
        while min(map(len, got)) < 1000:
            for side, line in enumerate(lines):
                for _ in range(chance.randrange(4) * (not line.is_crowded())):
                    sent[side].append(chance.randrange(128))
                    line.put(sent[side][-1])
                if chance.random() < 0.02:  # a slow reader, whose inbox fills
                    got[1 - side].extend(line.take() for _ in range(line.unread))
            run(cable, lines, 1)
            assert not {line.state for line in lines} & set(link.ENDED)
        assert [got[side] == sent[side][: len(got[side])] for side in (0, 1)] == [True, True]


def test_no_single_spoilt_or_dropped_byte_passes():
    frame = framed([1, 5, 0, 0, 0, 0, 0, 0, 3, 11, 11])
    damaged = [frame[:at] + frame[at + 1 :] for at in range(len(frame))]
    damaged += [frame[:at] + bytes([byte]) + frame[at + 1 :] for at in range(len(frame)) for byte in range(256)]
    for data in damaged:
        end = End()
        end.deliver(data + link.BEACON[:1])
        line = Line(end, 0)
        run(Cable(), [line], 6)
        assert line.unread == (3 if data == frame else 0)


def test_noise_and_an_echo_are_no_rival():
    end, chance = End(), random.Random(1)
    line = Line(end, 7)
    for tick in range(8000):
        end.deliver(chance.randbytes(64) if tick % 2000 < 1500 else bytes(end.sent[-64:]))
        end.sent.clear()
        line.tick()
    assert (line.state, line.unread) == (link.SEEKING, 0)


def test_an_end_that_starts_afresh_is_not_taken_for_the_old_one():
    cable = Cable()
    old, _ = lines = joined(cable)
    old.put(5)
    lines[1] = Line(cable.ends[1], 99)
    run(cable, lines, 30)
    assert (old.state, lines[1].state, lines[1].unread) == (link.LEFT, link.SEEKING, 0)


def test_a_title_is_answered_until_there_is_a_rival_and_then_means_that_it_has_left():
    cable = Cable()
    waiting = Line(cable.ends[0], 1)
    cable.ends[0].deliver(link.BEACON)
    run(Cable(), [waiting], 6)
    assert cable.ends[0].sent == link.ANSWER and waiting.state == link.SEEKING

    line, _ = joined(cable)
    cable.ends[0].deliver(link.BEACON)
    run(cable, [line], 6)
    assert line.state == link.LEFT
