"""One game in one currency: its amounts, and how far luck took them from what was expected."""

from dataclasses import dataclass
from math import erfc, sqrt

from games.fair.amounts import fixed
from games.fair.messages import Message, joined
from verifier.audit.money import Money

# Lyapunov's ratio. Above it a few bets or rare prizes decide the sum, and the bell curve misleads.
MOST_SKEW = 0.25
RAREST = 100  # nor can it be trusted far out in its tails


@dataclass(slots=True)
class Played:
    money: Money  # of the rounds that give a stake and a payout
    without_amounts: int = 0
    with_odds: int = 0
    variance: float = 0.0
    third: float = 0.0

    @property
    def rounds(self) -> int:
        return self.money.rounds + self.without_amounts

    def add_odds(self, stake: int, variance: float, third: float) -> None:
        self.with_odds += 1
        self.variance += variance * stake**2
        self.third += third * stake**3

    @property
    def luck(self) -> str:
        money = self.money
        if not money.priced:
            return ""
        off = money.priced_result - money.expected
        values = {"count": money.priced, "off": self._shown(abs(off))}
        if off < 0:
            said = Message(
                "unlucky",
                "In {count:,} round you got {off} less than the odds would give on average.",
                "In {count:,} rounds you got {off} less than the odds would give on average.",
                **values,
            )
        else:
            said = Message(
                "lucky",
                "In {count:,} round you got {off} more than the odds would give on average.",
                "In {count:,} rounds you got {off} more than the odds would give on average.",
                **values,
            )
        return joined(said, self._how_rare(off))

    def _how_rare(self, off: int) -> str:
        if self.with_odds != self.money.priced or not self.variance:
            return ""
        swing = sqrt(self.variance)
        if self.third > MOST_SKEW * swing**3:
            return Message(
                "swing",
                "Luck alone moves such bets by about {swing} either way.",
                swing=self._shown(int(float(f"{swing:.2g}"))),
            )
        share = erfc(abs(off) / swing / sqrt(2)) / 2
        if share < 1 / RAREST:
            return Message(
                "rare_luck",
                "In a fair game, about 1 player in {rarest} or fewer strays so far that way.",
                rarest=RAREST,
            )
        return Message(
            "usual_luck",
            "In a fair game, about 1 player in {players} strays as far that way.",
            players=round(1 / share),
        )

    def _shown(self, units: int) -> str:
        return fixed(units, self.money.places, grouped=True)

    def figures(self, *, grouped: bool = False) -> dict[str, str | None]:
        """`expected` is what the priced rounds would pay on average, and `paid_priced` what they did."""
        money = self.money
        amounts = {
            "staked": (money.staked, money.rounds),
            "paid": (money.returned, money.rounds),
            "expected": (money.priced_stake + money.expected, money.priced),
            "paid_priced": (money.priced_stake + money.priced_result, money.priced),
        }
        return {
            name: fixed(units, money.places, grouped=grouped) if rounds else None
            for name, (units, rounds) in amounts.items()
        }
