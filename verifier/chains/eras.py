"""A crash game drawn from a salted hash chain, whose recipe may have changed over time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from games.fair import chain as links
from games.fair.amounts import hundredths_text
from games.fair.fields import Field, Values
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.chains import crash
from verifier.chains.checkpoints import FURTHEST, SPACING, Chain, Place, locate
from verifier.chains.formulas import Formula
from verifier.engine import inputs
from verifier.engine.claims import check_claim
from verifier.engine.report import Report, Step
from verifier.engine.scheme import Scheme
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


@dataclass(frozen=True)
class Era:
    slug: str
    name: str
    salt: str
    formula: Formula
    evidence: str
    chain: Chain | None = None
    rounds: range = range(2**63)  # where it may apply; the ranges overlap where nobody knows
    as_bytes: bool = False

    def digest(self, round_hash: str) -> bytes:
        return self.formula.digest(round_hash, self.salt)

    def result(self, round_hash: str) -> str:
        return hundredths_text(self.formula.point(self.digest(round_hash)))

    def variant(self, round_hash: str, claimed: str) -> str | None:
        """Why honest code would show `claimed` for this round; empty if it is the result itself."""
        exact = self.result(round_hash)
        if claimed == exact:
            return ""
        if claimed.startswith(exact):
            return phrase("the same result, with more decimals")
        if Fraction(claimed) == 100 * Fraction(exact):
            return phrase("the same result, in hundredths")
        others = self.formula.variants(self.digest(round_hash))
        return next(
            (why for point, why in others.items() if hundredths_text(point) == claimed), None
        )


def unplaced(walker: Walker) -> str:
    tried = walker.furthest if walker.cut_short else FURTHEST
    return Message(
        "unknown_chain",
        "This hash is on no known chain within the {tried:,} links tried. It may be newer than our "
        "checkpoints, from a chain that we do not know, or not a crash hash.",
        tried=tried,
    )


def _chain_step(chain: Chain, place: Place) -> Step:
    rows: list[tuple[str, str]] = [
        (phrase("round"), f"{place.round:,}"),
        (phrase("links to a checkpoint"), f"{place.links:,}"),
        (phrase("anchor"), chain.anchor or phrase("none is known")),
    ]
    return Step(phrase("The chain"), rows)


class ChainCrash(Scheme):
    game = "crash"
    name = phrase("Crash")

    def __init__(self, evidence: str, eras: Sequence[Era]) -> None:
        """List the eras newest first: the first candidate is shown when none can be told."""
        self.evidence, self.eras = evidence, eras
        self.chains = {era.chain.key: era.chain for era in eras if era.chain}
        self.fields = (
            replace(crash.HASH, required=True),
            crash.CLAIMED,
            crash.PREVIOUS_HASH,
            Field(
                "era",
                phrase("Era"),
                choices=tuple(era.slug for era in eras),
                advanced=True,
                help=phrase("Found from the hash if left open."),
            ),
            replace(
                crash.SALT, advanced=True, help=phrase("Only for a chain that we do not know.")
            ),
            TERMINATING_HASH,
            crash.ROUND,
            inputs.ROUNDS,
        )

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
        eras = [era for era in eras if era.slug == values["era"]] or eras
        own = [era for era in eras if era.salt == values["salt"]]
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
                    "This hash is on a known chain, whose salt is {salt} and not the one given.",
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
        if number == place.round or self.chains[place.chain].is_published:
            report.check(
                "round",
                number == place.round,
                Message("round", "The round's number is right."),
                wrong,
            )
        else:  # players did the numbering
            report.unchecked["round"] = wrong

    def check(self, values: Values, walker: Walker) -> Report:
        report, round_hash = Report(), values["hash"]
        place = self._place(report, values, walker)
        eras = self.candidates(values, place)
        claimed = values["claimed"] and values["claimed"][0]
        fitting = [era for era in eras if claimed and era.variant(round_hash, claimed) is not None]
        era = (fitting or eras)[0]
        report.outcomes = [era.result(round_hash)]
        report.extra |= {
            "era": era.slug,
            "recipe": era.name,
            "round": place and place.round,
            "evidence": era.evidence,
        }
        if len({each.result(round_hash) for each in eras}) > 1:
            report.extra["candidates"] = {each.slug: each.result(round_hash) for each in eras}
            listed = "; ".join(f"{each.name}: {each.result(round_hash)}" for each in eras)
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
        check_claim(report, values["claimed"], [claimed] if fitting else report.outcomes)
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
        return report

    def _place(self, report: Report, values: Values, walker: Walker) -> Place | None:
        if not self.chains:
            return None
        # With a tie of the player's own, a long walk would add only the round's number.
        most = SPACING if values["previous_hash"] or values["commitment"] else FURTHEST
        kinds = tuple(sorted({False, *(chain.as_bytes for chain in self.chains.values())}))
        place = locate(values["hash"], walker, most=most, kinds=kinds)
        if place and place.chain not in self.chains:
            other = place.chain.partition("-")[0]
            report.unchecked["hash"] = Message(
                "other_operator",
                "This hash is round {round:,} on a chain of another operator: {other}.",
                round=place.round,
                other=other,
            )
            return None
        if place is None and most == FURTHEST:
            report.notes.append(unplaced(walker))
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
            elif walker.cut_short and any(c.is_published for c in self.chains.values()):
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
                    "outcomes": " or ".join(results),
                    "hash": link,
                }
            )
            link = links.walk(link, 1, as_bytes=era.as_bytes)
        return rows
