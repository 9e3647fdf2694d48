"""Tests of the results that no seed vouches for yet, which the house may simply have made up."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import lgamma, log

from games.fair import budget
from games.fair.fields import Values
from games.fair.messages import Message, code_of
from verifier.audit.across.likelihood import Likelihood, Scored, p_value, trial
from verifier.audit.checking import SECRET, Checked
from verifier.audit.odds import BetOdds, Prices
from verifier.audit.result import Audit, Statistic
from verifier.engine.parts.results import Result

FEWEST = 30  # bets in a test
BANDS = 10
MOST_SPREADS = 50
_TILTS = tuple(sign * 2.0**power for sign in (-1, 1) for power in range(-6, 2))  # of the log odds
_CHECKS = {"wins": "return", "streaks": "independence"}  # top prizes are among the same bets
_PRIOR = 100  # as many bets' worth of belief that the spread is near the fair one


def _spelled(result: Iterable[str]) -> tuple[str, ...]:
    """Files write 5.10 as 5.1, or as 5.1000000001."""
    return tuple(f"{float(x):.5f}" if re.fullmatch(r"[0-9]+(\.[0-9]+)?", x) else x for x in result)


class Spread:
    """How the results fall into bands that are about equally likely."""

    def __init__(self, chances: dict[tuple[str, ...], float]) -> None:
        self.band, self.shares = dict[tuple[str, ...], int](), defaultdict[int, float](float)
        self.counts, below = Counter[int | None](), 0.0
        for result, chance in chances.items():
            if chance:
                self.band[result] = band = int((below + chance / 2) * BANDS)
                self.shares[band] += chance
                below += chance

    def add(self, result: tuple[str, ...]) -> None:
        self.counts[self.band.get(result)] += 1

    @property
    def p_value(self) -> float:
        ratio = lgamma(_PRIOR) - lgamma(_PRIOR + self.counts.total())
        for band, share in self.shares.items():
            count = self.counts[band]
            ratio += lgamma(_PRIOR * share + count) - lgamma(_PRIOR * share) - count * log(share)
        return p_value(ratio)


def _counted(name: str, game: str, hits: Likelihood) -> Message:
    values = {"game": game, "hits": hits.wins, "bets": hits.trials, "due": hits.due}
    if name == "wins":
        return Message(
            name, "{game}: {hits:,} wins in {bets:,} bets, where the odds give {due:,.1f}", **values
        )
    if name == "streaks":
        return Message(
            name,
            "{game}: {hits:,} of {bets:,} bets ended as the one before, where the odds give {due:,.1f}",
            **values,
        )
    return Message(
        name,
        "{game}: {hits:,} top prizes in {bets:,} bets, where the odds give {due:,.1f}",
        **values,
    )


class SecretBets:
    def __init__(self, audit: Audit, prices: Prices) -> None:
        self.audit, self.prices = audit, prices
        self.hits = defaultdict[tuple[str, str], Likelihood](lambda: Likelihood(_TILTS))
        self.spreads: dict[tuple[str, str], Spread] = {}  # by game and settings
        self.pairs = defaultdict[tuple[object, ...], dict[int, Scored]](dict)  # wins, by nonce

    def add(self, checked: Checked) -> None:
        scheme, report = checked.scheme, checked.report
        if not report or report.errors or code_of(report.obstacle) not in SECRET:
            return
        game = f"{checked.evidence.operator} {checked.evidence.game}"
        odds = self.prices.price(checked)
        if odds and report.multiplier:
            self.add_pay(game, odds, float(report.multiplier))
            self._add_turn(game, checked.values, odds.win, float(report.multiplier) > 1)
        if scheme and scheme.result and not scheme.result.open_ended and checked.values["claimed"]:
            self.add_result(game, scheme.result, checked.values)

    def finish(self) -> None:
        self._add_streaks()
        self.audit.statistics += self.tests()

    def _add_turn(self, game: str, values: Values, chance: float, won: bool) -> None:
        if values.get("nonce") is not None and 0 < chance < 1:
            pair = self.pairs[game, values["commitment"], values.get("client_seed")]
            pair[values["nonce"]] = trial(chance, won)

    def _add_streaks(self) -> None:
        """In the order of play, whatever the file's: a bet may depend on the results before it."""
        for (game, *_), pair in self.pairs.items():
            budget.check()
            for (earlier, before), (nonce, bet) in pairwise(sorted(pair.items())):
                if nonce == earlier + 1:
                    chance = bet.odds.win if before.won else 1 - bet.odds.win
                    self.hits[str(game), "streaks"].add(trial(chance, bet.won == before.won))

    def add_pay(self, game: str, odds: BetOdds, multiplier: float) -> None:
        for name, above, chance in ("wins", 1, odds.win), ("top_prizes", odds.top_above, odds.top):
            if 0 < chance < 1:
                self.hits[game, name].add(trial(chance, multiplier > above))

    def add_result(self, game: str, result: Result, values: Values) -> None:
        key = game, ", ".join(f"{f.name} {values[f.name]}" for f in result.fields)
        if key not in self.spreads and len(self.spreads) < MOST_SPREADS:
            budget.check()
            chances = result.chances(values) or ()
            self.spreads[key] = Spread({_spelled(each): float(chance) for each, chance in chances})
        if spread := self.spreads.get(key):
            spread.add(_spelled(result.shape.plain(values["claimed"])))

    def tests(self) -> Iterator[Statistic]:
        compared = self.audit.scope.compared
        for (game, name), each in self.hits.items():
            if each.trials >= FEWEST:
                if name in _CHECKS:
                    compared[_CHECKS[name]] += each.trials
                yield Statistic(name, _counted(name, game, each), p_value(each.weight))
        for (game, settings), spread in self.spreads.items():
            # Leaving out the results that we cannot place would skew the rest.
            if spread.counts.total() >= FEWEST and not spread.counts[None]:
                compared["distribution"] += spread.counts.total()
                seen = Message(
                    "spread",
                    "{game}: how {bets:,} results spread over {bands} bands",
                    game=f"{game} ({settings})" if settings else game,
                    bets=spread.counts.total(),
                    bands=len(spread.shares),
                )
                yield Statistic("spread", seen, spread.p_value)
