"""What a report says to the player. The page, the JSON's summary and the command line all give this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from games.fair.amounts import Figure
from games.fair.messages import Message, code_of, joined, phrase

if TYPE_CHECKING:
    from verifier.engine.report import Check, Report

NOT_DRAWN = phrase("The result cannot be worked out from this yet.")
SEED_STILL_TO_GET = ("secret_seed", "hash_as_seed", "not_a_seed", "words_for_a_seed")
_HEADINGS = {
    "verified": phrase("Verified"),
    "computed": phrase("Not fully checked"),
    "mismatch": phrase("Mismatch"),
    "incomplete": phrase("Cannot tell"),
    "invalid": phrase("Cannot be read"),
}
_CLAIMS = {
    "commitment": phrase("the commitment"),
    "claimed": phrase("the result"),
    "payout": phrase("the payout"),
    "multiplier": phrase("the multiplier"),
    "status": phrase("whether it won"),
}
# While one of these is open, a result that fits is not yet called right.
_DOUBTS = {"commitment", "previous_hash", "hash", "salt", "era", "beacon", "beacon_round"}
_DOUBTS |= {"operator", "reading"}

_SEED_IN_DOUBT = phrase("Nothing shows yet that this server seed was fixed before you played.")
_SEED_HOLDS = phrase("The server seed is the one that the casino had committed to.")
_COMMITTED = phrase("It follows from what the house had committed to.")
_ADD_SEED = phrase("Then add the revealed server seed.")
_ADD_COMMITMENT = phrase("Add the commitment: the hashed server seed that you saw before playing.")
_RULE_OUT = phrase("An innocent cause may explain this. Rule it out before you go to the casino.")
_COMPLAIN = phrase(
    "Check that you copied every value exactly. If so, keep dated screenshots of the bet, its seeds "
    "and the commitment, send the casino this answer, and ask it to explain."
)


@dataclass(frozen=True)
class RoundAnswer:
    tone: str  # the verdict that it should look like
    heading: str
    known: str
    step: str = ""  # the one thing to do next
    needs: str = ""  # the input that this step asks for
    rest: list[str] = field(default_factory=list)  # what else is open

    @property
    def text(self) -> str:
        return joined(self.known, self.step, *self.rest)


def answer_to(report: "Report") -> RoundAnswer:
    tone = "incomplete" if report.repair or report.is_untied else report.verdict
    heading, needs = _HEADINGS[tone], _needs(report)
    rest = _not_checked(report)
    if report.errors:
        return RoundAnswer(tone, heading, report.summary)
    if report.repair:
        as_entered = phrase("As entered, it does not fit: {why}", why=_as_it_stands(report))
        known = report.repair.message
        return RoundAnswer(tone, phrase("It fits once corrected"), known, rest=[as_entered, *rest])
    if tone == "mismatch":
        advice = _RULE_OUT if report.hints else _COMPLAIN
        return RoundAnswer(tone, heading, _as_it_stands(report), advice, rest=rest)
    name, step = next(iter(needs.items()), ("", ""))
    # A bare "Add the nonce." says no more than its field does.
    others = [why for why in needs.values() if why != step and code_of(why) != "required"]
    return RoundAnswer(
        tone, heading, _as_it_stands(report), step, name, [*rest, *dict.fromkeys(others)]
    )


def listed(outcomes: Sequence[str], most: int = 12) -> str:
    return Figure(", ".join(outcomes[:most]) + (", …" if len(outcomes) > most else ""))


def _as_it_stands(report: "Report") -> str:
    if report.is_untied and not report.repair:
        return joined(_SEED_IN_DOUBT, _failure(report.failures), phrase("That accuses no one yet."))
    if report.failures:
        return _failure(report.failures)
    seed = _SEED_HOLDS if report.result_of("commitment") else ""
    if report.obstacle or not report.outcomes:
        is_a_step = report.obstacle in report.wanted.values()
        return joined(seed, NOT_DRAWN if is_a_step else report.obstacle or NOT_DRAWN)
    is_tied = any(report.result_of(name) for name in ("commitment", "chain"))
    is_open = _DOUBTS & {*report.wanted, *report.unchecked}
    is_sure = report.verdict == "verified" or (is_tied and not is_open)
    return joined(
        _SEED_IN_DOUBT if report.lacks_commitment else "",
        _result(report, is_sure=is_sure),
        _COMMITTED if report.verdict == "verified" else "",
        _pay(report, is_sure=is_sure),
    )


def _failure(failures: Sequence["Check"]) -> str:
    """The common ones in the player's voice. A check's own words are an auditor's."""
    detail = failures[0].detail
    if failures[0].name in ("status", "multiplier"):  # the money says it best
        detail = next((each.detail for each in failures if each.name == "payout"), detail)
    values = _values(detail)
    if code_of(detail) == "wrong_payout" and values.keys() == {"due", "claimed"}:
        amounts = {name: _amount(figure) for name, figure in values.items()}
        return phrase("You were paid {claimed}, and this bet pays {due}.", **amounts)
    if code_of(detail) == "wrong_multiplier" and values.keys() == {"due", "claimed"}:
        return phrase("You were paid ×{claimed}, and this bet pays ×{due}.", **values)
    if code_of(detail) == "wrong_outcome" and values.keys() == {"true", "shown"}:
        return phrase("You were shown {shown}, but these values give {true}.", **values)
    if code_of(detail) == "wrong_commitment":
        return phrase("This server seed is not the one that the casino had committed to.")
    return detail


