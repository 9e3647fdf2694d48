"""How an operator declares its games. The form, the flags and the JSON follow from this."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from games.fair.fields import Field, Values, read_all
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal, quoted
from verifier.engine import commitments
from verifier.engine.evidence import CLAIMS
from verifier.engine.file_reader import Reader
from verifier.engine.inputs import squashed
from verifier.engine.pay import FIELDS as PAY_FIELDS
from verifier.engine.pay import Call, Case, Pay
from verifier.engine.report import Hint, Report
from verifier.engine.walker import WEB_LINKS, Walker

if TYPE_CHECKING:
    from verifier.engine.parts.results import Result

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
    is_on_pair = False  # drawn from a server seed, a client seed and a nonce
    is_on_chain = False  # drawn from a hash of another operator's chain
    commitment = commitments.OF_TEXT
    seed_form = commitments.ANY_SEED  # what the whole of a server seed looks like
    result: "Result | None" = None  # what it draws, where it is declared from parts
    pay: Pay | None = None  # where it is declared, and so can be priced
    terms: tuple[Field, ...] = ()  # the settings and choices that a bet's odds depend on

    @abstractmethod
    def check(self, values: Values, walker: Walker) -> Report:
        """Say what was drawn, then what that pays.

        May raise a Refusal that names a field, for inputs that do not fit together.
        """

    def committed_by(self, values: Values) -> commitments.Commitment:
        """For an operator whose commitment takes another input, such as a salt."""
        return self.commitment

    def chance(self, values: Values) -> Fraction:
        """About how often unrelated seeds would give the claimed result."""
        return Fraction(1)

    def near_misses(self, values: Values) -> list[Hint]:
        """Ways of rounding or writing the result that would give a claim which failed."""
        return []

    def outcomes_at(self, values: Values, nonce: int) -> list[str]:
        """Another round on the same pair, with no working."""
        return []

    def cases(self, values: Values) -> Iterable[Case] | None:
        """Each way that a bet can end, with its exact chance. None where that is not solved."""
        return self.pay.odds(self.result, values) if self.pay and self.pay.odds else None

    def calls(self, outcomes: list[str], values: Values) -> Iterable[Call]:
        """The steps of a round whose seed is revealed, as far as it went."""
        return self.pay.calls(outcomes, values) if self.pay else ()

    @property
    def checks_pay(self) -> bool:
        return any(field.name == "payout" for field in self.fields)

    @property
    def pay_evidence(self) -> str:
        return (self.pay and self.pay.evidence) or self.evidence

    @property
    def pay_choices(self) -> set[str]:
        """The names of the inputs that the pay depends on, and the draw does not."""
        if not (self.pay and self.result):
            return set()
        settings = {field.name for field in self.result.fields}
        return {field.name for field in self.pay.choices if not field.required} - settings

    @cached_property
    def accepted(self) -> tuple[Field, ...]:
        """Its own fields, and the claims that every game takes, if only to call them unchecked."""
        own = {field.name for field in self.fields}
        common = (replace(field, advanced=True) for field in PAY_FIELDS if field.name not in own)
        return (*self.fields, *common)

    def judge(self, values: Values, walker: Walker) -> Report:
        """The report without its working. A claim that the check passed over is named in it."""
        try:
            report = self.check(values, walker)
            if report.rounds and not report.listing:
                report.listing = report.rounds.listing(values["rounds"])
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
    readers: Sequence[Reader] = ()  # of its own kinds of file
    currency: tuple[str, int] | None = None  # its only one, with the decimals that it has
    # Given a row's game and cells: those that its own CSV always fills, if the row is from that.
    csv_cells: Callable[[str, Mapping[str, str]], Sequence[str]] | None = None
    seed_form: re.Pattern[str] = commitments.ANY_SEED  # of the server seeds in all its games
    keeps_client_seed: bool = False  # a new one always comes with a new server seed

    def __post_init__(self) -> None:
        for scheme in self.schemes:
            if scheme.seed_form is commitments.ANY_SEED:
                scheme.seed_form = self.seed_form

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
