"""The statement: its figures, once every bet has been read."""

from functools import cached_property

from games.fair.amounts import fixed
from games.fair.records import timestamp
from verifier.audit.money import Money
from verifier.audit.statement import luck, wording
from verifier.audit.statement.currencies import CHIPS, NEAR_A_DOLLAR, CurrencyUnit
from verifier.audit.statement.ledger import Ledger, Ledgers
from verifier.audit.statement.timeline import month_of
from verifier.engine import dates

PLAYS, MOST_CASES = 20_000, 500
LONG_SESSION = 3 * 3_600_000
LARGE_LOSS = 500  # dollars, or average stakes where the currency's worth is not known


class PlayStatement:
    """Over the same bets, the result is `luck`, less `cost`, plus `unpriced`."""

    def __init__(self, ledger: Ledger, in_dollars: Ledger, rounds: int, is_partial: bool) -> None:
        self.is_partial = is_partial
        self.ledger, self._in_dollars, self.is_converted = ledger, in_dollars, ledger is in_dollars
        self.rounds, self.left_out = ledger.rounds, max(0, rounds - ledger.rounds)
        games = ledger.games.values()
        self.staked, self.paid = sum(g.staked for g in games), sum(g.returned for g in games)
        self.result, self.priced = self.paid - self.staked, sum(g.priced for g in games)
        self.cost = sum(each.cost for each in games)
        self.unpriced = self.result - sum(each.priced_result for each in games)
        self.luck = self.result - self.unpriced + self.cost
        self.unit = CurrencyUnit(ledger.currency, ledger.places, self.staked)
        self.months, self.sessions = ledger.dated.months(), ledger.dated.sessions()
        dated = ledger.dated if ledger.dated.has_length else ledger.at_once
        self.timeline = max(dated, ledger.undated, key=lambda each: each.rounds)
        self.is_dated = self.timeline is ledger.dated
        self.fall = self.timeline.deepest_fall()
        self.largest = [bet for size, _, _, bet in sorted(ledger.largest, reverse=True) if size]
        both = (*ledger.dated.periods, *ledger.undated.periods)
        self.known_odds = luck.together(chances for _, chances in both)

    @classmethod
    def of(cls, ledgers: Ledgers, rounds: int, is_partial: bool) -> "PlayStatement | None":
        """`rounds` is all that the audit has counted, and `is_partial` that it stopped early."""
        return (
            cls(ledgers.chosen, ledgers.in_dollars, rounds, is_partial) if ledgers.chosen else None
        )

    @property
    def games(self) -> list[tuple[str, Money]]:
        """What lost most comes first."""
        return sorted(self.ledger.games.items(), key=lambda each: (each[1].result, each[0]))

    @property
    def shown_luck(self) -> int:
        """So that the rounded figures add up too."""
        result, unpriced, cost = map(self.unit.round, (self.result, self.unpriced, self.cost))
        return result - unpriced + cost

    @cached_property
    def rarity(self) -> str:
        return self.known_odds.how_rare(PLAYS, MOST_CASES)

    @property
    def calls_for_help(self) -> bool:
        if any(each.last - each.first >= LONG_SESSION for each in self.sessions):
            return True
        large: int = LARGE_LOSS * 10**self.ledger.places
        if self.ledger.currency in NEAR_A_DOLLAR:
            return -self.result >= large
        if self._in_dollars.rounds:
            return -sum(each.result for each in self._in_dollars.games.values()) >= large
        is_money = self.ledger.currency != CHIPS
        return is_money and -self.result * self.rounds > LARGE_LOSS * self.staked

    def sentences(self) -> list[str]:
        """All that it says, in order, for the command line and the saved report."""
        parts = (
            *(wording.bottom_line, wording.on_luck, wording.on_sources),
            *(wording.on_time, wording.on_games),
        )
        said = [sentence for part in parts for sentence in part(self)]
        return [*said, wording.HELP] if self.calls_for_help else said

    def as_json(self) -> dict[str, object]:
        def exact(units: int) -> str:
            return fixed(units, self.ledger.places)

        months = self.months
        return {
            "currency": self.ledger.currency,
            "rounds": self.rounds,
            "rounds_priced": self.priced,
            "rounds_left_out": self.left_out,
            "staked": exact(self.staked),
            "paid": exact(self.paid),
            "expected_cost": exact(self.cost) if self.priced else None,
            "declared_cost": exact(self.ledger.declared.cost),
            "luck": exact(self.luck) if self.priced else None,
            "unpriced_result": exact(self.unpriced),
            "deepest_fall": exact(self.fall.depth),
            "first": timestamp(dates.moment(months[0].first)) if months else None,
            "last": timestamp(dates.moment(months[-1].last)) if months else None,
            "sessions": len(self.sessions) or None,
            "months": [
                {
                    "month": month_of(each.first),
                    "rounds": each.rounds,
                    "staked": exact(each.staked),
                    "paid": exact(each.staked + each.result),
                }
                for each in months
            ],
            "sentences": self.sentences(),
        }
