"""Whether a pair's client seed came through saving whole. Its rounds together tell.

A repair that makes the rounds fit is the cause. Where none does, failures that saving could explain
are "cannot tell". Once the rounds that fit show the seed to be right, a failure is a mismatch.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from games.fair.messages import Message
from games.fair.refusal import quoted
from verifier.audit.checking import Checked, Checker
from verifier.audit.result import Audit
from verifier.diagnosis import repairs, saving_damage

# The weight of a spelling is the log of how much likelier its fits are if it is right, even with one
# round in five falsified, than if it is wrong. A wrong one reaches SURE once in 1,000 times at most.
SURE = math.log(1_000)
_FALSIFIED = 1 / 5
MOST_OF_A_PAIR = 100
MOST_HELD = 5_000


@dataclass
class _HeldPair:
    held: list[Checked] = field(default_factory=list)
    weight: float = 0
    spelling: str = ""  # where it is not the one written
    doubt: str = ""


def _fits(checked: Checked) -> bool:
    """Going by the result, or without one by whatever else was claimed."""
    if checked.report is None or checked.report.errors:
        return False
    outcomes = checked.report.result_of("outcomes")
    return not checked.report.failures if outcomes is None else outcomes


def _weight(checked: Checked) -> float:
    if not (checked.scheme and checked.scheme.is_on_pair and checked.values.get("claimed")):
        return 0
    if not _fits(checked):
        return math.log(_FALSIFIED)
    return math.log((1 - _FALSIFIED) / max(float(checked.scheme.chance(checked.values)), 1e-30))


class ClientSeeds:
    """Holds back a pair's rounds until it can be told what their failures mean."""

    def __init__(self, audit: Audit, checker: Checker) -> None:
        self.found, self.checker = audit.found, checker
        self.settled: dict[tuple[str, str], _HeldPair] = {}
        self.waiting: dict[tuple[str, str], _HeldPair] = {}
        self.held = 0

    def is_at_stake(self, checked: Checked) -> bool:
        medium, seed = checked.evidence.origin.medium, checked.values.get("client_seed")
        if not seed or not (
            medium.in_cells or (medium.encoded and ("?" in seed or not seed.isascii()))
        ):
            return False
        if seed in self.checker.first_hand:
            return False
        report = checked.report
        return bool(report and report.outcomes and report.result_of("commitment") is not False)

    def add(self, checked: Checked) -> Iterator[Checked]:
        key = checked.values["server_seed"], checked.values["client_seed"]
        if settled := self.settled.get(key):
            yield self._under(settled, checked)
            return
        pair = self.waiting.setdefault(key, _HeldPair())
        pair.held.append(checked)
        pair.weight += _weight(checked)
        self.held += 1
        if pair.weight >= SURE or len(pair.held) >= MOST_OF_A_PAIR:
            yield from self._settle(key)
        elif self.held > MOST_HELD:
            yield from self._settle(next(iter(self.waiting)))

    def finish(self) -> Iterator[Checked]:
        for key in list(self.waiting):
            yield from self._settle(key)

    def _settle(self, key: tuple[str, str]) -> Iterator[Checked]:
        pair = self.settled[key] = self.waiting.pop(key)
        held, pair.held = pair.held, []
        self.held -= len(held)
        if pair.weight < SURE and not all(map(_fits, held)):
            self._explain(pair, key[1], held)
        for checked in held:
            yield self._under(pair, checked)

    def _explain(self, pair: _HeldPair, written: str, held: list[Checked]) -> None:
        origin = held[0].evidence.origin
        pair.doubt = saving_damage.may_change(written, origin.medium)
        tries = repairs.repairs(written) + (
            repairs.guesses(written) if origin.medium.in_cells else []
        )
        for repair in tries:
            again = [
                self.checker.as_it_stands(each.evidence, client_seed=repair.text) for each in held
            ]
            is_sure = sum(map(_weight, again)) >= SURE + math.log(len(tries))
            cause = Message(
                "repaired",
                "The client seed {written} has {cause}: as {right}, its rounds fit.",
                written=quoted(written),
                cause=repair.cause,
                right=quoted(repair.text, 64),
            )
            if is_sure and not repair.is_guess:
                pair.spelling, pair.doubt = repair.text, ""
                self.found.add("note", cause, origin.place)
                return
            # With few rounds a change can fit by luck, which excuses only a seed that looks changed.
            if is_sure or (pair.doubt and all(map(_fits, again))):
                pair.doubt = cause
                return

    def _under(self, pair: _HeldPair, checked: Checked) -> Checked:
        if pair.spelling:
            return self.checker.check(
                self.checker.as_it_stands(checked.evidence, client_seed=pair.spelling).evidence
            )
        return checked.unchecked(pair.doubt) if pair.doubt and not checked.remark else checked
