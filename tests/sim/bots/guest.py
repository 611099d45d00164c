"""A small TBP bot, with a board of its own and none of our code: `guest.py MANNER [LOG]`.

"plain" drops each piece where it lies lowest. The other manners misbehave, most of them at the third suggestion.
"""

import json
import os
import subprocess
import sys
import time

SHAPES = {
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
    "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(-1, 1), (0, 1), (0, 0), (1, 0)],
    "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
}
FACINGS = ["north", "east", "south", "west"]
ESCAPE = "\x1b]0;owned\x07\x9b2J"


def say(**message):
    print(json.dumps(message), flush=True)


def cells(location):
    offsets = SHAPES[location["type"]]
    for _ in range(FACINGS.index(location["orientation"])):
        offsets = [(y, -x) for x, y in offsets]
    return [(location["x"] + x, location["y"] + y) for x, y in offsets]


class Guest:
    def start(self, message):
        self.board, self.queue, self.hold = message["board"], message["queue"], message["hold"]

    def fits(self, location):
        return all(0 <= x < 10 and y >= 0 and not self.board[y][x] for x, y in cells(location))

    def badness(self, location):
        own = cells(location)
        gaps = sum(y > 0 and not self.board[y - 1][x] and (x, y - 1) not in own for x, y in own)
        return sum(y for _, y in own) + 12 * gaps

    def best(self):
        found = []
        for kind in (self.queue[0], self.hold or self.queue[1]):
            for facing in FACINGS:
                for x in range(10):
                    location = {"type": kind, "orientation": facing, "x": x, "y": 22}
                    if self.fits(location):
                        while self.fits(location | {"y": location["y"] - 1}):
                            location["y"] -= 1
                        found.append(location)
        return {"location": min(found, key=self.badness), "spin": "none"}

    def play(self, location):
        first = self.queue.pop(0)
        if first != location["type"]:
            if not self.hold:
                self.queue.pop(0)
            self.hold = first
        for x, y in cells(location):
            self.board[y][x] = location["type"]
        self.board = [row for row in self.board if not all(row)]
        self.board += [[None] * 10 for _ in range(40 - len(self.board))]


def misbehave(manner, move):
    in_the_air = move | {"location": move["location"] | {"y": 15}}
    if manner == "hangs":
        time.sleep(60)
    elif manner == "dies":
        sys.exit(f"first line\npanic {ESCAPE}")
    elif manner == "babbles":
        os.write(1, f"hello {ESCAPE}\n".encode())
    elif manner == "nests":
        print("[" * 100_000, flush=True)
    elif manner == "fails":
        say(type="error", reason=ESCAPE)
    elif manner == "floats":
        say(type="suggestion", moves=[in_the_air])
    elif manner == "hedges":
        say(type="suggestion", moves=[in_the_air, move | {"spin": "full"}])
    elif manner == "mumbles":
        say(type="suggestion", moves=[move | {"location": move["location"] | {"type": ESCAPE}}])
    elif manner in ("resigns", "dithers"):
        say(type="suggestion", moves=[])
    while manner == "floods":
        sys.stdout.write("x" * 4096)
    while manner == "chatters":
        say(type="debug")


def main(manner, log=os.devnull):
    def note(message):
        with open(log, "a") as file:
            print(json.dumps(message), file=file)

    child = manner == "lingers" and subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    note({"type": "pids", "pids": [os.getpid()] + ([child.pid] if child else [])})
    say(type="info", name="guest", version="1", author="", features=[])
    guest, suggestions = Guest(), 0
    for message in map(json.loads, sys.stdin):
        note(message)
        if message["type"] == "rules":
            say(type="news", unknown=True)
            say(type="ready")
        elif message["type"] == "start":
            guest.start(message)
        elif message["type"] == "new_piece":
            guest.queue.append(message["piece"])
        elif message["type"] == "play":
            guest.play(message["move"]["location"])
        elif message["type"] == "suggest":
            suggestions += 1
            if (suggestions == 3 and manner not in ("plain", "lingers")) or (suggestions > 3 and manner == "resigns"):
                misbehave(manner, guest.best())
            else:
                say(type="suggestion", moves=[guest.best()])
    if child:
        time.sleep(60)


if __name__ == "__main__":
    main(*sys.argv[1:])
