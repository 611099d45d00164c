"""A board's code.py: prints the heap and the time that each idiom takes, a hundred times over."""

import gc
import time

TIMES = 100
ROWS = [0] * 20
MEMORY, RUN = bytearray(128), bytes(8)


class Thing:
    x = y = 0

    def method(self):
        pass

    def pair(self):
        return self.x, self.y

    def note(self):
        self.x = self.y


THING = Thing()
BOUND = THING.method


def nothing(n):
    pass


def returned_tuple(n):
    x, y = THING.pair()


def attributes(n):
    THING.note()
    return THING.x + THING.y


def four_at_once(n):
    a, b, c, d = n, n, n, n
    return a + b + c + d


def two_and_two(n):
    a, b = n, n
    c, d = n, n
    return a + b + c + d


def enumerated(n):
    for _y, _row in enumerate(ROWS):
        pass


def counted(n):
    y = 0
    for _row in ROWS:
        y += 1  # noqa: SIM113


def generator(n):
    return any(row for row in ROWS)


def loop(n):
    for row in ROWS:  # noqa: SIM110
        if row:
            return True
    return False


def slice_copy(n):
    return MEMORY[8:16]


def bound_method(n):
    return THING.method


def bound_once(n):
    return BOUND


def large_product(n):
    return n * 1103515245 % 32363


def small_product(n):
    return n * 157 % 32363


def text(n):
    return f"{n:05d}"


def digits(n):
    for place in range(5):
        MEMORY[place] = n % 10
        n //= 10


def cost(idiom):
    gc.collect()
    gc.disable()
    began = time.monotonic_ns()
    before = gc.mem_alloc()
    for _ in range(TIMES):
        idiom(30_000)
    allocated = gc.mem_alloc() - before
    took = time.monotonic_ns() - began
    gc.enable()
    return allocated, took


cost(nothing)
empty_bytes, empty_ns = cost(nothing)
for name in (
    "returned_tuple attributes four_at_once two_and_two enumerated counted generator loop slice_copy "
    "bound_method bound_once large_product small_product text digits"
).split():
    allocated, took = cost(globals()[name])
    print("idiom", name, (allocated - empty_bytes) // TIMES, (took - empty_ns) // TIMES // 1000)
print("all measured")
input()
