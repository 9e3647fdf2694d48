"""What a bet at another house returns, from the same declaration that checks it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from games.fair import budget
from games.fair.amounts import WHOLE, fixed
from games.fair.fields import Field, Values, read_all
from games.fair.messages import Message
from games.fair.refusal import Refusal
from games.fair.stream import SPAN
from verifier.chains.eras import ChainCrash
from verifier.chains.formulas import Formula, Modulus, Ratio32, Ratio52
from verifier.engine.drawn import DrawnGame
from verifier.engine.parts import rules
from verifier.engine.pay import Case, Undecided
from verifier.engine.scheme import Scheme

PLACES = 12  # of a return in percent
_OF_ONE_ROUND = {"server_seed", "commitment", "client_seed", "nonce", "claimed", "count", "rounds"}
_OF_ONE_BET = {"stake", "payout", "multiplier", "status"}

NO_RULE = Message("no_pay_rule", "We do not know what this game pays, so it cannot be priced.")
UNSOLVED = Message(
    "unsolved",
    "We have not solved the return of this game, which may depend on how it is played. "
    "The payout of a single bet can still be checked.",
)


@dataclass
class Price:
    terms: dict[str, str]  # the bet, as text
    chances: dict[Fraction, Fraction] = field(default_factory=dict)  # by multiplier, rising
    errors: dict[str, str] = field(default_factory=dict)
    obstacle: str = ""  # why there are no chances
    doubt: str = ""  # why the pay rule may be wrong for this bet

    @property
    def returns(self) -> Fraction:
        return sum((pays * chance for pays, chance in self.chances.items()), Fraction())

    @property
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


def checks_pay(scheme: Scheme) -> bool:
    return any(each.name == "payout" for each in scheme.fields)


def pay_evidence(scheme: Scheme) -> str:
    rule = scheme.pay if isinstance(scheme, DrawnGame) else None
    return (rule and rule.evidence) or scheme.evidence


def fields_of(scheme: Scheme) -> list[Field]:
    """The settings and choices of a bet, each with something to start from."""
    if isinstance(scheme, ChainCrash) and scheme.eras:
        eras = tuple(era.slug for era in scheme.eras)
        own = [rules.TARGET, *(replace(f, choices=eras) for f in scheme.fields if f.name == "era")]
    elif isinstance(scheme, DrawnGame) and scheme.pay:
        seeds = {f.name for f in getattr(scheme, "own_inputs", ()) if not (f.choices or f.default)}
        own = [f for f in scheme.fields if f.name not in _OF_ONE_ROUND | _OF_ONE_BET | seeds]
    else:
        return []
    return [replace(f, example=f.example or f.default or next(iter(f.choices), "")) for f in own]


def price(scheme: Scheme, given: Mapping[str, str]) -> Price:
    """What is not given is taken from the fields' examples."""
    if not (fields := fields_of(scheme)) and not (isinstance(scheme, DrawnGame) and scheme.pay):
        return Price({}, obstacle=UNSOLVED if checks_pay(scheme) else NO_RULE)
    terms = {f.name: given.get(f.name, "").strip() or f.example for f in fields}
    values, errors = read_all(fields, terms)
    if errors and not any(terms[name] for name in errors):  # a fresh form is not at fault
        return Price(terms, obstacle=next(iter(errors.values())))
    if errors:
        return Price(terms, errors=errors)
    values = {f.name: None for f in scheme.accepted} | values
    chances: dict[Fraction, Fraction] = defaultdict(Fraction)
    try:
        for case in _cases(scheme, values) or ():
            budget.draw()
            chances[case.multiplier] += case.chance
    except Undecided as why:
        return Price(terms, obstacle=why.message)
    except Refusal as refusal:
        return Price(terms, errors={refusal.field: refusal.message})
    if not chances:
        return Price(terms, obstacle=UNSOLVED)
    doubt = scheme.pay.doubt(values) if isinstance(scheme, DrawnGame) and scheme.pay else ""
    return Price(terms, {pays: p for pays, p in sorted(chances.items()) if p}, doubt=doubt)


def _cases(scheme: Scheme, values: Values) -> Iterable[Case] | None:
    if isinstance(scheme, ChainCrash):
        era = next(era for era in scheme.eras if values["era"] in (era.slug, None))
        chance = _reaching(era.formula, math.ceil(100 * values["target"]))
        return None if chance is None else rules.either(chance, values["target"])
    assert isinstance(scheme, DrawnGame)
    if not scheme.pay or (not scheme.pay.odds and scheme.cases(values) is None):
        return None
    for choice in scheme.pay.choices:
        if values[choice.name] in (None, []):
            raise Undecided.of(
                "choice_needed", "The pay depends on “{name}”, so give that too.", name=choice.name
            )
    return scheme.cases(values)


def _reaching(formula: Formula, target: int) -> Fraction | None:
    """The chance of a crash point of `target` hundredths or more. A subclass may differ, so has none."""
    if type(formula) is Ratio32 or type(formula) is Ratio52:
        span = 2**32 if type(formula) is Ratio32 else SPAN
        return Fraction((WHOLE - formula.edge) * span // (100 * target), span)
    if type(formula) is Modulus:  # the remainder and the first digits are independent, to 2^-190
        return Fraction(99 * SPAN // (target - 1), SPAN) * (1 - Fraction(1, formula.modulus))
    return None
