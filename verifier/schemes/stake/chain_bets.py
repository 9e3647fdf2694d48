"""The archive's crash and slide bets. They name their round and its salt, and no hash or result."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from verifier.engine.typed import typed

TYPES = ("crash", "slide")


class _Bet(Struct, rename="camel"):
    amount: Decimal
    payout: Decimal
    payout_multiplier: Decimal
    seed: str
    seed_number: int
    cashout_at: Decimal
    result: Literal["autocashout", "busted", "stopped"]


def given(raw: Mapping[str, object]) -> dict[str, object]:
    bet = typed(raw, _Bet, strict=False)
    paid = bet.payout_multiplier
    ending: dict[str, object] = {"status": "lost" if bet.result == "busted" else "won"}
    if bet.result == "stopped" and paid.is_finite():
        # Only the multiplier records the moment of a cash-out by hand, and none is before 1.00.
        ending = {"cashed_at": max(paid, Decimal(1))}
    return ending | {
        "round": bet.seed_number,
        "salt": bet.seed,
        "target": bet.cashout_at,
        "stake": bet.amount,
        "payout": bet.payout,
        "multiplier": paid,
    }
