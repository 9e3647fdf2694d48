"""Another operator's seed-pair game, put together from the parts: its draw, its claim and its pay."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from games.fair.amounts import Figure, fixed
from games.fair.fields import Field, Values
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.engine import claims, commitments, inputs, pay, shapes
from verifier.engine.answer import listed
from verifier.engine.pairs import PairScheme
from verifier.engine.parts.digests import Digest, Draws, PairDraws
from verifier.engine.parts.results import Drawn, Result
from verifier.engine.pay import Case, Pay
from verifier.engine.report import Hint, Report, Step
from verifier.engine.scheme import Strength

# Why -> the outcomes that honest code may show instead. They are tried after a claim fails.
Variants = Callable[["Game", Values], Mapping[str, list[str]]]

IN_FLOATS = phrase("the operator's floating-point arithmetic")
_FINE = 14  # decimals of a number that is not cut
_ANY_SEED = {"server_seed": "0" * 64}  # to learn how many outcomes a whole result has
_NOT_HEX = Message(
    "not_hex",
    "This operator's server seed is hex: pairs of the digits 0 to 9 and a to f. Is this the client seed, or cut short?",
)
_MAYBE_A_MULTIPLIER = Message(
    "maybe_multiplier",
    "The result given may be the multiplier and not the place. Write it with × if it is, and give the risk.",
)


def _hex(text: str) -> str:
    """Other text stays as it is, for the commitment to say what it is."""
    try:
        return bytes.fromhex(inputs.trimmed(inputs.seed(text))).hex()
    except ValueError:
        return text


def _once(fields: Iterable[Field]) -> tuple[Field, ...]:
    """A setting of the draw may be a choice of the pay too."""
    by_name: dict[str, Field] = {}
    for each in fields:
        by_name.setdefault(each.name, each)
    return tuple(by_name.values())


@dataclass(eq=False)
class Game(PairScheme):
    game: str
    name: str
    digest: Digest
    result: Result = field()  # so that it has no default, as it has in a Scheme
    pay: Pay | None = None
    evidence: str = ""  # where empty, the operator's; so too the next two
    strength: Strength = ""
    commitment: commitments.Commitment = commitments.OF_TEXT
    caveat: str = ""  # what is known against the recipe
    own_inputs: tuple[Field, ...] = ()  # those of its digest, beyond the seeds and the nonce
    variants: Variants = lambda *_: {}
    lookalikes: Callable[["Game", Values], Mapping[str, str]] = lambda *_: {}  # a hint, and no pass
    finding_codes = {"outcomes": "outcome", "multiplier": "payout", "running": "payout"}

    def __post_init__(self) -> None:
        self.shape = self.result.shape
        seed, named = inputs.SERVER_SEED, self.digest.inputs
        self.seed_is_hex = self.digest.key_is_hex and self.digest.key == "{server_seed}"
        if self.seed_is_hex:
            seed = replace(seed, parse=_hex, verbatim=False)
        fields = (
            seed,
            inputs.COMMITMENT,
            *(each for each in (inputs.CLIENT_SEED, inputs.NONCE) if each.name in named),
            *self.own_inputs,
            self.shape.field,
            *self.result.fields,
            *((*self.pay.choices, *pay.FIELDS) if self.pay else ()),
            *([inputs.ROUNDS] if "nonce" in named else []),
        )
        self.fields = _once(fields)
        settings = [each for each in self.own_inputs if each.choices or each.default]
        settings += [each for each in self.result.fields if each.name != "count"]
        self.terms = _once([*settings, *self.pay.choices]) if self.pay else ()

    def draw(self, values: Values) -> Drawn:
        return self.result.draw(Draws(self.digest, values), values)

    def steps(self, values: Values) -> list[Step]:
        self.result.draw(draws := Draws(self.digest, values, log={}), values)
        return draws.steps()

    def draw_count(self, values: Values) -> int:
        self.result.draw(draws := Draws(self.digest, values, log={}), values)
        return sum(len(lines) or 1 for lines in (draws.log or {}).values())

    def may_end_after(self, outcomes: int, values: Values) -> bool:
        """Whether a player may have seen only so many of them."""
        return self.result.open_ended

    def cases(self, values: Values) -> Iterable[Case] | None:
        rule = self.pay
        if not rule or rule.odds:
            return super().cases(values)
        if not (chances := self.result.chances(values)):
            return None
        return (Case(chance, rule.multiplier(each, values)) for each, chance in chances)

    def outcomes_at(self, values: Values, nonce: int) -> list[str]:
        return self.draw(values | {"nonce": nonce}).outcomes

    def by_nonce(self, values: Values) -> Callable[[int], str]:
        draws, text = PairDraws(self.digest, dict(values)), self.result.text
        return lambda nonce: text(draws.of_round(nonce), draws.values)

    def derive(self, values: Values, report: Report) -> None:
        if self.seed_is_hex and not re.fullmatch("(?:[0-9a-f]{2})*", values["server_seed"]):
            raise Refusal(_NOT_HEX, "server_seed")
        drawn, claimed = self.draw(values), values["claimed"]
        report.outcomes = actual = settled = drawn.outcomes
        report.working.append(lambda report: self._show(report, values, drawn))
        if drawn.uncut is not None:
            settled = [
                fixed(
                    drawn.uncut.numerator * 10**_FINE // drawn.uncut.denominator, _FINE, least=_FINE
                )
            ]
        if claimed and claimed != actual and self._is_multiplier(report, values):
            return
        if claimed and self.may_end_after(len(claimed), values):
            actual = actual[: len(claimed)]
        if claimed and claimed != actual:
            if drawn.in_full and self.shape.plain(claimed) != claimed:
                actual = drawn.in_full
            elif note := self.shape.same_as(claimed, actual, drawn.uncut):
                report.notes.append(note)
                actual = claimed
            elif note := self._other_result(values, claimed, actual):
                report.notes.append(note)
                actual = settled = claimed
            elif why := self.shape.why_unclear(claimed, actual):
                report.unchecked["claimed"] = why
        if "claimed" not in report.unchecked:
            claims.check_claim(report, claimed, actual)
        if self.pay:
            self.pay.check(report, settled, values)

    def _other_result(self, values: Values, claimed: list[str], actual: list[str]) -> str:
        for why, outcomes in self.variants(self, values).items():
            if outcomes[: len(actual)] == claimed:
                return Message(
                    "variant",
                    "The recipe gives {exact}. With {why} it gives {shown}, as shown: a variant, and not cheating.",
                    exact=listed(actual),
                    why=why,
                    shown=listed(claimed),
                )
        return ""

    def _is_multiplier(self, report: Report, values: Values) -> bool:
        """Deal with a claimed place that is, or may well be, the multiplier of the true one."""
        claimed, trial = values["claimed"][0], Report()
        is_marked = claimed.startswith(shapes.TIMES)
        may_be = claimed.isdigit() and not (values["multiplier"] or values["payout"])
        if not (self.shape.is_paid_by_place and (is_marked or (may_be and self.pay))):
            return False
        if self.pay and is_marked:
            as_pay = {"multiplier": claims.as_written(claimed), "payout": None, "status": None}
            self.pay.check(trial, report.outcomes, values | as_pay)
            report.checks += [replace(check, name="outcomes") for check in trial.checks]
        elif self.pay and not self.pay.may_pay(report.outcomes, values, Fraction(claimed)):
            return False
        if not trial.checks:
            report.unchecked["claimed"] = trial.unchecked.get("multiplier", _MAYBE_A_MULTIPLIER)
        if self.pay:
            self.pay.check(report, report.outcomes, values)
        return True

    def take_as_told(self, values: Values, report: Report) -> None:
        if not (self.pay and values["claimed"]) or values["claimed"][0].startswith(shapes.TIMES):
            return
        told = self.shape.plain(values["claimed"])
        if self.result.open_ended or len(told) == len(self.draw(values | _ANY_SEED).outcomes):
            self.pay.check(report, told, values)

    def _show(self, report: Report, values: Values, drawn: Drawn) -> None:
        result = Step(phrase("The result"), [(phrase("outcomes"), ", ".join(drawn.outcomes))])
        report.steps += [*self.steps(values), result]
        report.picture = drawn.picture() if drawn.picture else None

    def chance(self, values: Values) -> Fraction:
        return self.result.chance(values["claimed"], values)

    def near_misses(self, values: Values) -> list[Hint]:
        claimed = values["claimed"]
        for how, result in self.lookalikes(self, values).items():
            if [result] == claimed:
                message = Message(
                    "lookalike",
                    "This may be a rounding variant: {how} gives {shown}. That is not known to be how real bets are settled, so it is not a pass.",
                    how=how,
                    shown=Figure(result),
                )
                return [Hint(message)]
        return self.shape.near_misses(claimed, self.draw(values).outcomes)


def declared(
    *games: Game,
    evidence: str,
    strength: Strength,
    commitment: commitments.Commitment | None = None,
) -> list[Game]:
    """An operator's games, with what they have in common."""
    for game in games:
        game.evidence, game.strength = game.evidence or evidence, game.strength or strength
        if commitment and game.commitment is commitments.OF_TEXT:
            game.commitment = commitment
    return list(games)
