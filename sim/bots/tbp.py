"""Talks to a bot in the Tetris Bot Protocol (TBP, tetris-bot-protocol/tbp-spec), with its randomizer extension."""

from __future__ import annotations

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from core.lock import NO_SPIN
from core.rules.modern import RULES
from core.shapes import KINDS
from sim.bots.bitboard import WIDTH, from_cells, from_rows, full_rows, to_rows, without_rows
from sim.bots.engine import BotError, Cells, Move, Situation
from sim.bots.process import BotProcess, Message, quoted
from sim.files.report import SPINS

TIMEOUT = 10.0  # seconds for each answer
THINK_MS = 20  # the wait before `suggest`: a TBP bot thinks only until it is asked
_PATIENCE = 1.0  # seconds more for a bot that has no move yet, as happens just after a `start`
_MOST_MOVES = 200  # the rest of a longer suggestion is ignored
_BOARD_ROWS = 40
_ORIENTATIONS = ("north", "east", "south", "west")
# TBP locates a piece by its centre cell. This is that cell's place in the bounding box of each new piece.
_CENTRES = dict.fromkeys(KINDS, (1, 0)) | {"O": (0, 0)}


class TbpBot:
    """An `Engine` that runs a TBP program. Making one starts the program."""

    def __init__(self, name: str, command: Sequence[str], timeout: float = TIMEOUT, think_ms: int = THINK_MS) -> None:
        self.name = name
        self.timeout = timeout
        self._thinking = think_ms / 1000
        self._bot_process = BotProcess(name, command)
        self._handshake = ["info", "ready"]  # the messages that the bot has yet to send
        self._deadline = time.monotonic() + timeout
        self._question: Situation | None = None  # kept until the bot has been told of it
        self._bot_situation: Situation | None = None  # the game as the bot knows it
        self._locations: dict[Cells, Message] = {}
        self._ask_at: float | None = None  # when `suggest` is due, until it is sent
        self._told_at = self._give_up_at = 0.0
        self._unanswered = 0  # `suggest` messages; only the last one's answer is still wanted

    def is_ready(self, wait: bool) -> bool:
        while self._handshake and self._bot_process.receive(self._handshake[0], self._deadline, wait):
            if self._handshake.pop(0) == "info":
                self._bot_process.send({"type": "rules", "randomizer": "seven_bag"})
                self._deadline = time.monotonic() + self.timeout
        return not self._handshake

    def ask(self, situation: Situation) -> None:
        self._question = situation

    def answer(self, wait: bool) -> list[Move] | None:
        if not self.is_ready(wait):
            return None
        if self._question:
            self._tell(self._question)
            self._question = None
        if self._ask_at is not None:
            early = self._ask_at - time.monotonic()
            if early > 0:
                if not wait:
                    return None
                time.sleep(early)
            self._bot_process.send({"type": "suggest"})
            self._ask_at, self._deadline = None, time.monotonic() + self.timeout
            self._unanswered += 1
        while message := self._bot_process.receive("suggestion", self._deadline, wait):
            self._unanswered -= 1
            if self._unanswered:
                continue
            if message.get("moves") == [] and time.monotonic() < self._give_up_at:
                self._ask_at = time.monotonic() + THINK_MS / 1000
                return self.answer(wait)
            return self._moves(message.get("moves"))
        return None

    def played(self, move: Move) -> None:
        assert self._bot_situation
        played = {"location": self._locations[move.cells], "spin": SPINS[move.spin]}
        self._bot_process.send({"type": "play", "move": played})
        self._bot_situation, self._told_at = _after(self._bot_situation, move), time.monotonic()

    def close(self) -> None:
        with suppress(BotError):
            if self._bot_situation:
                self._bot_process.send({"type": "stop"})
            self._bot_process.send({"type": "quit"})
        self._bot_process.close()

    def _tell(self, situation: Situation) -> None:
        bot_situation, send = self._bot_situation, self._bot_process.send
        if bot_situation and _follows(situation, bot_situation):
            for kind in situation.queue[len(bot_situation.queue) :]:
                send({"type": "new_piece", "piece": kind})
        else:
            if bot_situation:
                send({"type": "stop"})
            send(_start(situation))
            self._told_at = time.monotonic()
        self._bot_situation = situation
        self._ask_at = self._told_at + self._thinking
        self._give_up_at = max(self._ask_at, time.monotonic()) + _PATIENCE

    def _moves(self, offered: object) -> list[Move]:
        if not isinstance(offered, list):
            raise self._bot_process.fault("sent a suggestion with no list of moves")
        if not offered:
            raise self._bot_process.fault("gives up: it suggests no move")
        self._locations = {}
        return [self._move(move) for move in offered[:_MOST_MOVES]]

    def _move(self, offered: object) -> Move:
        match offered:
            case {"location": {"type": str(kind), "orientation": str(facing), "x": int(x), "y": int(y)}, **rest} if (
                kind in _CENTRES and facing in _ORIENTATIONS and rest.get("spin", "none") in SPINS
            ):
                cells = cells_at(kind, _ORIENTATIONS.index(facing), x, y)
                self._locations.setdefault(cells, {"type": kind, "orientation": facing, "x": x, "y": y})
                return Move(kind, cells, SPINS.index(rest.get("spin", "none")))
        raise self._bot_process.fault(f"suggested something that isn't a move: {quoted(json.dumps(offered))}")


def cells_at(kind: str, turns: int, x: int, y: int) -> Cells:
    """The cells of a piece whose centre is at (x, y), after that many clockwise turns."""
    left, bottom = _CENTRES[kind]
    offsets = RULES.first_shapes[KINDS.index(kind)].cells(-left, -bottom)
    for _ in range(turns):
        offsets = [(dy, -dx) for dx, dy in offsets]
    return tuple(sorted((x + dx, y + dy) for dx, dy in offsets))


def _start(situation: Situation) -> Message:
    rows = situation.rows + (0,) * (_BOARD_ROWS - len(situation.rows))
    return {
        "type": "start",
        "hold": situation.held or None,
        "queue": list(situation.queue),
        "combo": situation.streak,
        "back_to_back": situation.back_to_back,
        "board": [["G" if row >> x & 1 else None for x in range(WIDTH)] for row in rows],
        "randomizer": {"type": "seven_bag", "bag_state": list(situation.bag)},
    }


def _after(situation: Situation, move: Move) -> Situation:
    """The situation as the bot will know it after a `play` message."""
    held, queue = situation.held, situation.queue[1:]
    if move.kind != situation.queue[0]:
        held, queue = situation.queue[0], queue if held else queue[1:]
    board = from_rows(situation.rows) | from_cells(move.cells)
    lines = full_rows(board).bit_count()
    return replace(
        situation,
        rows=tuple(to_rows(without_rows(board, full_rows(board)))),
        held=held,
        queue=queue,
        streak=situation.streak + 1 if lines else 0,
        back_to_back=lines == 4 or move.spin != NO_SPIN if lines else situation.back_to_back,
    )


def _follows(situation: Situation, bot_situation: Situation) -> bool:
    """Whether `new_piece` messages can bring the bot up to date. TBP can tell of garbage only by a new `start`."""
    known = situation.queue[: len(bot_situation.queue)]
    return bot_situation == replace(
        situation, queue=known, incoming=bot_situation.incoming, instant=bot_situation.instant, bag=bot_situation.bag
    )
