"""Fixed ways to play, and measuring them on the real stream against their exact rates."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from games.fair import budget, stream
from games.fair.amounts import CHIP, Chips, Edge
from games.fair.messages import phrase
from games.fair.rules import CASHOUT, Bet, Rules, State, Terms

CLIENT_SEED = "replay"
_BETWEEN_REPORTS = 2_000


def uncapped(edge: Edge, **params: str) -> Bet:
    """One chip with no max profit, so that a price shows the game's own cost."""
    return Bet(Chips(CHIP), Terms(edge, Chips(10**90)), params)


@dataclass(frozen=True)
class Rate:
    label: str
    exact: Fraction
    count: Callable[[State], tuple[int, int]]  # what one round adds above and below the line
    is_share: bool = True


@dataclass(frozen=True)
class Strategy:
    description: str
    play: Callable[[str, int], State]  # server seed, nonce -> the finished round
    rates: Sequence[Rate]


def won(chance: Fraction) -> Rate:
    return Rate(phrase("Rounds won"), chance, lambda state: (state.status == "won", 1))


def returned(share: Fraction) -> Rate:
    return Rate(
        phrase("Returned of what was staked"), share, lambda state: (state.value, state.bet.stake)
    )


def player(
    rules: Rules, bet: Bet, choose: Callable[[State], str] = str, wins: int = 1
) -> Callable[[str, int], State]:
    """Plays `choose`'s move until it has that many wins, and then cashes out."""

    def play(seed: str, nonce: int) -> State:
        draw = stream.draws(seed, CLIENT_SEED, nonce)
        state = rules.start(bet, draw)
        while state.status == "open":
            state = rules.step(state, CASHOUT if len(state.wins) == wins else choose(state), draw)
        return state

    return play


def measure(
    strategy: Strategy, seed: str, rounds: int
) -> Generator[Fraction, None, tuple[int, list[Fraction]]]:
    """Yields the share done. Returns how many rounds there was time for, and each rate as measured."""
    sums = [[0, 0] for _ in strategy.rates]
    for nonce in range(rounds):
        state = strategy.play(seed, nonce)
        for total, rate in zip(sums, strategy.rates, strict=True):
            above, below = rate.count(state)
            total[0] += above
            total[1] += below
        if nonce % _BETWEEN_REPORTS == 0:
            yield Fraction(nonce, rounds)
        if budget.is_spent():
            break
    return nonce + 1, [Fraction(*total) for total in sums]
