"""A game drawn from a salted hash chain, whose recipe may have changed over time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial, reduce

from games.fair import chain as links
from games.fair.amounts import Figure
from games.fair.fields import Field, Values
from games.fair.messages import Message, joined, phrase
from games.fair.refusal import Refusal
from verifier.chains import bets, crash, placing
from verifier.chains.checkpoints import FURTHEST, SPACING, Chain, Place
from verifier.chains.formulas import Draw, Formula
from verifier.engine import inputs
from verifier.engine import pay as paying
from verifier.engine.claims import check_claim
from verifier.engine.parts.rules import either
from verifier.engine.pay import Case, Pay
from verifier.engine.report import Report
from verifier.engine.rounds import Rounds, Row
from verifier.engine.scheme import MAY_BE_OURS, Operator, Scheme, Strength
from verifier.engine.walker import Walker

TERMINATING_HASH = Field(
    "commitment",
    phrase("Terminating hash"),
    inputs.digest,
    phrase("If you saved one that the operator published."),
    advanced=True,
)
LONGEST_CHAIN = 20_000_000
TIE = Message(
    "tie_needed",
    "Add the previous round's hash, as you saw it before this round, to tie this one down.",
)
NO_ANCHOR = Message("no_anchor", "This recipe has no known anchor, so its chain was not checked.")


@dataclass(frozen=True)
class Era:
    slug: str
    name: str
    salt: str
    formula: Draw
    evidence: str
    chain: Chain | None = None
    rounds: range = range(2**63)  # where it may apply; the ranges overlap where nobody knows
    as_bytes: bool = False
    strength: Strength = ""  # where it is not the game's
    on_request: bool = False  # it counts only where it, or its salt, is named

    def digest(self, round_hash: str) -> bytes:
        return self.formula.digest(round_hash, self.salt)

    def outcomes(self, round_hash: str) -> list[str]:
        return self.formula.outcomes(self.digest(round_hash))

    def result(self, round_hash: str) -> str:
        return ",".join(self.outcomes(round_hash))

    def variant(self, round_hash: str, claimed: str) -> str | None:
        return self.formula.variant(self.digest(round_hash), claimed)


def _one_or_other(one: str, other: str) -> str:
    return phrase("{one} or {other}", one=one, other=other)


def _results(eras: Sequence[Era]) -> Callable[[str], str]:
    """From a hash to what it gives in those eras."""
    if eras[1:]:
        return lambda link: reduce(_one_or_other, dict.fromkeys(e.result(link) for e in eras))
    outcomes, digest = eras[0].formula.outcomes, eras[0].formula.under(eras[0].salt)
    return lambda link: ",".join(outcomes(digest(link)))


class ChainGame(Scheme):
    claimed = crash.CLAIMED
    salt = replace(crash.SALT, advanced=True, help=phrase("Only for a chain that we do not know."))
    is_on_chain = True
    by_hand: tuple[Field, ...] = ()  # what a player may decide during the round
    finding_codes = {"outcomes": "outcome", "multiplier": "payout"}

    def __init__(
        self,
        evidence: str,
        eras: Sequence[Era],
        *,
        strength: Strength = "",
        caveat: str = "",
        pay: Pay | None = None,
        furthest: int = FURTHEST,
    ) -> None:
        """List the eras newest first: the first candidate is shown when none can be told."""
        self.evidence, self.eras, self.strength, self.caveat = evidence, eras, strength, caveat
        self.pay, self.furthest = pay or self.pay, furthest
        self.chains = {era.chain.key: era.chain for era in eras if era.chain}
        self.bet_fields = (*self.pay.choices, *self.by_hand, *paying.FIELDS) if self.pay else ()
        is_numbered = any(chain.is_numbered for chain in self.chains.values())
        self.fields = (
            replace(crash.HASH, required=not is_numbered),
            self.claimed,
            crash.PREVIOUS_HASH,
            Field(
                "era",
                phrase("Era"),
                choices=tuple(era.slug for era in eras),
                advanced=True,
                help=phrase("Found from the hash if left open."),
            ),
            self.salt,
            TERMINATING_HASH,
            replace(
                crash.ROUND, help=phrase("Enough without the hash, up to the last that we know.")
            )
            if is_numbered
            else crash.ROUND,
            *self.bet_fields,
            inputs.ROUNDS,
        )
        if self.pay and eras:  # with no era, the recipe is the user's to give
            era = [field for field in self.fields if field.name == "era" and eras[1:]]
            self.terms = (*self.pay.choices, *era)

    def eras_at(self, place: Place | None) -> list[Era]:
        if place is None:
            return list(self.eras)
        on_chain = (era for era in self.eras if era.chain and era.chain.key == place.chain)
        return [era for era in on_chain if place.round in era.rounds]

    def candidates(self, values: Values, place: Place | None) -> list[Era]:
        """A known chain fixes its own salt and era. What is given only chooses among them."""
        eras = self.eras_at(place) or list(self.eras)
        named = [era for era in eras if era.slug == values["era"]]
        own = [era for era in named or eras if era.salt == values["salt"]]
        eras = named or [era for era in eras if not era.on_request]
        if own or not values["salt"] or self._is_fixed(place):
            return own or eras
        return [
            replace(era, salt=values["salt"], name=phrase("{era}, with your salt", era=era.name))
            for era in eras
        ]

    def _is_fixed(self, place: Place | None) -> bool:
        """Past its last known round, a chain that players have traced may have had a new salt."""
        chain = place and self.chains[place.chain]
        return bool(place and chain and (chain.is_published or place.round <= chain.latest[0]))

    def _check_setting(self, report: Report, values: Values, place: Place | None, era: Era) -> None:
        """The salt, era and round number that were given, against what the chain says."""
        salt, number = values["salt"], values.get("round")
        if salt and salt != era.salt:
            report.check(
                "salt",
                False,
                "",
                Message(
                    "wrong_salt",
                    "The salt, a public value that goes into every result, is not the one that the "
                    "casino published for this round. That is {salt!s}.",
                    salt=era.salt,
                ),
            )
        elif salt and (not place or all(salt != each.salt for each in self.eras)):
            report.notes.append(crash.SALT_ON_TRUST)
        if values.get("era") not in (None, era.slug):
            report.notes.append(
                Message(
                    "other_era", "The era given was set aside: the hash is of {era}.", era=era.name
                )
            )
        if not number:
            return
        if place is None:
            report.notes.append(
                Message(
                    "round_unchecked", "The round number was not checked: the chain is not known."
                )
            )
            return
        wrong = Message(
            "wrong_round",
            "The hash is round {true:,} on its chain, and not round {given:,}.",
            true=place.round,
            given=number,
        )
        if number == place.round or self.chains[place.chain].is_numbered:
            report.check(
                "round",
                number == place.round,
                Message("round", "The round's number is right."),
                wrong,
            )
        else:  # players did the numbering
            report.unchecked["round"] = wrong

    def check(self, values: Values, walker: Walker) -> Report:
        report = Report()
        place: Place | None
        if values["hash"]:
            place = self._place(report, values, walker)
        elif found := self._by_number(report, values):
            place, values = found[0], values | {"hash": found[1]}
        else:
            return report
        round_hash, eras = values["hash"], self.candidates(values, place)
        claimed = ",".join(values["claimed"] or ())
        fitting = [era for era in eras if claimed and era.variant(round_hash, claimed) is not None]
        if claimed and not (fitting or values.get("era") or values["salt"]):
            fitting = self._unnamed_era(report, round_hash, claimed, place)
        era = (fitting or eras)[0]
        report.outcomes = era.outcomes(round_hash)
        report.extra |= {
            "era": era.slug,
            "recipe": era.name,
            "round": place and place.round,
            "evidence": era.evidence,
            "strength": era.strength or self.strength,
        }
        if len(eras) > 1 and len({each.result(round_hash) for each in eras}) > 1:
            report.extra["candidates"] = {each.slug: each.result(round_hash) for each in eras}
            listed = joined(
                *(joined(e.name, Figure(e.result(round_hash)), by=": ") for e in eras), by="; "
            )
            report.notes.append(
                Message(
                    "several_eras",
                    "The era cannot be told from the hash, so each candidate counts. {listed}.",
                    listed=listed,
                )
            )
        if fitting and (why := era.variant(round_hash, claimed)):
            report.notes.append(
                Message(
                    "rounding_variant",
                    "The recipe gives {true}, and {shown} is a rounding variant of it: {why}. That is not cheating.",
                    true=Figure(report.outcomes[0]),
                    shown=Figure(claimed),
                    why=why,
                )
            )
        check_claim(report, values["claimed"], values["claimed"] if fitting else report.outcomes)
        if self.pay and self.pay.choices[0].name in values:
            self._settle(report, values, self.pay, fitting or eras)
        self._check_setting(report, values, place, era)
        self._tie(report, values, walker, place, era)
        report.add_step(lambda: era.formula.step(round_hash, era.salt))
        if values["rounds"]:
            alike = [each for each in fitting or eras if each.as_bytes == era.as_bytes]
            report.rounds = Rounds(crash.COLUMNS, partial(self._earlier, values, place, alike))
        if self.chains and not (place or any(each.chain for each in eras)):
            report.notes.append(NO_ANCHOR)
        is_weak = any(each.strength == "weak" for each in fitting or eras)
        if is_weak and report.failures and self.strength != "weak":
            report.notes.append(MAY_BE_OURS)
        return report

    def _unnamed_era(
        self, report: Report, round_hash: str, claimed: str, place: Place | None
    ) -> list[Era]:
        """An era that no hash can point to is no pass until it is named, and no failure either."""
        for era in self.eras_at(place):
            if era.on_request and era.variant(round_hash, claimed) is not None:
                report.wanted["era"] = Message(
                    "era_needed",
                    "The result fits only this era: {era}. The hash does not show that the round is "
                    "from it, so choose that era if it is.",
                    era=era.name,
                )
                return [era]
        return []

    def _settle(self, report: Report, values: Values, pay: Pay, eras: list[Era]) -> None:
        pay.check(report, report.outcomes, values)

    def _by_number(self, report: Report, values: Values) -> tuple[Place, str] | None:
        if not (number := values["round"]):
            raise Refusal.of("required", "Enter the round hash, or the round's number.", "hash")
        chains = {
            era.chain
            for era in self.eras
            if era.chain and era.chain.is_numbered and number > era.chain.offset
            if values["era"] in (None, era.slug) and values["salt"] in (None, era.salt)
        }
        return placing.by_number(report, number, chains)

    def _place(self, report: Report, values: Values, walker: Walker) -> Place | None:
        if not self.chains:
            return None
        # With a tie of the player's own, a long walk would add only the round's number.
        is_tied = values["previous_hash"] or values["commitment"]
        is_known = any(era.chain for era in self.candidates(values, None))
        most = self.furthest if is_known and not is_tied else SPACING
        return placing.by_hash(report, values["hash"], self.chains, walker, most)

    def _tie(
        self, report: Report, values: Values, walker: Walker, place: Place | None, era: Era
    ) -> None:
        round_hash, previous, given = values["hash"], values["previous_hash"], values["commitment"]
        chain = self.chains[place.chain] if place else None
        if previous:
            eras = (place and self.eras_at(place)) or self.candidates(values, place)
            linking = [
                e for e in eras if links.walk(round_hash, 1, as_bytes=e.as_bytes) == previous
            ]
            crash.check_link(report, round_hash, previous, as_bytes=(linking or eras)[0].as_bytes)
        if chain and place:
            report.add_step(lambda: placing.step(chain, place))
        anchor = chain and chain.anchor
        if chain and place and anchor and (given == anchor if given else chain.anchor_is_operators):
            words = Message(
                "anchored",
                "The hash is round {round:,} on a chain whose terminating hash was published in advance.",
                round=place.round,
            )
            report.check("chain", True, words, "")
        elif given:
            crash.check_walk(
                report, walker, round_hash, given, LONGEST_CHAIN, as_bytes=era.as_bytes
            )
        elif not previous:
            report.wanted["previous_hash"] = TIE
            if place:
                report.notes.append(
                    Message(
                        "traced_chain",
                        "The hash is round {round:,} on a chain that players have traced. The operator "
                        "published no terminating hash for it that we know of, so that does not show a commitment.",
                        round=place.round,
                    )
                )
            elif (
                walker.cut_short and era.chain and any(c.is_published for c in self.chains.values())
            ):
                report.obstacle = Message(
                    "limit",
                    "The result is worked out, but the walk to a committed chain is not finished.",
                )

    def _earlier(
        self, values: Values, place: Place | None, eras: list[Era], count: int
    ) -> Iterator[Row]:
        """`eras` are those that the first round may be of. A known chain tells them for the rest."""
        link, end, as_bytes = values["hash"], values["commitment"], eras[0].as_bytes
        if place is None:
            numbers = range(0, -count, -1)
            yield from crash.earlier(link, numbers, _results(eras), end=end, as_bytes=as_bytes)
            return
        chain, top = self.chains[place.chain], place.round
        lowest = max(top - count + 1, chain.first_round)
        # The candidates change only at these rounds.
        turns = {chain.latest[0] + 1, *(n for e in self.eras for n in (e.rounds[0], e.rounds.stop))}
        for low in sorted({lowest, *(n for n in turns if lowest < n <= top)}, reverse=True):
            results = _results(self.candidates(values, replace(place, round=top)))
            numbers, top = range(top, low - 1, -1), low - 1
            link = yield from crash.earlier(link, numbers, results, end=end, as_bytes=as_bytes)


class ChainCrash(ChainGame):
    """A chain game whose result is a multiplier."""

    game = "crash"
    name = phrase("Crash")
    pay = bets.USUAL
    by_hand: tuple[Field, ...] = (bets.CASHED_AT,)

    def cases(self, values: Values) -> Iterable[Case] | None:
        left_open = dict.fromkeys(field.name for field in self.fields)
        formula = self.candidates(left_open | values, None)[0].formula
        assert isinstance(formula, Formula)
        chance = formula.chance_of_reaching(values["target"])
        return None if chance is None else either(chance, values["target"])

    def _settle(self, report: Report, values: Values, pay: Pay, eras: list[Era]) -> None:
        points, target = report.outcomes, values["target"] or values.get("cashed_at")
        if target:
            points = [e.formula.settled(e.digest(values["hash"]))[0] for e in eras]
            if report.result_of("outcomes"):
                shown, exact = values["claimed"][0], report.outcomes[0]
                if abs(Fraction(shown) - Fraction(exact)) == Fraction(1, 100):
                    points.append(shown)  # a rounding variant, which may have settled the bet
        pay.check(report, points, values | {"target": target})


def chain_games(operator: Operator) -> list[ChainGame]:
    return [each for each in operator.schemes if isinstance(each, ChainGame)]


def game_at(operator: Operator, place: Place) -> ChainGame:
    """The operator's game whose chain that is."""
    return next(game for game in chain_games(operator) if place.chain in game.chains)
