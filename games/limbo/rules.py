"""Limbo: name a multiplier, and be paid it if the result reaches it.

>>> from games.fair.stream import draws
>>> bet = Bet(stake=100_000, terms=Terms(edge=100), params={"target": "1.15"})
>>> state = RULES.start(bet, draws("0" * 63 + "1", "fairhand", 14))
>>> state.outcomes, state.status, state.payout
(('2.56',), 'won', 115000)
"""

from fractions import Fraction

from games.fair.amounts import WHOLE, Figure, Multiplier, Point, as_multiplier, hundredths_text
from games.fair.instant import Instant, point_of, target_field
from games.fair.messages import phrase
from games.fair.point import HIGHEST_TARGET, chance_of_reaching, check_target, explain_point, point
from games.fair.rules import Bet, State, Terms


class Limbo(Instant):
    slug = "limbo"
    name = phrase("Limbo")
    summary = phrase("Name a multiplier and see if the draw reaches it.")
    params = (target_field("2.00"),)
    sides = WHOLE

    def outcome(self, h: int, terms: Terms) -> str:
        return hundredths_text(min(point(h, terms.edge), HIGHEST_TARGET))

    def pays(self, bet: Bet) -> Multiplier:
        return as_multiplier(check_target(point_of(bet.params["target"])))

    def chance(self, bet: Bet) -> Fraction:
        return chance_of_reaching(point_of(bet.params["target"]), bet.terms.edge)

    def wins(self, bet: Bet, outcome: Point) -> bool:
        return outcome >= point_of(bet.params["target"])

    def drift(self, bet: Bet, multiplier: Multiplier) -> int:
        return -bet.terms.edge * bet.stake

    def explain_draw(self, h: int, terms: Terms) -> str:
        return phrase(
            "{formula}, at most {most}",
            formula=explain_point(terms.edge),
            most=Figure(hundredths_text(HIGHEST_TARGET)),
        )

    def explain_multiplier(self, state: State) -> list[str]:
        values = {"result": Figure(state.outcomes[0]), "target": Figure(state.bet.params["target"])}
        if state.status == "won":
            return [phrase("{result} reaches the target {target}", **values)]
        return [phrase("{result} is below the target {target}", **values)]


RULES = Limbo()
