"""Before each match, each end sends an offer: it says that the player is ready, and with which options."""

from __future__ import annotations

from collections import namedtuple

from core.catalog import Setup
from core.link import FOUL, OFFER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.link.connection import Connection

# The match's seed is the sum of the two offers'. `handling` is DAS, ARR and the speed of soft drop.
# `instant` is the option of fast clears, which applies only if both have it on.
Offer = namedtuple("Offer", ("seed", "handling", "instant"))
_SEED_SHIFTS = (0, 7, 14, 21)
_OFFER_BYTES = 9
_MOST_HANDLING = 100  # a replay with a larger value would be refused


def send_offer(connection: Connection, seed: int, handling: tuple[int, ...], instant: int) -> Offer:
    """Returns the offer as the rival will read it."""
    for byte in [OFFER] + [seed >> shift & 127 for shift in _SEED_SHIFTS] + list(handling) + [instant]:
        connection.put(byte)
    return Offer(seed & (1 << 28) - 1, handling, instant)


def take_offer(connection: Connection) -> Offer | None:
    """The rival's offer, once all of it has arrived. Anything else in its place is a FOUL."""
    if connection.unread < _OFFER_BYTES:
        return None
    kind = connection.take()
    seed = sum([connection.take() << shift for shift in _SEED_SHIFTS])
    offer = Offer(seed, (connection.take(), connection.take(), connection.take()), connection.take())
    if kind != OFFER or max(offer.handling) > _MOST_HANDLING:
        connection.state = FOUL
        return None
    return offer


def setup_of(side: Offer, other: Offer) -> Setup:
    """The setup for the game of the player who offered `side`."""
    settings = {"instant_clears": 1} if side.instant and other.instant else {}
    setup = Setup(mode="match", seed=side.seed + other.seed, handling=side.handling, settings=settings)
    setup.format = 2  # as the other end may be an older release. In a match, format 3 differs only from level 20
    return setup
