"""The cheats whose rolls recompute: seeds picked to lose, and winning nonces left out.

Both are tested on the seed and not on the file. A missing nonce is played as the bet before it was,
so rows that were left out cannot make a seed look picked. Whether a nonce counts must never depend on
what came after it: a player who rotates at every loss has nothing but wins between their bets.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from math import exp, log
from typing import NamedTuple

from games.fair import budget
from games.fair.fields import Values
from games.fair.messages import Message, joined, phrase
from verifier.audit.across.kinds_of_bet import KindOfBet, KindsOfBet, Trials, trials_of
from verifier.audit.across.likelihood import Likelihood, Scored, Tilts, log_mean, p_value, trial
from verifier.audit.checking import Checked
from verifier.audit.odds import Prices
from verifier.audit.result import ALARMS, Audit
from verifier.audit.wording import Doubt
from verifier.engine.evidence import Confirmed

# A house can pick a seed only for as many bets as it expects, so each of these openings is tested.
OPENINGS = (4, 16, 64, 256, 1_024, 4_096)
LONGEST_HOLE = 20  # what is played of one: more is a missing day, and would drown the evidence
FREE_DRAWS, ROUNDS_A_DRAW = 5_000, 10  # missing nonces are played up to so many, and one in so many
_ENOUGH = 2_000  # rounds, to tell whether the test of picked seeds could have doubted them
_WORSE = tuple(-(2.0**power) for power in range(-7, 4))  # of the multiplier
_MORE_WINS = (0.25, 0.5, 1.0, 2.0, 4.0)  # of the log odds
_SEEDS = ("server_seed", "client_seed", "salt")

_GUESSED = phrase("Where the bet is not given, an even one stands in for it.")
_PICKED = Message("picked_seeds", "The casino may have picked its seeds to make you lose.")
_FRESH = phrase(
    "Each time you change your seeds, type a fresh client seed of your own: then the casino cannot pick."
)
_SKIPPED = Message("missing_wins", "Winning bets may have been left out.")
_ASK = phrase("If you did not leave them out yourself, ask the casino for those bets.")

# By the nonce before a hole: whether its bet is a guess, and what that gives in the hole.
_Missing = dict[int, tuple[bool, list[Scored]]]


class _AtNonce(NamedTuple):
    trials: Trials
    is_guess: bool
    is_shown: bool = True  # if not, we played it


class _PlayedPair(NamedTuple):
    seeds: Values
    trials: dict[int, Trials]  # by nonce
    wagers: dict[int, KindOfBet]


@dataclass(slots=True)
class _PairLog:
    """A pair's bets as they were read. Lists take a fifth of the memory of tables by nonce."""

    seeds: Values = field(default_factory=dict)  # once revealed
    nonces: "array[int]" = field(default_factory=lambda: array("q"))
    trials: list[Trials] = field(default_factory=list)
    wagers: list[KindOfBet | None] = field(default_factory=list)

    def add(self, nonce: int, trials: Trials = (), wager: KindOfBet | None = None) -> None:
        self.nonces.append(nonce)
        self.trials.append(trials)
        self.wagers.append(wager)

    @property
    def has_holes(self) -> bool:
        return max(self.nonces) - min(self.nonces) >= len(set(self.nonces))

    def by_nonce(self) -> _PlayedPair:
        pair = _PlayedPair(self.seeds, {}, {})
        for nonce, trials, wager in zip(self.nonces, self.trials, self.wagers, strict=True):
            if wager:
                pair.wagers[nonce] = wager
            if wager or trials or nonce not in pair.trials:
                pair.trials[nonce] = trials
        return pair


