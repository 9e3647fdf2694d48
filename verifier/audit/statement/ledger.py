"""A history's bets in one currency, added up by game and by time as they are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappush, heappushpop

from games.fair.messages import phrase
from verifier.audit.money import Money
from verifier.audit.statement.timeline import Timeline
from verifier.engine import pay
from verifier.engine.risks import RiskTaken

DOLLARS = "usd"
MOST_NAMES, MOST_BETS = 2_000, 5
_THE_REST = phrase("All further games")


@dataclass(slots=True)
class PlayedBet:
    game: str  # its name
    at: int | None
    stake: int
    payout: int
    expected: int | None  # its expected result, which is negative
    risks: Sequence[RiskTaken] = ()  # where its odds are known
    is_declared: bool = False  # `expected` is the casino's word

    @property
    def result(self) -> int:
        return self.payout - self.stake

    def at_a_stake_of(self, stake: int) -> "PlayedBet":
        was, payout, expected = self.stake, self.payout, self.expected
        payout = payout and (2 * payout * stake + was) // (2 * was)
        expected = expected and (2 * expected * stake + was) // (2 * was)
        return PlayedBet(self.game, self.at, stake, payout, expected, self.risks, self.is_declared)


class Ledger:
    def __init__(self, currency: str, places: int) -> None:
        self.currency, self.places, self.rounds = currency, places, 0
        self.games: dict[str, Money] = {}
        self.declared = Money(places)  # the bets that only the casino has priced
        self.dated, self.undated = Timeline(), Timeline()
        self.at_once = Timeline()  # the dated ones by their count, while all have the same date
        self.largest: list[tuple[int, int, int, PlayedBet]] = []  # a heap, by what was won or lost

    def add(self, bet: PlayedBet) -> None:
        self.rounds += 1
        stake, expected, result = bet.stake, bet.expected, bet.payout - bet.stake
        (self.games.get(bet.game) or self._new_game(bet.game)).add(stake, bet.payout, expected)
        if bet.is_declared:
            self.declared.add(stake, bet.payout, expected)
        luck = 0 if expected is None else result - expected
        if bet.at is None:
            self.undated.add(self.undated.rounds + 1, stake, result, luck, bet.risks)
        else:
            self.dated.add(bet.at, stake, result, luck, bet.risks)
            if not self.dated.has_length:
                self.at_once.add(self.dated.rounds, stake, result, luck, bet.risks)
        if len(self.largest) < MOST_BETS:
            heappush(self.largest, (abs(result), -(bet.at or 0), -self.rounds, bet))
        elif abs(result) >= self.largest[0][0]:
            heappushpop(self.largest, (abs(result), -(bet.at or 0), -self.rounds, bet))

    def _new_game(self, name: str) -> Money:
        name = name if len(self.games) < MOST_NAMES else _THE_REST
        return self.games.setdefault(name, Money(self.places))


class Ledgers:
    """Until the last bet, nobody knows whether a history keeps to one currency."""

    def __init__(self) -> None:
        self.own: Ledger | None = None
        self.in_dollars = Ledger(DOLLARS, pay.PLACES)
        self.is_mixed = self.has_values = False

    def add(self, bet: PlayedBet, currency: str, places: int, dollars: int | None = None) -> None:
        """`dollars` is what the casino says that the stake was worth. We use no rate of our own."""
        if not self.is_mixed:
            self.own = self.own or Ledger(currency, places)
            if currency == self.own.currency:
                self.own.add(bet)
            else:
                self.own, self.is_mixed = None, True
        if dollars is None and currency != DOLLARS:
            return
        self.has_values |= dollars is not None
        if currency == DOLLARS or not (bet.stake or bet.payout):
            self.in_dollars.add(bet)
        elif bet.stake and dollars is not None:  # a free bet's prize has no rate to go by
            self.in_dollars.add(bet.at_a_stake_of(dollars))

    @property
    def chosen(self) -> Ledger | None:
        return self.own or (self.in_dollars if self.has_values and self.in_dollars.rounds else None)
