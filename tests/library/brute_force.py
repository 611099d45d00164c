"""Finds resting places by trying every input on real games. It shares nothing with the library's search."""

from copy import deepcopy

from core.controls import CCW, CW, HALF, HARD, HOLD, LEFT, RIGHT, SOFT

SPINS = ("none", "mini", "full")


def forked(game):
    """A game whose piece and controls are its own. Nothing else changes until a lock, so the rest is shared."""
    fork = _shallow(game)
    fork.piece, fork.controls = _shallow(game.piece), _shallow(game.controls)
    fork.controls.game, fork.controls.charges = fork, game.controls.charges[:]
    return fork


def _shallow(part):
    twin = object.__new__(type(part))
    vars(twin).update(vars(part))
    return twin


def whole_copy(game):
    shared = (game.rules, game.setup, *game.rules.shapes)
    return deepcopy(game, {id(part): part for part in shared})


def tap(game, control):
    game.press(control)
    game.release(control)


def _go_down(game):
    """By a tap where that works, and otherwise by waiting."""
    y, pieces = game.piece.y, game.pieces
    tap(game, SOFT)
    while game.piece.y == y and game.pieces == pieces:
        game.piece.fall_timer = max(game.piece.fall_timer, game.piece.period - 50_000)  # skip the dull ticks
        game.tick()


def _locked(game):
    pieces = game.pieces
    game = whole_copy(game)
    tap(game, HARD)
    while game.pieces == pieces:
        game.piece.fall_timer = game.piece.period
        game.tick()
    return tuple(game.lock.shape.cells(game.lock.x, game.lock.y)), SPINS[game.lock.spin]


def _rests(start):
    seen, rests, waiting = {}, {}, [start]
    for game in waiting:
        piece = game.piece
        if piece.y == piece.ghost_y:
            rests.setdefault((piece.shape, piece.x, piece.y, piece.kick), game)
        state = piece.shape, piece.x, piece.y, piece.lowest
        if piece.out_of_moves or seen.get(state, 99) <= piece.restarts:
            continue
        seen[state] = piece.restarts
        for control in (LEFT, RIGHT, CW, CCW, HALF, SOFT):
            fork = forked(game)
            fork._lock = lambda by_itself: None  # a move that locks is put off, and `_locked` sees to it
            if control != SOFT:
                tap(fork, control)
            elif piece.y != piece.ghost_y:
                _go_down(fork)
            del fork._lock
            waiting.append(fork)
    return {_locked(_with_own_mode(game)) for game in rests.values()}


def _with_own_mode(game):
    game.mode = _shallow(game.mode)
    game.mode.game = game
    return game


def resting_places(game):
    """A set of (cells, spin, hold), for a game with a piece in play and no key down."""
    found = {(*rest, False) for rest in _rests(whole_copy(game))}
    held = whole_copy(game)
    tap(held, HOLD)
    if game.may_hold and not held.may_hold and not held.over:
        found |= {(*rest, True) for rest in _rests(held)}
    return found
