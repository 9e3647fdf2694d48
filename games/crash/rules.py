"""Crash: a multiplier climbs until it crashes, and a bet is paid if it gets out in time.

>>> seed = "5c1dc12fb5a1ae519fb8883accda6559caa538a09fc9370d3a6b86a7975b54a3"
>>> CROWD.point(crowd_digest(seed, ["26af8090013c3273c02c"]))
222
>>> cashes_at(target=200, crash_point=222), cashes_at(target=223, crash_point=222)
(200, None)
"""

import hashlib
import hmac
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context, Decimal

from games.fair.amounts import WHOLE, Chips, Edge, Point, as_multiplier, times
from games.fair.instant import check_max_profit
from games.fair.messages import phrase
from games.fair.point import HIGHEST_TARGET, LOWEST_TARGET, check_target, point
from games.fair.refusal import Refusal
from games.fair.stream import leading

VERSION = 1
BETTING_MS = 5_000
PAUSE_MS = 3_000
COUNTED_SEEDS = 3
LONGEST_CHAIN = 20_000_000  # so that a walk to a terminating hash has an end

_GROWTH = Decimal("0.00006")  # per millisecond
_PRECISE = Context(prec=50)


@dataclass(frozen=True)
class TableRules:
    slug: str
    name: str
    summary: str
    edge: Edge

    def point(self, digest: bytes) -> Point:
        return point(leading(digest), self.edge)


CHAIN = TableRules(
    "chain",
    phrase("Crash: chain table"),
    phrase("Live rounds from one hash chain, fixed in advance."),
    Edge(100),
)
CROWD = TableRules(
    "crowd",
    phrase("Crash: crowd table"),
    phrase("Live rounds, seeded by the first three bettors."),
    Edge(300),
)
TABLES = {table.slug: table for table in (CHAIN, CROWD)}


def chain_digest(round_hash: str, salt: str) -> bytes:
    return hmac.digest(salt.encode(), bytes.fromhex(round_hash), "sha256")


def crowd_text(server_seed: str, client_seeds: Sequence[str]) -> str:
    return server_seed + "".join(client_seeds)


def crowd_digest(server_seed: str, client_seeds: Sequence[str]) -> bytes:
    return hashlib.sha512(crowd_text(server_seed, client_seeds).encode()).digest()


def crowd_seed(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{20}", text):
        raise Refusal.of(
            "bad_crowd_seed", "A seed is exactly 20 lower-case hex digits (0 to 9, a to f).", "seed"
        )
    return text


def multiplier_at(ms: int) -> Point:
    """floor2(e^(0.00006 t)), in decimal arithmetic."""
    return Point(int(_PRECISE.multiply(_PRECISE.exp(_GROWTH * ms), 100)))


def time_to(multiplier: int) -> int:
    """The first millisecond at which the curve shows this multiplier or more.

    >>> time_to(200), multiplier_at(11_552), multiplier_at(11_553)
    (11553, 199, 200)
    """
    exact = _PRECISE.divide(_PRECISE.ln(_PRECISE.divide(multiplier, 100)), _GROWTH)
    return int(exact.to_integral_value(ROUND_CEILING))


def highest_target(stake: Chips, max_profit: Chips) -> Point:
    return Point(max(min(100 + max_profit * 100 // stake, HIGHEST_TARGET), LOWEST_TARGET))


def choose_target(stake: Chips, wanted: Point | None, max_profit: Chips) -> Point:
    """The target asked for if it is allowed, or for none the highest that is."""
    target = highest_target(stake, max_profit) if wanted is None else check_target(wanted)
    check_max_profit(stake, as_multiplier(target), max_profit)
    return target


def cashes_at(target: int, crash_point: int, by_hand: int | None = None) -> Point | None:
    """Where a bet gets out: by hand or at its target, whichever comes first. None if it is lost."""
    leaves = target if by_hand is None else min(target, by_hand)
    return Point(leaves) if LOWEST_TARGET <= leaves <= crash_point else None


def payout(stake: int, cashed_at: Point | None) -> Chips:
    return Chips(0) if cashed_at is None else times(Chips(stake), as_multiplier(cashed_at))


def expected(stake: int, edge: int) -> Chips:
    """The same wherever a bet gets out."""
    return Chips(-stake * edge // WHOLE)
