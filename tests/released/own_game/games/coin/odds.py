from games.coin.rules import RULES

from games.rounds.ladder_odds import LadderOdds

ODDS = LadderOdds(RULES)
