"""A child process that exchanges JSON objects, one to a line. Every wait for it has a timeout."""

from __future__ import annotations

import atexit
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import IO, Any

from sim.bots.engine import BotError
from sim.errors import printable

Message = dict[str, Any]

LONGEST_LINE = 256 * 1024
MOST_IDLE_LINES = 1000  # how many other lines may come before the awaited message
_MOST_UNREAD = 200  # how many of our messages it may leave unread
_LINES_AHEAD = 16
_GRACE = 0.3  # seconds that it gets to exit before it is killed
_QUOTED_LETTERS = 60


class BotProcess:
    """A bot's process. Threads wait on its pipes, because that is the one way that works on every system."""

    def __init__(self, name: str, command: Sequence[str]) -> None:
        self.name = name
        pipe = subprocess.PIPE
        try:
            # In a session of its own it has no terminal to write to, and its children can be ended with it.
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise BotError(printable(f"can't start the bot {name}: {cause}")) from None
        atexit.register(self.close)
        self._closed = False
        self._outgoing: Queue[bytes] = Queue()
        self._incoming: Queue[bytes] = Queue(_LINES_AHEAD)
        self._idle_lines = 0
        self._stderr_tail = b""
        self._stderr_reader = Thread(target=self._read_stderr, args=(self._process.stderr,), daemon=True)
        self._stderr_reader.start()
        Thread(target=self._write, args=(self._process.stdin,), daemon=True).start()
        Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()

    def send(self, message: Message) -> None:
        if self._outgoing.qsize() > _MOST_UNREAD:
            raise self.fault("doesn't read what it is sent")
        self._outgoing.put(json.dumps(message).encode() + b"\n")

    def receive(self, wanted: str, deadline: float, wait: bool) -> Message | None:
        """The next message of that type, or None if there is none yet. `deadline` is a `time.monotonic` value."""
        while self._idle_lines <= MOST_IDLE_LINES:
            try:
                line = self._incoming.get(wait, max(0, deadline - time.monotonic()))
            except Empty:
                if not wait and time.monotonic() < deadline:
                    return None
                raise self.fault(self._exit_reason() or f"doesn't answer: no {wanted!r} came in time") from None
            message = self._parse(line)
            if message.get("type") == wanted:
                self._idle_lines = 0
                return message
            if message.get("type") == "error":
                raise self.fault(f"can't play: {quoted(message.get('reason'))}")
            self._idle_lines += 1
        raise self.fault(f"sent over {MOST_IDLE_LINES:,} lines, and no {wanted!r} among them")

    def fault(self, what: str) -> BotError:
        """End the process, and return an error that says why."""
        self.close(grace=0)
        return BotError(printable(f"the bot {self.name} {what}"))

    def close(self, grace: float = _GRACE) -> None:
        if self._closed:
            return
        self._closed = True
        atexit.unregister(self.close)
        self._outgoing.put(b"")
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(grace)
        finally:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
        with suppress(Empty):  # frees the reader, if it is waiting for room
            self._incoming.get_nowait()

    def _parse(self, line: bytes) -> Message:
        if not line:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE)
            raise self.fault(self._exit_reason() or "closed its output")
        if len(line) > LONGEST_LINE:
            raise self.fault(f"sent a line longer than {LONGEST_LINE:,} bytes")
        with suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(line) if line.strip() else {}, dict):
                return message
        raise self.fault(f"sent a line that isn't a JSON object: {quoted(line.decode(errors='replace').strip())}")

    def _exit_reason(self) -> str:
        """How the process ended, or "" if it is still running."""
        status = self._process.poll()
        if status is None:
            return ""
        self._stderr_reader.join(_GRACE)
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        words = self._stderr_tail.decode(errors="replace").strip().splitlines()
        return f"{how}: {quoted(words[-1])}" if words else how

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._outgoing.get():
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            line = b"\n"
            while line and not self._closed:
                line = pipe.readline(LONGEST_LINE + 1)
                self._incoming.put(line)

    def _read_stderr(self, pipe: IO[bytes]) -> None:
        with pipe:
            while not self._closed and (data := os.read(pipe.fileno(), 65536)):
                self._stderr_tail = (self._stderr_tail + data)[-1000:]
                time.sleep(0.005)  # so that endless output takes little of the game's time


def quoted(words: object) -> str:
    """The start of a bot's output, in quotes, for an error message."""
    text = str(words)
    return f'"{text[:_QUOTED_LETTERS]}{"..." if len(text) > _QUOTED_LETTERS else ""}"'
