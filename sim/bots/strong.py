"""The strong bot as an `Engine`, in this process or in the background."""

from __future__ import annotations

import json
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sim.bots.engine import Move, Situation
from sim.bots.process import BotProcess
from sim.bots.search import NODES, BeamSearch

NAME = "strong"
_TIMEOUT = 60.0  # seconds; far more than any answer takes
_SERVE = "import sys; sys.path.insert(0, sys.argv[1]); from sim.bots.strong import serve; serve(int(sys.argv[2]))"


class StrongEngine:
    """The strong bot in this process: `ask` returns when the search is done."""

    name = NAME

    def __init__(self, nodes: int = NODES) -> None:
        self._search = BeamSearch(nodes)
        self._moves: list[Move] = []

    def ask(self, situation: Situation) -> None:
        self._moves = self._search.suggest(situation)

    def answer(self, wait: bool) -> list[Move] | None:
        return self._moves

    def played(self, move: Move) -> None:
        self._search.played(move)

    def close(self) -> None:
        """There is nothing to end."""


class BackgroundStrongEngine:
    """The strong bot in a process of its own. A thread would hold the GIL, and make keys wait."""

    name = NAME

    def __init__(self, nodes: int = NODES) -> None:
        root = Path(__file__).resolve().parents[2]
        self._bot_process = BotProcess(NAME, [sys.executable, "-P", "-S", "-c", _SERVE, str(root), str(nodes)])
        self._unanswered = 0  # questions; only the last one's answer is still wanted
        self._deadline = 0.0

    def ask(self, situation: Situation) -> None:
        self._bot_process.send({"situation": asdict(situation)})
        self._unanswered += 1
        self._deadline = time.monotonic() + _TIMEOUT

    def answer(self, wait: bool) -> list[Move] | None:
        while message := self._bot_process.receive("moves", self._deadline, wait):
            self._unanswered -= 1
            if not self._unanswered:
                return [_move(fields) for fields in message["moves"]]
        return None

    def played(self, move: Move) -> None:
        self._bot_process.send({"played": asdict(move)})

    def close(self) -> None:
        self._bot_process.close(grace=0)


def serve(nodes: int) -> None:
    """The background process's main loop: answer questions until standard input closes."""
    search = BeamSearch(nodes)
    for message in map(json.loads, sys.stdin):
        if "played" in message:
            search.played(_move(message["played"]))
        else:
            fields = message["situation"]
            moves = search.suggest(Situation(**fields | {"rows": tuple(fields["rows"])}))
            print(json.dumps({"type": "moves", "moves": [vars(move) for move in moves]}), flush=True)


def _move(fields: dict[str, Any]) -> Move:
    return Move(fields["kind"], tuple((x, y) for x, y in fields["cells"]), fields["spin"])
