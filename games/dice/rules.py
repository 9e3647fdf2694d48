"""Dice: one roll from 0.00 to 99.99, under a target or over it.

>>> from games.fair.stream import draws
>>> bet = Bet(stake=2_500_000, terms=Terms(edge=100), params={"target": "75.25", "side": "under"})
>>> state = RULES.start(bet, draws("0" * 63 + "1", "café 7", 3))
>>> state.outcomes, state.status, multiplier_text(state.multiplier)
(('21.53',), 'won', '1.3156')
"""

from fractions import Fraction

from games.fair.amounts import (
    WHOLE,
    Edge,
    Figure,
    Multiplier,
    Point,
    fixed,
    floor4,
    hundredths_text,
    multiplier_text,
    times,
)
from games.fair.fields import Field
from games.fair.instant import Instant, point_of, target_field
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from games.fair.rules import Bet, State, Terms
from games.fair.stream import below

ROLLS = 10_000


def most_winning_rolls(edge: Edge) -> int:
    """The most that still pay 1.01."""
    return (WHOLE - edge) * 100 // 101


def winning_rolls(bet: Bet) -> int:
    target = point_of(bet.params["target"])
    return target if bet.params["side"] == "under" else ROLLS - target


class Dice(Instant):
    slug = "dice"
    name = phrase("Dice")
    summary = phrase("Set your own chance, then roll under or over.")
    params = (
        target_field("49.50"),
        Field("side", phrase("Side"), choices=("under", "over"), example="under"),
    )
    sides = ROLLS

    def outcome(self, h: int, terms: Terms) -> str:
        return hundredths_text(below(h, ROLLS))

    def pays(self, bet: Bet) -> Multiplier:
        ways, most = winning_rolls(bet), most_winning_rolls(bet.terms.edge)
        if not 1 <= ways <= most:
            side = bet.params["side"]
            ends = (1, most) if side == "under" else (ROLLS - most, ROLLS - 1)
            lowest, highest = map(hundredths_text, ends)
            raise Refusal.of(
                "target_out_of_range",
                "A target to roll {side} is from {lowest} to {highest}.",
                "target",
                side=side,
                lowest=Figure(lowest),
                highest=Figure(highest),
            )
        return floor4(WHOLE - bet.terms.edge, ways)

    def chance(self, bet: Bet) -> Fraction:
        return Fraction(winning_rolls(bet), ROLLS)

    def wins(self, bet: Bet, outcome: Point) -> bool:
        return (outcome < point_of(bet.params["target"])) == (bet.params["side"] == "under")

    def drift(self, bet: Bet, multiplier: Multiplier) -> int:
        return winning_rolls(bet) * times(bet.stake, multiplier) - ROLLS * bet.stake

    def explain_draw(self, h: int, terms: Terms) -> str:
        return phrase("floor(fraction × {rolls}) / 100", rolls=ROLLS)

    def explain_multiplier(self, state: State) -> list[str]:
        bet = state.bet
        ways, kept = winning_rolls(bet), fixed(WHOLE - bet.terms.edge, 4)
        return [
            phrase(
                "{side} {target} wins on {ways} of {rolls} rolls",
                ways=ways,
                rolls=ROLLS,
                side=bet.params["side"],
                target=Figure(bet.params["target"]),
            ),
            f"floor4({kept} × {ROLLS} / {ways}) = {multiplier_text(self.pays(bet))}",
        ]


RULES = Dice()
