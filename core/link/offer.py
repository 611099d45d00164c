"""Before each match, both ends say that they are ready, and how they play."""

from __future__ import annotations

from collections import namedtuple

from core.catalog import Setup
from core.link import FOUL, OFFER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.link.line import Line

# The seed is half of the match's. `instant` is the option of fast clears, which holds if both have it.
Offer = namedtuple("Offer", ("seed", "handling", "instant"))
_SEED_SHIFTS = (0, 7, 14, 21)
_OFFER_BYTES = 9
_MOST_HANDLING = 100  # that a replay may have


def send_offer(line: Line, seed: int, handling: tuple[int, ...], instant: int) -> Offer:
    for byte in [OFFER] + [seed >> shift & 127 for shift in _SEED_SHIFTS] + list(handling) + [instant]:
        line.put(byte)
    return Offer(seed & (1 << 28) - 1, handling, instant)


def take_offer(line: Line) -> Offer | None:
    if line.unread < _OFFER_BYTES:
        return None
    kind = line.take()
    seed = sum([line.take() << shift for shift in _SEED_SHIFTS])
    offer = Offer(seed, (line.take(), line.take(), line.take()), line.take())
    if kind != OFFER or max(offer.handling) > _MOST_HANDLING:
        line.state = FOUL
        return None
    return offer


def setup_of(side: Offer, other: Offer) -> Setup:
    settings = {"instant_clears": 1} if side.instant and other.instant else {}
    return Setup(mode="match", seed=side.seed + other.seed, handling=side.handling, settings=settings)
