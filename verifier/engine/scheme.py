"""How an operator declares its games. The form, the flags and the JSON follow from this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from games.fair.fields import Field, Values, read_all
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal, quoted
from verifier.engine import pay
from verifier.engine.evidence import CLAIMS
from verifier.engine.inputs import squashed
from verifier.engine.report import Report
from verifier.engine.walker import WEB_LINKS, Walker

# Strong: real bets agree. Fair: the operator's calculator or code does. Weak: one example, or none.
Strength = Literal["strong", "fair", "weak", ""]
STRENGTHS: Mapping[str, str] = {
    "strong": phrase("strong"),
    "fair": phrase("fair"),
    "weak": phrase("weak"),
    "": phrase("not rated"),
}

TWICE = "(twice)"
GIVEN_TWICE = Message("given_twice", "This is given twice, with different values.")
MAY_BE_OURS = Message(
    "weak_evidence", "The evidence for this recipe is weak, so the fault may be ours."
)
NO_PAY_RULE = Message("no_pay_rule", "We do not know what this game pays, so that was not checked.")


class Scheme(ABC):
    """The one checker of one operator's game. Its address is permanent."""

    game: str
    name: str
    evidence: str  # how well the recipe is known to be the operator's
    strength: Strength = ""  # the same, in a word
    caveat: str = ""  # what is known against the recipe
    fields: tuple[Field, ...]
    finding_codes: Mapping[str, str] = {"outcomes": "outcome"}  # where not the check's own name

    @abstractmethod
    def check(self, values: Values, walker: Walker) -> Report:
        """Say what was drawn, then what that pays.

        May raise a Refusal that names a field, for inputs that do not fit together.
        """

    @cached_property
    def accepted(self) -> tuple[Field, ...]:
        """Its own fields, and the claims that every game takes, if only to call them unchecked."""
        own = {field.name for field in self.fields}
        common = (replace(field, advanced=True) for field in pay.FIELDS if field.name not in own)
        return (*self.fields, *common)

    def judge(self, values: Values, walker: Walker) -> Report:
        """The report without its working. A claim that the check passed over is named in it."""
        try:
            report = self.check(values, walker)
        except Refusal as refusal:
            return Report(errors={refusal.field: refusal.message})
        if self.caveat and report.outcomes:
            report.notes.append(self.caveat)
        if self.strength == "weak" and report.failures:
            report.notes.append(MAY_BE_OURS)
        made = [check.name for check in report.checks]
        if "payout" in made:  # a right payout is a claimed result too
            report.wanted.pop("claimed", None)
        for claim, name in CLAIMS.items():
            if name not in made and values.get(claim) not in (None, []):
                report.unchecked.setdefault(claim, report.obstacle or NO_PAY_RULE)
        return report

    def by_field(self, given: Iterable[tuple[str, str]]) -> dict[str, str]:
        """Under the names of its fields, however they were spelled. Others stay as they are.

        A field that is given twice, with two values, also appears under the name `TWICE`.
        """
        names, found = {squashed(f.name): f.name for f in self.accepted}, dict[str, str]()
        for spelled, text in given:
            name = names.get(squashed(spelled), spelled)
            if text and found.get(name, "") not in ("", text) and name in names.values():
                found[TWICE] = name
            found[name] = text or found.get(name, "")
        return found

    def verify(self, inputs: Mapping[str, str], walker: Walker | None = None) -> Report:
        given = self.by_field(inputs.items())
        values, errors = read_all(self.accepted, given)
        if twice := given.pop(TWICE, ""):
            errors[twice] = GIVEN_TWICE
        report = (
            Report(errors=errors) if errors else self.judge(values, walker or Walker(WEB_LINKS))
        )
        if ignored := [quoted(n, 24) for n in given if given[n] and n not in values | errors]:
            report.notes.append(
                Message(
                    "ignored",
                    "Ignored, as this game does not take it: {all}.",
                    all=", ".join(ignored[:12]),
                )
            )
        report.show_working()
        return report


@dataclass(frozen=True)
class Operator:
    slug: str
    name: str
    where: str  # where a player finds each value
    schemes: Sequence[Scheme]
    also_called: Sequence[str] = ()  # its domains, and other names

    def scheme(self, game: str) -> Scheme:
        for scheme in self.schemes:
            if scheme.game == game:
                return scheme
        raise Refusal.of(
            "unknown_game",
            "No such game is covered for {operator}. Choose from: {games}.",
            "game",
            operator=self.name,
            games=", ".join(scheme.game for scheme in self.schemes),
        )
