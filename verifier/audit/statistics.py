"""Tests of the results that no seed vouches for yet.

Each is a likelihood ratio, averaged over many ways of cheating, and its p-value is one over that.
By Ville's inequality it holds however the player varied the bets, and whenever they chose to stop.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import exp, expm1, lgamma, log, log1p

from games.fair import budget
from games.fair.fields import Values
from games.fair.messages import Message
from verifier.audit.bet_odds import Odds
from verifier.audit.findings import Statistic
from verifier.engine.parts.game import Game

FEWEST = 30  # bets in a test
BANDS = 10
MOST_SPREADS = 50
_TILTS = [sign * 2.0**power for sign in (-1, 1) for power in range(-6, 2)]  # of the log odds
_PRIOR = 100  # as many bets' worth of belief that the spread is near the fair one


@lru_cache(1_024)
def _norms(chance: float) -> list[float]:
    return [log1p(chance * expm1(tilt)) for tilt in _TILTS]


def _p_value(log_ratios: list[float]) -> float:
    most = max(log_ratios)
    log_mean = most + log(sum(exp(each - most) for each in log_ratios) / len(log_ratios))
    return exp(-max(log_mean, 0))


class Hits:
    """How often something happened whose chance differs from bet to bet."""

    def __init__(self) -> None:
        self.bets, self.hits, self.due, self.norms = 0, 0, 0.0, [0.0] * len(_TILTS)

    def add(self, is_hit: bool, chance: float) -> None:
        if 0 < chance < 1:
            self.bets, self.hits, self.due = self.bets + 1, self.hits + is_hit, self.due + chance
            self.norms = [a + b for a, b in zip(self.norms, _norms(chance), strict=True)]

    @property
    def p_value(self) -> float:
        return _p_value([t * self.hits - n for t, n in zip(_TILTS, self.norms, strict=True)])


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
        return _p_value([ratio])


def _counted(name: str, game: str, hits: Hits) -> Message:
    values = {"game": game, "hits": hits.hits, "bets": hits.bets, "due": hits.due}
    if name == "wins":
        return Message(
            name, "{game}: {hits:,} wins in {bets:,} bets, where the odds give {due:,.1f}", **values
        )
    return Message(
        name,
        "{game}: {hits:,} top prizes in {bets:,} bets, where the odds give {due:,.1f}",
        **values,
    )


class SecretBets:
    def __init__(self) -> None:
        self.hits = defaultdict[tuple[str, str], Hits](Hits)
        self.spreads: dict[tuple[str, str], Spread] = {}  # by game and settings

    def add_pay(self, game: str, odds: Odds, multiplier: float) -> None:
        self.hits[game, "wins"].add(multiplier > 1, odds.win)
        self.hits[game, "top_prizes"].add(multiplier > odds.top_above, odds.top)

    def add_result(self, game: str, scheme: Game, values: Values) -> None:
        key = game, ", ".join(f"{f.name} {values[f.name]}" for f in scheme.result.fields)
        if key not in self.spreads and len(self.spreads) < MOST_SPREADS:
            budget.draw()
            chances = scheme.result.chances(values) or ()
            self.spreads[key] = Spread({_spelled(each): float(chance) for each, chance in chances})
        if spread := self.spreads.get(key):
            spread.add(_spelled(scheme.shape.plain(values["claimed"])))

    def tests(self) -> Iterator[Statistic]:
        for (game, name), each in self.hits.items():
            if each.bets >= FEWEST:
                yield Statistic(name, _counted(name, game, each), each.p_value)
        for (game, settings), spread in self.spreads.items():
            # Leaving out the results that we cannot place would skew the rest.
            if spread.counts.total() >= FEWEST and not spread.counts[None]:
                seen = Message(
                    "spread",
                    "{game}: how {bets:,} results spread over {bands} bands",
                    game=f"{game} ({settings})" if settings else game,
                    bets=spread.counts.total(),
                    bands=len(spread.shares),
                )
                yield Statistic("spread", seen, spread.p_value)
