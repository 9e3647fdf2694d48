"""Coin flip: each right call climbs the ladder, and the tenth cashes out.

>>> from games.fair.rules import Bet, Terms
>>> from games.fair.stream import draws
>>> bet = Bet(stake=2_500_000, terms=Terms(edge=200), params={})
>>> state = RULES.replay(bet, ["heads", "cashout"], draws("0" * 63 + "1", "fairhand", 12)).state
>>> state.outcomes, state.multiplier, state.payout
(('heads',), 19600, 4900000)
"""

from games.fair.amounts import Edge
from games.fair.ladder import Ladder


class CoinFlip(Ladder):
    slug = "coin"
    name = "Own coin"
    summary = "Call heads or tails, up to ten times running."
    default_edge = Edge(200)
    faces = ("heads", "tails")
    beats = {"heads": "heads", "tails": "tails"}
    most_wins = 10


RULES = CoinFlip()
