"""A game drawn from a salted hash chain, whose recipe may have changed over time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce

from games.fair import chain as links
from games.fair.amounts import hundredths_text
from games.fair.fields import Field, Values
from games.fair.messages import Message, joined, phrase
from games.fair.refusal import Refusal
from verifier.chains import bets, crash
from verifier.chains.checkpoints import FURTHEST, SPACING, Chain, Place, locate
from verifier.chains.formulas import Draw, Formula
from verifier.engine import inputs
from verifier.engine import pay as paying
from verifier.engine.claims import check_claim
from verifier.engine.parts.rules import either
from verifier.engine.pay import Case, Pay
from verifier.engine.report import Report, Step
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
        """Why honest code would show `claimed` for this round; empty if it is the result itself."""
        exact = self.result(round_hash)
        if claimed == exact:
            return ""
        if not isinstance(self.formula, Formula):
            return None
        if claimed.startswith(exact):
            return phrase("the same result, with more decimals")
        if Fraction(claimed) == 100 * Fraction(exact):
            return phrase("the same result, in hundredths")
        others = self.formula.variants(self.digest(round_hash))
        return next(
            (why for point, why in others.items() if hundredths_text(point) == claimed), None
        )


def unplaced(walker: Walker, most: int = FURTHEST) -> str:
    tried = walker.furthest if walker.cut_short else most
    return Message(
        "unknown_chain",
        "This hash is on no known chain within the {tried:,} links tried. It may be newer than our "
        "checkpoints, from a chain that we do not know, or not a crash hash.",
        tried=tried,
    )


def _one_or_other(one: str, other: str) -> str:
    return phrase("{one} or {other}", one=one, other=other)


def _chain_step(chain: Chain, place: Place) -> Step:
    rows: list[tuple[str, str]] = [
        (phrase("round"), phrase("{number:,}", number=place.round)),
        (phrase("links to a checkpoint"), phrase("{number:,}", number=place.links)),
        (phrase("anchor"), chain.anchor or phrase("none is known")),
    ]
    return Step(phrase("The chain"), rows)


class ChainGame(Scheme):
    claimed = crash.CLAIMED
    salt = replace(crash.SALT, advanced=True, help=phrase("Only for a chain that we do not know."))
    pay: Pay | None = None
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

    def cases(self, values: Values) -> Iterable[Case] | None:
        """Each way that a bet can end, with its exact chance. None where that is not solved."""
        return self.pay.odds(None, values) if self.pay and self.pay.odds else None

    def eras_at(self, place: Place | None) -> list[Era]:
        if place is None:
            return list(self.eras)
        return [
            e
            for e in self.eras
            if e.chain and e.chain.key == place.chain and place.round in e.rounds
        ]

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
                    "This hash is on a known chain, whose salt is {salt!s} and not the one given.",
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
            listed = joined(*(joined(e.name, e.result(round_hash), by=": ") for e in eras), by="; ")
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
                    true=report.outcomes[0],
                    shown=claimed,
                    why=why,
                )
            )
        check_claim(report, values["claimed"], values["claimed"] if fitting else report.outcomes)
        if self.pay and self.pay.choices[0].name in values:
            self._settle(report, values, self.pay, fitting or eras)
        self._check_setting(report, values, place, era)
        self._tie(
            report,
            values,
            walker,
            place,
            eras if place is None else self.eras_at(place) or eras,
            era,
        )
        report.add_step(lambda: era.formula.step(round_hash, era.salt))
        if values["rounds"]:
            report.listing = self._earlier(values, place, era)
        if self.chains and not (place or any(each.chain for each in eras)):
            report.notes.append(NO_ANCHOR)
        is_weak = any(each.strength == "weak" for each in fitting or eras)
        if is_weak and report.failures and self.strength != "weak":
            report.notes.append(MAY_BE_OURS)
        return report

    def _settle(self, report: Report, values: Values, pay: Pay, eras: list[Era]) -> None:
        pay.check(report, report.outcomes, values)

    def _by_number(self, report: Report, values: Values) -> tuple[Place, str] | None:
        """The round of that number, unless the report has been told why it cannot be found."""
        if not (number := values["round"]):
            raise Refusal.of("required", "Enter the round hash, or the round's number.", "hash")
        chains = {
            era.chain
            for era in self.eras
            if era.chain and era.chain.is_numbered and number > era.chain.offset
            if values["era"] in (None, era.slug) and values["salt"] in (None, era.salt)
        }
        if len(chains) > 1:
            report.obstacle = Message(
                "several_chains",
                "More than one chain may have a round of that number. Give its era or its hash.",
            )
        elif not chains:
            report.obstacle = Message(
                "no_such_chain",
                "No chain that we know has that round, with that salt. Give the round's hash.",
            )
        elif number > (chain := chains.pop()).latest[0]:
            report.obstacle = Message(
                "later_round",
                "We know this chain up to round {latest:,}. For a later round, give its hash.",
                latest=chain.latest[0],
            )
        else:
            place, round_hash = chain.at(number)
            report.extra["hash"] = round_hash
            rows: list[tuple[str, str]] = [(phrase("hash"), round_hash)]
            report.add_step(lambda: Step(phrase("The hash, from the round's number"), rows))
            return place, round_hash
        return None

    def _place(self, report: Report, values: Values, walker: Walker) -> Place | None:
        if not self.chains:
            return None
        # With a tie of the player's own, a long walk would add only the round's number.
        is_tied = values["previous_hash"] or values["commitment"]
        is_known = any(era.chain for era in self.candidates(values, None))
        most = self.furthest if is_known and not is_tied else SPACING
        kinds = tuple(sorted({False, *(chain.as_bytes for chain in self.chains.values())}))
        place = locate(values["hash"], walker, most=most, kinds=kinds)
        if place and place.chain not in self.chains:
            is_sibling = any(key.startswith(f"{place.operator}-") for key in self.chains)
            report.unchecked["hash"] = (
                Message(
                    "other_game",
                    "This hash is round {round:,} on the chain of another game: {chain}.",
                    round=place.round,
                    chain=place.chain,
                )
                if is_sibling
                else Message(
                    "other_operator",
                    "This hash is round {round:,} on a chain of another operator: {other}.",
                    round=place.round,
                    other=place.operator,
                )
            )
            return None
        if place is None and most > SPACING:
            report.notes.append(unplaced(walker, most))
        if place and (chain := self.chains[place.chain]).anchor == values["hash"]:
            raise Refusal.of(
                "anchor_as_round",
                "That is the terminating hash of the chain {chain}, not a round on it.",
                "hash",
                chain=chain.key,
            )
        return place

    def _tie(
        self,
        report: Report,
        values: Values,
        walker: Walker,
        place: Place | None,
        eras: list[Era],
        era: Era,
    ) -> None:
        round_hash, previous, given = values["hash"], values["previous_hash"], values["commitment"]
        chain = self.chains[place.chain] if place else None
        if previous:
            linking = [
                e for e in eras if links.walk(round_hash, 1, as_bytes=e.as_bytes) == previous
            ]
            crash.check_link(report, round_hash, previous, as_bytes=(linking or eras)[0].as_bytes)
        if chain and place:
            report.add_step(lambda: _chain_step(chain, place))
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

    def _earlier(self, values: Values, place: Place | None, era: Era) -> list[dict[str, str]]:
        rows, link = [], values["hash"]
        for back in range(values["rounds"]):
            here = place and replace(place, round=place.round - back)
            if here and self.chains[here.chain].anchor == link:
                break
            then = self.candidates(values, here) if here else [era]
            results = dict.fromkeys(each.result(link) for each in then)
            rows.append(
                {
                    "round": str(here.round if here else -back),
                    "outcomes": reduce(_one_or_other, results),
                    "hash": link,
                }
            )
            link = links.walk(link, 1, as_bytes=era.as_bytes)
        return rows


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
        if target := values["target"] or values.get("cashed_at"):
            points = [e.formula.settled(e.digest(values["hash"]))[0] for e in eras]
            if report.result_of("outcomes"):
                shown, exact = values["claimed"][0], report.outcomes[0]
                if abs(Fraction(shown) - Fraction(exact)) == Fraction(1, 100):
                    points.append(shown)  # a rounding variant, which may have settled the bet
            pay.check(report, points, values | {"target": target})
        else:
            pay.check(report, report.outcomes, values)


def game_at(operator: Operator, place: Place) -> ChainGame:
    """The operator's game whose chain that is."""
    games = (each for each in operator.schemes if isinstance(each, ChainGame))
    return next(game for game in games if place.chain in game.chains)
