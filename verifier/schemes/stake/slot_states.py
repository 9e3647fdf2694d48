"""The slots' bets in Stake's archive. Their pay tables are unknown, so only their sums are checked."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from games.fair.amounts import Figure, fixed
from games.fair.messages import Message
from verifier.engine.evidence import Remark
from verifier.engine.pay import TOLERANCE
from verifier.engine.records import Given, amount, as_text
from verifier.schemes.stake.slots import view
from verifier.schemes.stake.states import BetState, Paid, expect

FREE_SPINS_PRICE = 37  # in stakes of one spin
_COIN_UNIT = Fraction(1, 10**8)

Stop = Annotated[int, Meta(ge=0, le=40)]


def _exact(number: Decimal) -> Fraction:
    return Fraction(as_text(number))


class PayLine(Struct):
    multiplier: Decimal


class Spin(Struct, rename="camel"):
    offsets: Annotated[list[Stop], Meta(min_length=5, max_length=5)]
    paylines: list[PayLine]
    round_multiplier: Decimal
    total_multiplier: Decimal
    scatter_multiplier: Decimal | None = None
    bonus_total: int = 0
    view: list[list[str]] | None = None


class Scarab(BetState):
    rounds: Annotated[list[Spin], Meta(min_length=1)]
    total_multiplier: Decimal

    def is_bought(self) -> bool:
        first = self.rounds[0]
        scatters = sum(reel.count("scatter") for reel in view(first.offsets))
        return first.bonus_total > 0 and scatters < 3

    def price(self) -> int | None:
        """In stakes of one spin. None where that is not known."""
        return None if self.is_bought() else 1

    def given(self) -> Given:
        spins = [" ".join(map(str, spin.offsets)) for spin in self.rounds]
        return {"claimed": spins} | ({"bought": "yes"} if self.is_bought() else {})

    def fault(self, paid: Paid) -> Remark | None:
        if any(spin.view not in (None, view(spin.offsets)) for spin in self.rounds):
            why = Message("other_view", "The symbols shown are not those at the reels' stops.")
            return Remark("failure", "outcome", why)
        total, sums = Fraction(), []
        for spin in self.rounds:
            wins = [
                spin.scatter_multiplier or Decimal(),
                *(each.multiplier for each in spin.paylines),
            ]
            total += (won := sum(map(_exact, wins), Fraction()))
            sums += [(spin.round_multiplier, won), (spin.total_multiplier, total)]
        sums.append((self.total_multiplier, total))
        stake, payout, times = map(amount, (paid.amount, paid.payout, paid.payout_multiplier))
        if (price := self.price()) and times is not None:
            sums.append((times, total / price))
        if price and stake is not None and payout is not None:
            sums.append((payout, _exact(stake) * total / price))
        for said, due in sums:
            if abs(_exact(said) - due) > due * TOLERANCE + _COIN_UNIT:
                why = Message(
                    "does_not_add_up",
                    "The wins that this bet lists come to {due} where it records {said}.",
                    due=Figure(fixed(round(due * 10**8), 8)),
                    said=Figure(as_text(said)),
                )
                return Remark("failure", "payout", why)
        return None


class Tome(Scarab):
    def price(self) -> int:
        return FREE_SPINS_PRICE if self.is_bought() else 1


class View(Struct):
    view: list[list[str]]


class Samurai(BetState):
    """No winning bet has been seen, so how its figures add up is not known."""

    rounds: Annotated[list[View], Meta(min_length=1)]

    def given(self) -> Given:
        spins = [[symbol for reel in spin.view for symbol in reel] for spin in self.rounds]
        for spin in spins:
            expect(spin, 18)
        return {"claimed": [" ".join(spin) for spin in spins]}
