"""Rock, paper, scissors: each win climbs the ladder, and a tie changes nothing.

>>> from games.fair.rules import Bet, Terms
>>> from games.fair.stream import draws
>>> bet = Bet(stake=2_500_000, terms=Terms(edge=100), params={})
>>> moves = ["rock", "paper", "rock", "rock", "cashout"]
>>> state = RULES.replay(bet, moves, draws("0" * 63 + "1", "café 7", 11)).state
>>> state.outcomes, state.multiplier, state.payout
(('rock', 'paper', 'scissors', 'scissors'), 38800, 9700000)
"""

from games.fair.ladder import Ladder
from games.fair.messages import phrase


class RockPaperScissors(Ladder):
    slug = "rps"
    name = phrase("Rock, paper, scissors")
    summary = phrase("Beat the dealer's hand and climb the ladder.")
    faces = ("rock", "paper", "scissors")
    beats = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
    ties = 1


RULES = RockPaperScissors()
