from games.rounds.ladder_odds import LadderOdds
from games.rps.rules import RULES

ODDS = LadderOdds(RULES)
