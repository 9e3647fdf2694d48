from typing import Any

from games.fair.amounts import hundredths_text
from games.fair.fields import Values
from games.fair.messages import phrase
from games.fair.point import HIGHEST_TARGET, LOWEST_TARGET, chance_of_reaching
from games.fair.strategy import uncapped
from games.limbo.rules import RULES
from games.rounds.odds import InstantOdds

TARGETS = (
    LOWEST_TARGET,
    110,
    150,
    200,
    300,
    500,
    1_000,
    2_500,
    10_000,
    100_000,
    1_000_000,
    HIGHEST_TARGET,
)


class LimboOdds(InstantOdds):
    typical = phrase("target 2.00")
    bets = {"even": {"target": "2.00"}, "safe": {"target": "1.10"}, "long": {"target": "100.00"}}

    def sheet(self, values: Values) -> dict[str, Any]:
        bets = [uncapped(values["edge"], target=hundredths_text(t)) for t in TARGETS]
        return {
            **self.by_target(phrase("Return by target"), phrase("target"), bets, log_x=True),
            "lowest": LOWEST_TARGET,
            "busts": 1 - chance_of_reaching(LOWEST_TARGET, values["edge"]),
        }


ODDS = LimboOdds(RULES)
