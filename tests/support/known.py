"""Known answers for the house's games, from the worked rounds of the rules' specification."""

from dataclasses import dataclass, field

SEED = "0" * 63 + "1"
COMMITMENT = "c386d8e8d07342f2e39e189c8e6c57bb205bb373fe4e3a6f69404a8bb767b417"


@dataclass(frozen=True)
class Known:
    game: str
    nonce: int
    stake: str
    moves: str
    outcomes: str
    multiplier: str
    payout: str
    more: dict = field(default_factory=dict)

    def inputs(self, **changes):
        return {
            "server_seed": SEED,
            "commitment": COMMITMENT,
            "client_seed": "fairhand",
            "nonce": str(self.nonce),
            "stake": self.stake,
            **({"moves": self.moves} if self.moves else {}),
            "claimed": self.outcomes,
            "payout": self.payout,
            **self.more,
            **changes,
        }


CAFE = {"client_seed": "café 7"}
# fmt: off
ROUNDS = [
    Known("hilo", 0, "0.10", "skip,skip,same", "QC,9S,AH,6D", "0.00", "0.00"),
    Known("hilo", 20, "0.30", "lower,higher,lower,higher,lower,higher,lower,higher,cashout", "10S,5D,10S,5D,7D,AD,7S,6C,9D", "20.77", "6.231"),
    Known("hilo", 21, "0.30", "lower,higher,lower,lower,higher,higher,lower,higher,cashout", "JS,9H,KS,9S,2H,10S,KS,5C,JS", "26.2259", "7.86777", {"pricing": "flat"}),
    Known("hilo", 22, "0.30", "lower,lower,higher,lower,lower,cashout", "10D,9D,5S,KD,9S,5D", "4.12", "1.236", {"edge": "1.50"}),
    Known("rps", 6, "2.50", "scissors,rock,paper", "scissors,rock,scissors", "0.00", "0.00"),
    Known("rps", 11, "2.50", "rock,paper,rock,rock,cashout", "rock,paper,scissors,scissors", "3.88", "9.70", CAFE),
    Known("rps", 23, "0.30", "scissors,scissors,rock,rock,rock,scissors", "paper,paper,scissors,scissors,scissors,paper", "58.45", "10.30", {"max_profit": "10"}),
    Known("flip", 2, "2.50", "tails", "heads", "0.00", "0.00"),
    Known("flip", 24, "0.30", "tails,heads,tails,heads,tails,tails,tails,heads,tails,tails", "tails,heads,tails,heads,tails,tails,tails,heads,tails,tails", "836.68", "251.004"),
    Known("dice", 3, "2.50", "", "21.53", "1.3156", "3.289", {**CAFE, "target": "75.25", "side": "under"}),
    Known("dice", 8, "0.10", "", "9.39", "0.00", "0.00", {"target": "10.00", "side": "over"}),
    Known("limbo", 4, "0.10", "", "1.30", "0.00", "0.00", {"target": "10.00"}),
    Known("limbo", 19, "0.10", "", "7.83", "1.15", "0.115", {**CAFE, "target": "1.15"}),
]
# fmt: on


def known(nonce):
    return next(each for each in ROUNDS if each.nonce == nonce)


def seat(player, nonce=0, client_seed="fairhand"):
    """Give a player an active pair on the known seed."""
    from games.rounds import seeds

    pair = seeds.rotate(player=player, client_seed=client_seed)
    pair.secret, pair.commitment, pair.round_count = SEED, COMMITMENT, nonce
    pair.save()


def showing(rules, *faces):
    """A stream on which the rules draw these faces."""
    from games.fair import stream

    return lambda cursor: stream.showing(rules.faces, faces[cursor])


def bet(stake=1_000_000, edge=100, max_profit=10**12, **params):
    from games.fair.rules import Bet, Terms

    return Bet(stake, Terms(edge, max_profit), params)


def balance(player):
    player.wallet.refresh_from_db()
    return player.wallet.balance