class _Test:
    """A cheat on all the pairs, or on one of them. Half of the belief goes to each."""

    def __init__(self, tilts: Tilts) -> None:
        self.all, self.worst = Likelihood(tilts), Likelihood(tilts)
        self.weights: list[float] = []
        self.most = 0.0

    def include(self, pair: Likelihood) -> None:
        if pair.trials:
            self.all.include(pair)
            self.weights.append(weight := pair.weight)
            if weight > self.most:
                self.most, self.worst = weight, Likelihood(pair.tilts)
                self.worst.include(pair)

    @property
    def weight(self) -> float:
        return log_mean([self.all.weight, log_mean(self.weights or [0])])

    @property
    def telling(self) -> Likelihood:
        return self.worst if self.most > self.all.weight else self.all


class BadLuck:
    def __init__(self, audit: Audit, prices: Prices) -> None:
        self.audit, self.wagers = audit, KindsOfBet(prices)
        self.pairs = defaultdict[tuple[object, ...], _PairLog](_PairLog)
        self.draws_left, self.has_guesses = 0, False

    def add(self, checked: Checked) -> None:
        evidence, values, report = checked.evidence, checked.values, checked.report
        tie, nonce = values.get("commitment") or values.get("server_seed"), values.get("nonce")
        if not (tie and values.get("client_seed")) or nonce is None:
            return
        is_whole = evidence.origin.medium.is_complete_record
        if is_whole and nonce >= OPENINGS[-1]:
            return
        pair = self.pairs[evidence.operator, tie, values["client_seed"]]
        if not report or report.errors or report.failures:
            pair.add(nonce)
            return
        if wager := self.wagers.of(checked):
            pair.add(nonce, wager.played(checked), wager)
            self.has_guesses |= wager.is_guess
        else:
            pair.add(nonce)
        if report.outcomes and not (pair.seeds or is_whole):
            pair.seeds = {name: values[name] for name in _SEEDS if name in values}

    def add_confirmed(self, round_: Confirmed) -> None:
        if round_.opening:
            commitment, client_seed, nonce, calls = round_.opening
            self.pairs[round_.operator, commitment, client_seed].add(nonce, trials_of(calls))

    def finish(self) -> None:
        self.draws_left = FREE_DRAWS + self.audit.rounds // ROUNDS_A_DRAW
        # A bet that is not given may have been on either side.
        sides = (False, True) if self.has_guesses else (False,)
        picked = {(side, size): _Test(_WORSE) for side in sides for size in OPENINGS}
        skipped = {side: _Test(_MORE_WINS) for side in sides}
        has_holes = any(pair.has_holes for pair in self.pairs.values())
        lost, shown = {size: _Test(_WORSE) for size in OPENINGS}, 0
        for pair in map(_PairLog.by_nonce, self.pairs.values()):
            budget.check()
            missing = self._play_missing(pair) if has_holes else {}
            opening = list(_opening(pair, missing))
            bets = [each for each in opening if each.is_shown and each.trials]
            if shown < _ENOUGH:
                for size, ratio in _by_size(list(map(_as_lost, bets[:_ENOUGH])), False):
                    lost[size].include(ratio)
            shown += len(bets)
            for side in sides:
                skipped[side].include(_wins_among(missing, side))
                for size, ratio in _by_size(opening, side):
                    picked[side, size].include(ratio)
        # The test has been made only if the worst of luck would have raised its doubt.
        at_worst = log_mean([test.weight for test in lost.values()]) - log(len(sides))
        if p_value(at_worst) <= ALARMS["picked_seeds"]:
            self.audit.scope.compared["seed_choice"] = shown
        self._weigh(picked.values(), _PICKED, _too_few_wins, _FRESH)
        self._weigh(skipped.values(), _SKIPPED, _wins_in_holes, _ASK)

    def _play_missing(self, pair: _PlayedPair) -> _Missing:
        """Each hole until it has shown a win and a loss. What follows the last bet is a hole too."""
        missing: _Missing = {}
        wager = None
        for before in sorted(pair.trials) if pair.seeds else ():
            if not (wager := pair.wagers.get(before, wager)):
                continue
            played: list[Scored] = []
            for nonce in range(before + 1, before + 1 + LONGEST_HOLE):
                if nonce in pair.trials or not self.draws_left:
                    break
                self.draws_left -= 1
                if not (each := wager.at(pair.seeds, nonce)):
                    break
                played.append(each)
                missing[before] = wager.is_guess, played
                if each.won != played[0].won:
                    break
        return missing

    def _weigh(
        self,
        tests: Collection[_Test],
        headline: Message,
        figures: Callable[[Likelihood, int], Message],
        advice: Message,
    ) -> None:
        weight = log_mean([test.weight for test in tests])
        if p_value(weight) <= ALARMS[headline.code]:
            seen = max(tests, key=lambda test: test.weight).telling
            grounds = joined(figures(seen, _times(weight)), _GUESSED if self.has_guesses else "")
            self.audit.doubt(Doubt(headline, grounds, advice))


