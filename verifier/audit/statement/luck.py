"""What luck can do to a set of bets, found by playing them again with their real odds.

No normal curve is used: with rare prizes, most players end below the average and a few far above.
The plays are seeded, so the same bets give the same figures.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log2
from typing import TYPE_CHECKING

from games.fair.messages import Message
from verifier.engine.risks import PayOdds, RiskTaken

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

FEWEST_HITS = 20  # of the plays, for their share to be worth stating
BAND_PLAYS, BAND = 1_000, (0.05, 0.95)
_BAND_CASES = 400  # for each period
MOST_KINDS = 512  # more are never played again, so they are merged as they come
_FINEST, _COARSEST = 4, 0.5  # classes for each doubling of a stake


@dataclass(slots=True)
class _AlikeBets:
    odds: PayOdds  # of one of them, which stands for all
    stake: float  # at which those odds give the same average payout as theirs
    count: int


class Chances:
    """Bets whose odds are known, counted by odds and stake. Many kinds are merged into fewer."""

    __slots__ = ("fineness", "kinds", "luck", "rounds")

    def __init__(self) -> None:
        self.kinds: dict[tuple[object, ...], _AlikeBets] = {}
        self.rounds, self.luck, self.fineness = 0, 0.0, 0.0  # at 0, nothing is merged

    def add(self, stake: int, risks: Sequence[RiskTaken]) -> None:
        self.rounds += 1
        for odds, share, fell in risks if stake else ():
            at_risk = stake * share
            self.luck += at_risk * (fell - odds.mean)
            self._count(odds, at_risk, 1)
        if len(self.kinds) > MOST_KINDS:
            self._coarsen()

    def include(self, other: "Chances") -> None:
        self.rounds += other.rounds
        self.luck += other.luck
        for kind in other.kinds.values():
            self._count(kind.odds, kind.stake, kind.count)
        while len(self.kinds) > MOST_KINDS and self._coarsen():
            pass

    def _count(self, odds: PayOdds, stake: float, count: int) -> None:
        key: tuple[object, ...] = odds, stake
        if fine := self.fineness:
            width, mean, size = 2 * fine * odds.width, fine * odds.mean, fine * log2(stake)
            key = len(odds.pays), (width + 0.5) // 1, (mean + 0.5) // 1, (size + 0.5) // 1
        if (kind := self.kinds.get(key)) is None:
            self.kinds[key] = _AlikeBets(odds, stake, count)
            return
        kind.count += count
        if fine and odds.mean and kind.odds.mean:
            kind.stake += (stake * odds.mean / kind.odds.mean - kind.stake) * count / kind.count

    def _coarsen(self) -> bool:
        """Bets of nearly the same odds and stake become one kind, with the commonest odds."""
        if self.fineness == _COARSEST:
            return False
        kinds = sorted(self.kinds.values(), key=lambda kind: (kind.count, kind.odds.pays))
        self.kinds, self.fineness = {}, self.fineness / 2 or _FINEST
        for kind in reversed(kinds):
            self._count(kind.odds, kind.stake, kind.count)
        return True

    def played_again(self, plays: int, most_cases: int, seed: int = 0) -> "NDArray[float64] | None":
        """The luck of each play. None if the bets are too many kinds for the work allowed."""
        import numpy as np  # slow to load, and checking one round has no need of it

        while sum(len(kind.odds.pays) for kind in self.kinds.values()) > most_cases:
            if not self._coarsen():
                return None
        random, lucks = np.random.default_rng(seed), np.zeros(plays)
        for kind in sorted(self.kinds.values(), key=lambda kind: (kind.odds.pays, kind.stake)):
            odds, stake, count = kind.odds, kind.stake, kind.count
            shares = np.array(odds.chances) / sum(odds.chances)
            hits = random.multinomial(count, shares, plays)
            paid = np.einsum("ij,j", hits, odds.pays)
            lucks += stake * (paid - count * odds.mean)
        return lucks

    def how_rare(self, plays: int, most_cases: int) -> str:
        """How many players do this badly, or this well, with the same bets."""
        if not self.kinds or (lucks := self.played_again(plays, most_cases)) is None:
            return ""
        slack = 1e-7 * sum(kind.stake * kind.count for kind in self.kinds.values())  # for ties
        is_bad = self.luck < 0
        hits = int((lucks <= self.luck + slack if is_bad else lucks >= self.luck - slack).sum())
        share = _in_words(hits, plays)
        if is_bad:
            return Message(
                "bad_luck", "In a fair game, {share} would do this badly or worse.", share=share
            )
        return Message(
            "good_luck", "In a fair game, {share} would do this well or better.", share=share
        )


def _in_words(hits: int, plays: int) -> Message:
    if hits < FEWEST_HITS:
        rarest = plays // FEWEST_HITS
        return Message("rare", "about 1 player in {rarest:,} or fewer", rarest=rarest)
    if (tenths := round(10 * hits / plays)) == 10:
        return Message("usual", "nearly every player")
    if tenths >= 4:
        return Message("usual", "about {tenths} players in 10", tenths=tenths)
    players = round(plays / hits)
    return Message(
        "usual", "about 1 player in {players:,}", players=round(players, 1 - len(str(players)))
    )


def together(parts: Iterable[Chances]) -> Chances:
    whole = Chances()
    for part in parts:
        whole.include(part)
    return whole


def band(periods: Sequence[Chances]) -> list[tuple[float, float]]:
    """After each period, the luck between which 9 players in 10 stay. Empty if not known."""
    import numpy as np

    lucks, edges = np.zeros(BAND_PLAYS), []
    for seed, period in enumerate(periods):
        if (more := period.played_again(BAND_PLAYS, _BAND_CASES, seed)) is None:
            return []
        lucks += more
        low, high = np.quantile(lucks, BAND)
        edges.append((float(low), float(high)))
    return edges
