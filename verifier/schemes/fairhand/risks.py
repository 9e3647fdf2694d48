"""The chances that a house round took. Each call of a run risks what the round stood at."""

from collections.abc import Sequence
from functools import lru_cache
from math import log2

from games.fair.amounts import CHIP, ONE, Chips
from games.fair.instant import Instant
from games.fair.rules import Bet, Replay, Rules, State, Terms
from games.fair.run import Run, Wins
from verifier.engine.pay import Call
from verifier.engine.risks import PayOdds, RiskTaken


def taken(rules: Rules, replay: Replay, moves: Sequence[str]) -> Sequence[RiskTaken]:
    """In the calls that were decided, up to the first move that is not open."""
    state = replay.state
    bet, calls, is_lost = state.bet, state.wins, state.status == "lost"
    if isinstance(rules, Instant):
        return (of_instant(rules, bet, is_lost),)
    if not isinstance(rules, Run):
        return ()
    highest = state.multiplier
    if is_lost:
        before = State(bet, state.outcomes[:-1], wins=calls)
        calls = (*calls, rules.calls(before)[moves[replay.played - 1]])
        highest = rules.multiplier(bet, calls)
    cap = bet.pay(highest) / bet.stake if bet.reaches_cap(highest) else None
    return _of_run(rules, bet.terms, tuple(bet.params.items()), calls, is_lost, cap)


def of_instant(rules: Instant, bet: Bet, is_lost: bool) -> RiskTaken:
    chance, pays = rules.chance(bet), rules.pays(bet) / ONE
    odds = _all_or_nothing(chance.numerator / chance.denominator, pays)
    return RiskTaken(odds, 1, 0 if is_lost else pays)


def as_calls(risks: Sequence[RiskTaken]) -> list[Call]:
    return [Call(odds.chances[-1], fell > 0) for odds, _, fell in risks]


class _AllOrNothing(PayOdds):
    """In closed form, since a player may choose a new target for every bet."""

    __slots__ = ()

    def __init__(self, chance: float, pays: float) -> None:
        self.pays, self.chances, self.mean = (0.0, pays), (1 - chance, chance), chance * pays
        self.width = log2(self.mean * (pays - self.mean) or 2**-64)


_all_or_nothing = lru_cache(4_096)(_AllOrNothing)


@lru_cache(4_096)
def _of_run(
    rules: Run,
    terms: Terms,
    params: tuple[tuple[str, str], ...],
    calls: Wins,
    is_lost: bool,
    cap: float | None,
) -> Sequence[RiskTaken]:
    """The same at any stake, but where the max profit cuts the last multiplier to `cap`."""
    bet, standing, risks = Bet(Chips(CHIP), terms, dict(params)), float(ONE), []
    for count, ways in enumerate(calls, 1):
        is_last = count == len(calls)
        raised = cap * ONE if cap and is_last else rules.multiplier(bet, calls[:count])
        if standing and raised:
            odds = _all_or_nothing(ways / (rules.sides - rules.ties), raised / standing)
            fell = 0 if is_lost and is_last else raised / standing
            risks.append(RiskTaken(odds, standing / ONE, fell))
        standing = raised
    return risks