def _values(text: str) -> Mapping[str, object]:
    return text.values if isinstance(text, Message) else {}


def _amount(figure: object) -> Figure:
    """Exact, without the zeros that a casino pads it with.

    >>> _amount("4.00000000"), _amount("0.00002000")
    ('4.00', '0.00002')
    """
    whole, _, part = str(figure).partition(".")
    return Figure(f"{whole}.{part.rstrip('0').ljust(2, '0')}")


def _result(report: "Report", *, is_sure: bool) -> str:
    result, is_shown = listed(report.outcomes), report.result_of("outcomes")
    if report.house and (number := report.extra.get("round")):
        place = {"house": report.house, "number": number}
        if "candidates" in report.extra or "era" in report.wanted:  # so the result is not settled
            located = phrase("This is {house}'s round {number:,}.", **place)
        elif report.game == "crash":
            located = phrase(
                "This is {house}'s round {number:,}, which crashed at ×{result}.",
                result=result,
                **place,
            )
        else:
            located = phrase(
                "This is {house}'s round {number:,}, whose result was {result}.",
                result=result,
                **place,
            )
        return joined(located, phrase("It fits what you were shown.") if is_shown else "")
    if not is_shown:
        return phrase("These values give {result}.", result=result)
    if not is_sure:
        return phrase("These values give {result}, as you were shown.", result=result)
    if not report.game:  # a public record, which anyone may be reading
        return phrase("The result ({result}) is right.", result=result)
    if report.game == "dice":
        return phrase("Your roll of {result} is right.", result=result)
    if len(report.outcomes) == 1 and result[0].isdigit():
        return phrase("Your result of {result} is right.", result=result)
    return phrase("Your result ({result}) is right.", result=result)


def _pay(report: "Report", *, is_sure: bool) -> str:
    if not is_sure:
        return phrase("The payout fits that.") if report.result_of("payout") else ""
    for check in report.checks:
        if check.name == "payout" and (due := _values(check.detail).get("due")):
            return phrase("The payout of {due} is right.", due=_amount(due))
    if report.result_of("payout"):
        return phrase("The payout is right.")
    if report.result_of("multiplier"):
        return phrase("The multiplier is right.")
    if report.verdict == "verified" and report.game:
        return phrase("No payout was given, so none was checked.")
    return ""


def _needs(report: "Report") -> dict[str, str]:
    """Each open input or claim with what to do about it, the most pressing first."""
    needs, for_the_pay = dict[str, str](), ""
    if report.lacks_commitment and report.outcomes:
        needs["commitment"] = _ADD_COMMITMENT
    if code_of(report.obstacle) in SEED_STILL_TO_GET:
        needs["server_seed"] = _ADD_SEED
    for name, why in (*report.wanted.items(), *report.unchecked.items()):
        if code_of(why) == "choice_needed" and (labels := _values(why).get("labels")):
            for_the_pay = for_the_pay or phrase(
                "To check the payout too, add your bet: {labels}.", labels=labels
            )
            needs.setdefault(name, for_the_pay)
        elif why != report.obstacle or name in report.wanted:
            needs.setdefault(name, why)
    return needs


def _not_checked(report: "Report") -> list[str]:
    named = joined("", *(what for n, what in _CLAIMS.items() if n in report.unchecked), by=", ")
    said: list[str] = [phrase("Not checked: {what}.", what=named)] if named else []
    if report.failures and not report.is_untied:  # no step asks for these, so they are told here
        said += dict.fromkeys(report.unchecked.values())
    return said
