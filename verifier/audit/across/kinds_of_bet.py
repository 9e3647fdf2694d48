"""A bet as trials of known odds, and as something that can be played again at another nonce."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from games.fair import budget
from games.fair.fields import Values
from games.fair.refusal import Refusal
from verifier.audit.across.likelihood import Scored, ScoreOdds, trial
from verifier.audit.checking import Checked
from verifier.audit.odds import SETTLED_AT_ONCE, Kind, Prices, kind_of
from verifier.engine.parts.results import Roll, Times
from verifier.engine.pay import Call
from verifier.engine.scheme import Scheme

MOST_KINDS = 10_000  # of bet. Each holds a round's values, so further kinds are not priced.
_CHOICES = ("target", "side", "moves")  # in a game that is replayed, and so has no pay rule

Trials = tuple[Scored, ...]


def trials_of(calls: Iterable[Call]) -> Trials:
    """Each call scores what a fair price would pay for it."""
    return _trials(tuple(calls))


@lru_cache(4_096)  # so that equal rounds share memory
def _trials(calls: tuple[Call, ...]) -> Trials:
    return tuple([trial(chance, won, 1 / chance) for chance, won in calls if 0 < chance < 1])


@dataclass(eq=False)
class KindOfBet:
    """A kind of bet. This one is made of calls, and is won if its first is."""

    scheme: Scheme
    values: Values  # of the first of its kind
    is_guess: bool = False

    def played(self, checked: Checked) -> Trials:
        assert checked.report is not None
        if not checked.report.outcomes:
            return ()
        return trials_of(self.scheme.calls(checked.report.outcomes, checked.values))

    def at(self, seeds: Values, nonce: int) -> Scored | None:
        budget.check()
        with suppress(Refusal):
            return self._drawn(self.values | seeds | {"nonce": nonce})
        return None

    def _drawn(self, values: Values) -> Scored | None:
        return next(iter(trials_of(self.scheme.calls([], values))), None)


@dataclass(eq=False)
class PricedBet(KindOfBet):
    """One whose every multiplier has a known chance. It scores its multiplier."""

    odds: ScoreOdds = field(kw_only=True)
    seen: dict[str, Trials] = field(default_factory=dict)  # so that equal rounds share memory

    def played(self, checked: Checked) -> Trials:
        assert checked.report is not None
        if self.scheme.game not in SETTLED_AT_ONCE:
            return super().played(checked)
        if not (pays := checked.report.multiplier):
            return ()
        if pays not in self.seen:
            self.seen[pays] = (Scored(self.odds, float(pays), float(pays) > 1),)
        return self.seen[pays]

    def _drawn(self, values: Values) -> Scored:
        assert self.scheme.pay is not None
        pays = self.scheme.pay.multiplier(self.scheme.outcomes_at(values, values["nonce"]), values)
        return Scored(self.odds, float(pays), pays > 1)


@dataclass(eq=False)
class EvenBet(KindOfBet):
    """Stands in where only a roll or a multiplier is told: a bet on the upper half."""

    least: float = field(kw_only=True)
    chance: float = field(kw_only=True)

    def played(self, checked: Checked) -> Trials:
        assert checked.report is not None
        return tuple(map(self._of, checked.report.outcomes[:1]))

    def _drawn(self, values: Values) -> Scored:
        return self._of(self.scheme.outcomes_at(values, values["nonce"])[0])

    def _of(self, outcome: str) -> Scored:
        return trial(self.chance, float(outcome) >= self.least, 2)


class KindsOfBet:
    def __init__(self, prices: Prices) -> None:
        self.prices = prices
        self.known: dict[Kind, KindOfBet | None] = {}

    def of(self, checked: Checked) -> KindOfBet | None:
        game, given = checked.scheme, checked.evidence.inputs
        assert game is not None
        if not (kind := kind_of(checked)):
            settings = [each.name for each in game.result.fields] if game.result else _CHOICES
            kind = (game, "unpriced", *map(given.get, settings))
        if kind not in self.known:
            if (
                len(self.known) >= MOST_KINDS
            ):  # its calls still count: a lost run is a commoner kind
                return self.known.setdefault((game,), KindOfBet(game, checked.values))
            self.known[kind] = self._new(game, checked)
        return self.known[kind]

    def _new(self, game: Scheme, checked: Checked) -> KindOfBet | None:
        result, values = game.result, checked.values
        if chances := self.prices.chances(checked):
            win = sum(chance for pays, chance in chances.items() if pays > 1)
            odds = ScoreOdds(
                {float(pays): float(chance) for pays, chance in chances.items()}, float(win)
            )
            return PricedBet(game, values, odds=odds)
        if isinstance(result, Roll):
            lower = result.sides // 2
            least = (result.first + lower) / 10**result.places
            return EvenBet(game, values, True, least=least, chance=1 - lower / result.sides)
        if isinstance(result, Times):
            chance = float(result.chance_of_reaching(Fraction(2), values))
            return EvenBet(game, values, True, least=2, chance=chance) if chance else None
        return None if result else KindOfBet(game, values)
