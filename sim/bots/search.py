"""The strong bot's beam search, with one layer for each piece that it can see.

After a move, the nodes that descend from it are kept, so each new preview costs one more layer and not a new search.
Effort is counted in nodes and all arithmetic is in integers, so every machine plays the same game.
"""

from __future__ import annotations

from dataclasses import dataclass
from operator import itemgetter

from core.lock import FULL, NO_SPIN
from core.rules.modern import _COMBO_GARBAGE, _GARBAGE
from sim.bots.bitboard import from_cells, from_rows, full_rows, to_cells, without_rows
from sim.bots.engine import Move, Situation
from sim.bots.evaluate import ROW_SENT, Evaluation
from sim.bots.moves import resting_places

NODES = 2000  # placements evaluated for each new preview
_NEW_BEAM_SHARE = 3  # a new beam has every layer to grow, so each gets only this fraction of the nodes
_KEPT = 400  # the beam's width: how many of a layer's best nodes are kept

_PERFECT_GARBAGE = 10
_TOPPED_OUT = -1_000_000  # below the value of any stack that a piece can spawn on


@dataclass(slots=True, eq=False)
class _Node:
    """A position, and the move that made it."""

    value: int  # `earned`, plus the evaluation of the position
    earned: int  # the rewards for the moves that led here
    board: int
    reserve: str  # the held piece, or with an empty hold the piece in play: the choice is between the same two
    back_to_back: bool
    streak: int
    incoming: int
    risen: int = 0  # rows of garbage under `board`, which leaves them out because their holes can't be known
    parent: _Node | None = None
    kind: str = ""
    cells: int = 0
    spin: int = NO_SPIN

    def move(self) -> Move:
        return Move(self.kind, tuple(to_cells(self.cells)), self.spin)

    def position(self) -> tuple[object, ...]:
        return self.board, self.reserve, self.back_to_back, self.streak, self.incoming, self.risen


# A node's fields, in order. Most children are dropped at once, and a tuple is much quicker to make than a node.
_Fields = tuple[int, int, int, str, bool, int, int, int, _Node, str, int, int]
_Layer = dict[tuple[int, str, bool], _Fields]  # by board, reserve piece and back-to-back


