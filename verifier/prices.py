"""What a bet at another house returns, from the same declaration that checks it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from games.fair import budget
from games.fair.amounts import fixed
from games.fair.fields import Field, Values, read_all
from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.engine.pay import Case, Pay, Undecided, depends_on
from verifier.engine.scheme import Scheme

PLACES = 12  # of a return in percent

NO_RULE = Message("no_pay_rule", "We do not know what this game pays, so it cannot be priced.")
UNSOLVED = Message(
    "unsolved",
    "We have not solved the return of this game, which may depend on how it is played. "
    "The payout of a single bet can still be checked.",
)


@dataclass
class BetPrice:
    terms: dict[str, str]  # the bet, as text
    chances: dict[Fraction, Fraction] = field(default_factory=dict)  # by multiplier, rising
    errors: dict[str, str] = field(default_factory=dict)
    obstacle: str = ""  # why there are no chances
    doubt: str = ""  # why the pay rule may be wrong for this bet

    @cached_property
    def returns(self) -> Fraction:
        return sum((pays * chance for pays, chance in self.chances.items()), Fraction())

    @cached_property
    def chance_of_profit(self) -> Fraction:
        return sum((chance for pays, chance in self.chances.items() if pays > 1), Fraction())

    def as_json(self) -> dict[str, object]:
        return {
            "parameters": self.terms,
            "return": decimal(100 * self.returns, PLACES) if self.chances else None,
            "return_fraction": str(self.returns) if self.chances else None,
            "why_not": self.obstacle or None,
            "doubt": self.doubt or None,
        }


def decimal(number: Fraction, places: int) -> str:
    """
    >>> decimal(Fraction(99), 4), decimal(Fraction(2, 3), 4)
    ('99.00', '0.6667')
    """
    return fixed(round(number * 10**places), places)


def fields_of(scheme: Scheme) -> list[Field]:
    """The settings and choices of a bet, each with something to start from."""
    return [
        replace(f, example=f.example or f.default or next(iter(f.choices), ""))
        for f in scheme.terms
    ]


def chances_of(cases: Iterable[Case]) -> dict[Fraction, Fraction]:
    """By multiplier, rising."""
    chances: dict[Fraction, Fraction] = defaultdict(Fraction)
    for case in cases:
        budget.check()
        chances[case.multiplier] += case.chance
    return {pays: chance for pays, chance in sorted(chances.items()) if chance}


def price(scheme: Scheme, given: Mapping[str, str]) -> BetPrice:
    """What is not given is taken from the fields' examples."""
    if not scheme.pay:
        return BetPrice({}, obstacle=UNSOLVED if scheme.checks_pay else NO_RULE)
    if scheme.is_on_chain and not scheme.terms:  # the recipe is the user's to give
        return BetPrice({}, obstacle=NO_RULE)
    fields = fields_of(scheme)
    terms = {f.name: given.get(f.name, "").strip() or f.example for f in fields}
    if given.keys() & terms.keys():  # in a bet of the user's own, an optional choice may stay empty
        terms |= {
            name: given.get(name, "").strip() for name in scheme.pay.optional if name in terms
        }
    values, errors = read_all(fields, terms)
    if errors and not any(terms[name] for name in errors):  # a fresh form is not at fault
        return BetPrice(terms, obstacle=next(iter(errors.values())))
    if errors:
        return BetPrice(terms, errors=errors)
    values = {f.name: None for f in scheme.accepted} | values
    try:
        chances = chances_of(_cases(scheme, scheme.pay, values) or ())
    except Undecided as why:
        return BetPrice(terms, obstacle=why.message)
    except Refusal as refusal:
        return BetPrice(terms, errors={refusal.field: refusal.message})
    if not chances:
        return BetPrice(terms, obstacle=UNSOLVED)
    return BetPrice(terms, chances, doubt=scheme.pay.doubt(values))


def _cases(scheme: Scheme, rule: Pay, values: Values) -> Iterable[Case] | None:
    for choice in rule.choices:
        if values[choice.name] in (None, []) and choice.name not in rule.optional:
            if not rule.odds and scheme.result and scheme.cases(values) is None:
                return None
            raise Undecided(depends_on(choice))
    return scheme.cases(values)
