"""A sampling profiler for the emulated board. It reads the interpreter's call stack from outside, by file and line.

The layouts are those of py/mpstate.h, py/bc.h and py/objfun.h in CircuitPython 9 and 10.
"""

from __future__ import annotations

from collections import Counter

from tests.rig.heap import RAM, Heap

_STACK_SIZES = (1536, 2048)  # of Python's call stack, in CircuitPython 9 and 10
COLLECTING = "(collecting garbage)"


def _stack_pointers(heap: Heap) -> int:
    """The index of three words: where the call stack starts, where it ends, and its top."""
    words = heap.words
    return next(
        i
        for i in range(len(words) - 3)
        if words[i + 1] - words[i] in _STACK_SIZES and RAM < words[i] < words[i + 2] <= words[i + 1] < 2 * RAM
    )


def stack_room(before: Heap, after: Heap) -> int:
    """The bytes at the end of Python's call stack that no call has reached between two looks."""
    start, end = before.words[(pointers := _stack_pointers(before)) : pointers + 2]
    old, new = (heap.read(start, end - start)[::-1] for heap in (before, after))
    return next(at for at in range(len(old)) if old[at] != new[at])


def _line(code: bytes, offset: int) -> int | None:
    """The line of the instruction at this offset in a function's bytecode, from the table at its start."""
    at = next(index for index, byte in enumerate(code) if byte < 128) + 1  # past the signature
    table_bytes = cells = shift = 0
    while True:
        byte, at = code[at], at + 1
        table_bytes |= (byte & 0x7E) >> 1 << 6 * shift
        cells |= (byte & 1) << shift
        shift += 1
        if byte < 128:
            break
    end, offset = at + table_bytes, offset - at - table_bytes - cells
    arguments = code[0] & 3
    for index, byte in enumerate(code[1:4] if code[0] & 128 else b""):
        arguments += (byte & 4) << index | (byte >> 3 & 1) << index
        if byte < 128:
            break
    for _ in range(1 + arguments):  # past the names of the function and its arguments
        at += next(index for index, byte in enumerate(code[at:]) if byte < 128) + 1
    line = 1
    while at < end:
        short = code[at] < 128
        size, lines = (code[at] & 31, code[at] >> 5) if short else (code[at] & 15, code[at] << 4 & 0x700 | code[at + 1])
        if offset < size:
            break
        at, offset, line = at + 2 - short, offset - size, line + lines
    return line


def call_stack(heap: Heap, pointers: int) -> list[str]:
    """Outermost first, as "file:line"."""
    words, stack = heap.words, []
    for index in range((words[pointers] - RAM) // 4, (words[pointers + 2] - RAM) // 4):
        function, instruction = words[index], words[index + 1]
        if RAM < function < instruction + (1 << 20) and heap.kind(function) in ("function", "generator"):
            code = heap.word(function + 12)
            if 0 < instruction - code < 1 << 14 and code > RAM:
                name = int.from_bytes(heap.read(heap.word(heap.word(function + 4) + 8), 2), "little")
                stack.append(f"{heap.name(name)}:{_line(heap.read(code, 2048), instruction - code)}")
    return stack + [COLLECTING] * bool(words[pointers + 3] & 0xFFFF)


def samples(pico, ms: float, every_ms: float = 1) -> list[list[str]]:
    """Run for so long, and note the call stack at each step."""
    pointers, found = _stack_pointers(Heap(pico, collect=False)), []
    for _ in range(round(ms / every_ms)):
        pico.run(every_ms)
        found.append(call_stack(Heap(pico, collect=False), pointers))
    return found


def call_tree(stacks: list[list[str]], every_ms: float = 1, least: int = 2, depth: int = 0) -> str:
    """Milliseconds under each call, in the order in which they were first seen."""
    lines = ""
    for call, count in Counter(stack[depth] for stack in stacks if len(stack) > depth).items():
        if count >= least:
            inner = [stack for stack in stacks if stack[depth : depth + 1] == [call]]
            lines += f"{count * every_ms:7.1f} {' ' * depth}{call}\n" + call_tree(inner, every_ms, least, depth + 1)
    return lines