def _too_few_wins(seen: Likelihood, times: int) -> Message:
    return phrase(
        "You had {wins:,} wins in {bets:,} bets or moves, where the odds give {due:,.1f}. Fair "
        "seeds do so badly less than 1 time in {times:,}. That is no proof, and the worst part of "
        "a longer history can look the same.",
        wins=seen.wins,
        bets=seen.trials,
        due=seen.due,
        times=times,
    )


def _wins_in_holes(seen: Likelihood, times: int) -> Message:
    return phrase(
        "We played each missing bet like the one before it, and {wins:,} of {tried:,} would have "
        "won. By chance that happens less than 1 time in {times:,}. That is no proof.",
        wins=seen.wins,
        tried=seen.trials,
        times=times,
    )


def _wins_among(missing: _Missing, other_side: bool) -> Likelihood:
    """Of each hole, up to its first loss."""
    ratio = Likelihood(_MORE_WINS)
    for is_guess, played in missing.values():
        for each in map(_turned, played) if is_guess and other_side else played:
            if 0 < each.odds.win < 1:
                ratio.add(trial(each.odds.win, each.won))
            if not each.won:
                break
    return ratio


def _turned(even: Scored) -> Scored:
    return trial(1 - even.odds.win, not even.won, 2)


def _opening(pair: _PlayedPair, missing: _Missing) -> Iterator[_AtNonce]:
    """It ends at a hole that is long or not played: beyond it, the player chose what to show."""
    nonces, before = sorted(pair.trials), 0  # houses count from 0 or from 1
    for nonce in nonces[: OPENINGS[-1]]:
        is_after_hole, is_first = nonce > before + 1, nonce == nonces[0]
        if nonce > before + 1 + LONGEST_HOLE or (
            is_after_hole and not is_first and before not in missing
        ):
            return
        if not (is_first and is_after_hole):  # that one may be first because it lost
            yield _AtNonce(pair.trials[nonce], nonce in pair.wagers and pair.wagers[nonce].is_guess)
        is_guess, played = missing.get(before := nonce, (False, []))
        yield from (_AtNonce((each,), is_guess, is_shown=False) for each in played)


def _as_lost(bet: _AtNonce) -> _AtNonce:
    odds = bet.trials[0].odds
    least = min(score for score, chance in odds.chances.items() if chance)
    return bet._replace(trials=(Scored(odds, least, False),))


def _by_size(opening: list[_AtNonce], other_side: bool) -> Iterator[tuple[int, Likelihood]]:
    ratio, done = Likelihood(_WORSE), 0
    for size in OPENINGS:
        for trials, is_guess, _ in opening[done:size]:
            for each in trials:
                ratio.add(_turned(each) if is_guess and other_side else each)
        done = size
        yield size, ratio


def _times(weight: float) -> int:
    """Rounded down to one digit, and at most a billion."""
    times = min(int(exp(min(weight, log(2e9)))), 10**9)
    return times - times % int(10 ** (len(str(times)) - 1))
