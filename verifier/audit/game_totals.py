"""One game in one currency: its amounts, and how far luck took them from what was expected."""

from dataclasses import dataclass

from games.fair.amounts import fixed
from games.fair.messages import Message, joined
from verifier.audit.money import Money
from verifier.audit.statement.luck import Chances

PLAYS, MOST_CASES = 2_000, 300


@dataclass(slots=True)
class GameTotals:
    money: Money  # of the rounds that give a stake and a payout
    without_amounts: int = 0
    chances: Chances | None = None  # of another house's rounds whose odds are known

    @property
    def rounds(self) -> int:
        return self.money.rounds + self.without_amounts

    @property
    def luck(self) -> str:
        money = self.money
        if not money.priced:
            return ""
        off = money.priced_result + money.cost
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
        if self.chances and self.chances.rounds == money.priced:
            return joined(said, self.chances.how_rare(PLAYS, MOST_CASES))
        return said

    def _shown(self, units: int) -> str:
        return fixed(units, self.money.places, grouped=True)

    def figures(self) -> dict[str, str | None]:
        """`expected` is what the priced rounds would pay on average, and `paid_priced` what they did."""
        money = self.money
        amounts = {
            "staked": (money.staked, money.rounds),
            "paid": (money.returned, money.rounds),
            "expected": (money.priced_stake - money.cost, money.priced),
            "paid_priced": (money.priced_stake + money.priced_result, money.priced),
        }
        return {
            name: fixed(units, money.places) if rounds else None
            for name, (units, rounds) in amounts.items()
        }