class BeamSearch:
    """Chooses moves for one game, and keeps its beam from each move to the next."""

    def __init__(self, nodes: int = NODES, evaluation: Evaluation | None = None) -> None:
        self._nodes, self._evaluation = nodes, evaluation or Evaluation()
        self._root = _Node(0, 0, 0, "", False, 0, 0)
        self._beam: list[_Node] = []  # the deepest layer, the best first
        self._grown = ""  # the pieces from the root to the beam
        self._instant = False

    def suggest(self, situation: Situation) -> list[Move]:
        """Every possible move, the best first."""
        root, coming = _root_of(situation)
        nodes = self._nodes
        if not (
            self._beam
            and (situation.may_hold or not root.reserve)
            and root.position() == self._root.position()
            and coming.startswith(self._grown)
            and situation.instant == self._instant
        ):
            self._root, self._beam, self._grown, self._instant = root, [root], "", situation.instant
            nodes //= _NEW_BEAM_SHARE
        for kind in coming[len(self._grown) :]:
            layer = self._grow(self._beam, kind, nodes, situation.may_hold or bool(self._grown))
            if not layer:
                break
            self._beam, self._grown = layer, self._grown + kind
        if not self._grown:
            return []
        favoured = dict.fromkeys(map(self._first_step, self._beam))
        others = self._grow([root], coming[0], 1, situation.may_hold)
        return list(dict.fromkeys(node.move() for node in (*favoured, *others)))

    def outlook(self, situation: Situation, first: Move | None = None) -> tuple[int, Move | None]:
        """The value of the best line through the previews, and its first move. `first` forces that. No beam is kept."""
        root, coming = _root_of(situation)
        self._root, self._beam, self._instant = root, [], situation.instant
        layer: _Layer = {}
        if first:
            reserve = root.reserve if first.kind == coming[0] else coming[0]
            self._add_children(layer, root, first.kind, reserve, {from_cells(first.cells): first.spin})
        beam = _best_of(layer) if first else self._grow([root], coming[0], 1, situation.may_hold)
        for kind in coming[1:]:
            beam = self._grow(beam, kind, self._nodes, True)
        return (beam[0].value, self._first_step(beam[0]).move()) if beam else (_TOPPED_OUT, None)

    def played(self, move: Move) -> None:
        """Keep only the part of the beam that follows from this move."""
        steps = [self._first_step(node) for node in self._beam] if self._grown else []
        chosen = next((step for step in dict.fromkeys(steps) if step.move() == move), None)
        self._beam = [node for node, step in zip(self._beam, steps, strict=False) if step is chosen]
        if chosen:
            self._root, self._grown = chosen, self._grown[1:]
            chosen.parent = None  # frees the earlier nodes

    def _first_step(self, node: _Node) -> _Node:
        while node.parent and node.parent is not self._root:
            node = node.parent
        return node

    def _grow(self, beam: list[_Node], coming: str, nodes: int, may_hold: bool) -> list[_Node]:
        """Expand the beam's best nodes until there are `nodes` children, and return the best of those, in order."""
        layer: _Layer = {}
        for parent in beam:
            if len(layer) >= nodes:
                break
            self._add_children(layer, parent, coming, parent.reserve)
            if may_hold and parent.reserve not in ("", coming):
                self._add_children(layer, parent, parent.reserve, coming)
        return _best_of(layer)

    def _add_children(
        self, layer: _Layer, parent: _Node, kind: str, reserve: str, places: dict[int, int] | None = None
    ) -> None:
        evaluation = self._evaluation
        in_hand = evaluation.in_hand.get(reserve, 0)
        for cells, spin in (places or resting_places(parent.board, kind, self._instant)).items():
            board, earned, back_to_back = parent.board | cells, parent.earned, parent.back_to_back
            if full := full_rows(board):
                board, lines = without_rows(board, full), full.bit_count()
                back_to_back = lines == 4 or spin != NO_SPIN
                sent = garbage(spin, lines, back_to_back and parent.back_to_back, parent.streak, not board)
                earned += sent * ROW_SENT + evaluation.clears[spin][lines]
                streak, incoming, risen = parent.streak + 1, max(0, parent.incoming - sent), parent.risen
            else:
                streak, incoming, risen = 0, 0, parent.risen + parent.incoming
            if kind == "T" and not (full and spin == FULL):
                earned += evaluation.wasted_t
            key = board, reserve, back_to_back
            if (known := layer.get(key)) and known[1] >= earned:
                continue
            value = earned + in_hand + back_to_back * evaluation.back_to_back
            value += evaluation.stack_value(board, incoming + risen)
            layer[key] = value, earned, board, reserve, back_to_back, streak, incoming, risen, parent, kind, cells, spin


def _root_of(situation: Situation) -> tuple[_Node, str]:
    """The first node, and the pieces that come besides its reserve."""
    reserve, coming = situation.held, situation.queue
    if not reserve and situation.may_hold and len(coming) > 1:
        reserve, coming = coming[0], coming[1:]
    board = from_rows(situation.rows)
    return _Node(0, 0, board, reserve, situation.back_to_back, situation.streak, situation.incoming), coming


def _best_of(layer: _Layer) -> list[_Node]:
    return [_Node(*fields) for fields in sorted(layer.values(), key=itemgetter(0), reverse=True)[:_KEPT]]


def garbage(spin: int, lines: int, back_to_back: bool, combo: int, perfect: bool) -> int:
    """The rows that a clear sends."""
    if perfect:
        return _PERFECT_GARBAGE
    return _GARBAGE[spin][lines] + back_to_back + _COMBO_GARBAGE[min(combo, len(_COMBO_GARBAGE) - 1)]
