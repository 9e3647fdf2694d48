"""What an audit's answer says, on its page and on the command line: what is known, then one step."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from games.fair.messages import Message, joined, phrase
from verifier.audit.account import sentence
from verifier.audit.findings import Finding, Kind

if TYPE_CHECKING:
    from verifier.audit.result import Audit

# The account of the rounds says all that these findings do.
_IN_THE_ACCOUNT = {("gap", code) for code in ("secret_seed", "other_type", "no_seeds")}
_OF_A_STANDING = {"open", "in_flight", "unknown_game"}
_IN_VIEW = {"failure": 3, "gap": 1, "note": 1}
_COLUMNS = Message("columns", "Say what the columns that we did not understand hold.")
_PROOF = Message("proof", "Save the proof. Anyone can check it, without trusting you or us.")
_REPORT = Message(
    "report", "If the file is as the casino gave it, save the report and ask them to explain."
)
_SEEDS = Message(
    "seeds",
    "Change (“rotate”) your seeds in the casino's fairness settings. It then shows the old server "
    "seeds: give us those.",
)
_ORIGINAL = Message(
    "original", "If the file was edited or saved again, audit it as the casino gave it."
)
_ASK_FOR_SEEDS = Message(
    "ask_for_seeds", "Ask the casino for each bet's server seed, client seed and nonce."
)


class Doubt(NamedTuple):
    """What is beyond chance, though every round recomputes."""

    headline: Message
    figures: Message
    advice: Message

    @property
    def code(self) -> str:
        return self.headline.code


class Fold(NamedTuple):
    """Like findings: a few in view, more behind a label, and the rest only counted."""

    shown: list[Finding]
    folded: list[Finding]
    more: int  # than are shown, whether folded or not

    @property
    def label(self) -> Message:
        return phrase("{count:,} more of this kind", count=self.more)


class HistoryAnswer(NamedTuple):
    """In the order in which it is said."""

    heading: Message
    known: str
    grounds: list[Message]  # for a doubt
    lead: Finding | None
    step: Message | None  # its code tells a page which field goes with it
    account: list[Message]
    folds: list[Fold]


def answer_to(audit: "Audit") -> HistoryAnswer:
    first = _lead(audit)
    return HistoryAnswer(
        _heading(audit),
        audit.summary,
        [each.figures for each in _leading_doubts(audit)],
        first and _without_its_count(first, audit.rounds),
        _next_step(audit),
        _account(audit),
        _folds(audit, first),
    )


def _leading_doubts(audit: "Audit") -> list[Doubt]:
    """After a failure they are findings like any other."""
    return audit.doubts if audit.verdict == "incomplete" else []


def left_unchecked(why: str, code: str, count: int) -> Message:
    return Message(
        code,
        "{why} That leaves {count:,} round unchecked.",
        "{why} That leaves {count:,} rounds unchecked.",
        why=why,
        count=count,
    )


def _without_its_count(lead: Finding, rounds: int) -> Finding:
    """What is true of every round needs no line, and the summary has counted them."""
    values = lead.message.values if isinstance(lead.message, Message) else {}
    if values.get("count") == rounds and isinstance(why := values.get("why"), str):
        return replace(lead, message=why, line=0)
    return lead


def _heading(audit: "Audit") -> Message:
    match audit.verdict:
        case "invalid":
            return phrase("Cannot be read")
        case "mismatch":
            return phrase("Mismatch")
        case "verified":
            return phrase("Verified")
        case "computed" if not audit.rounds:
            return phrase("Nothing to check")
    if audit.doubts:
        return phrase("There is reason for doubt")
    if audit.verified or audit.covered["outcomes", True]:
        return phrase("Partly checked")
    return phrase("Not checked")


def summary(audit: "Audit") -> str:
    count, account = audit.rounds, audit.account
    if audit.errors:
        return next(iter(audit.errors.values()))
    if audit.failed:
        return Message(
            "failed",
            "{failed:,} of {count:,} round did not check out.",
            "{failed:,} of {count:,} rounds did not check out.",
            failed=audit.failed,
            count=count,
        )
    if audit.verdict == "mismatch":
        return Message(
            "inconsistent",
            "This history of {count:,} round does not hold together.",
            "This history of {count:,} rounds does not hold together.",
            count=count,
        )
    if audit.doubts:
        return joined(*(each.headline for each in audit.doubts))
    if not count and audit.verdict == "computed":
        return Message("empty", "There are no rounds here, so there is nothing to check.")
    if audit.verdict == "verified":
        return _all_verified(audit)
    if not audit.unverified:  # the gap is in the history as a whole
        return Message(
            "not_whole",
            "Nothing failed in {count:,} round, but not everything could be checked.",
            "Nothing failed in {count:,} rounds, but not everything could be checked.",
            count=count,
        )
    if account.keys() == {"pay_unchecked"} and audit.verdict == "computed":
        return joined(_results_right(audit), _why_no_payouts(audit))
    if len(account) == 1:
        return sentence(next(iter(account)), count)
    if audit.verified and audit.unverified == account.get("seedless") and not _lead(audit):
        return Message(
            "right_with_seeds",
            "The {count:,} round that has seeds is right.",
            "All {count:,} rounds that have seeds are right.",
            count=audit.verified,
        )
    if audit.verified:
        return Message(
            "partly_right",
            "Nothing failed. We could check {count:,} of {rounds:,} rounds in full, and it is right.",
            "Nothing failed. We could check {count:,} of {rounds:,} rounds in full, and they are right.",
            count=audit.verified,
            rounds=count,
        )
    if audit.missing_seeds and not audit.covered["outcomes", True]:
        return Message("seeds_needed", "To check these results, we need the casino's server seeds.")
    return Message(
        "none_whole",
        "Nothing failed, but none of the {count:,} rounds could be checked in full.",
        count=count,
    )


def _all_verified(audit: "Audit") -> Message:
    if audit.account.keys() == {"result_right"}:
        return joined(_results_right(audit), phrase("No payout was given, so none was checked."))
    known = Message(
        "verified",
        "{count:,} round is right: it follows from what the house had fixed before the bet.",
        "All {count:,} rounds are right: they follow from what the house had fixed before the bets.",
        count=audit.rounds,
    )
    if audit.account.keys() == {"right"}:
        paid = Message(
            "", "The payout is right too.", "The payouts are right too.", count=audit.rounds
        )
        return joined(known, paid)
    if audit.account.keys() == {"payout_right"}:
        return sentence("payout_right", audit.rounds)
    return known


def _results_right(audit: "Audit") -> Message:
    if audit.rounds > 1 and {game for _, game, _ in audit.games} == {"dice"}:
        return Message("verified_results", "All {count:,} rolls are right.", count=audit.rounds)
    return Message(
        "verified_results",
        "The result of {count:,} round is right.",
        "All {count:,} results are right.",
        count=audit.rounds,
    )


def _why_no_payouts(audit: "Audit") -> Message:
    if not audit.lacking:
        return phrase("The payouts could not be checked.")
    return phrase(
        "The payouts could not be checked, since the file has no {fields}.", fields=_lacking(audit)
    )


def _lacking(audit: "Audit") -> Message:
    return joined(*audit.lacking, by=", ")


def _account(audit: "Audit") -> list[Message]:
    """They add up to the rounds. One line alone would only repeat the summary."""
    if audit.errors or len(audit.account) < 2:
        return []
    return [sentence(standing, count) for standing, count in audit.account.items()]


def _kinds(audit: "Audit") -> list[Kind]:
    """Like findings together, the gravest first, less those that the opening has said in full."""
    return [each for each in audit.found.by_kind if (each.level, each.code) not in _IN_THE_ACCOUNT]


def _lead(audit: "Audit") -> Finding | None:
    """The finding that says what the counts cannot: the first failure, or else why this is no pass."""
    if audit.errors or audit.verdict == "verified" or _leading_doubts(audit):
        return None
    for kind in _kinds(audit):
        if kind.level == "gap" and kind.code in _OF_A_STANDING and len(audit.account) > 1:
            continue
        if kind.level != "note" or (kind.code == "computed" and not _next_step(audit)):
            return kind.first[0]
    return None


def _next_step(audit: "Audit") -> Message | None:
    if audit.errors:
        return _COLUMNS if audit.questions else None
    if audit.verdict == "mismatch":
        return _PROOF if audit.is_proven else _REPORT
    if audit.verdict == "verified":
        return None
    if audit.doubts:
        return joined(*(each.advice for each in audit.doubts))
    if audit.missing_seeds:
        return _SEEDS
    if audit.questions:
        return _COLUMNS
    if ("gap", "damaged") in audit.found.kinds:
        return _ORIGINAL
    if audit.lacking:
        return Message(
            "add_columns",
            "To check the rest, add what is missing to the file, in a column for each: {fields}.",
            fields=_lacking(audit),
        )
    return _ASK_FOR_SEEDS if "no_seeds" in audit.account else None


def _folds(audit: "Audit", lead: Finding | None) -> list[Fold]:
    folds, doubted = [], {each.code for each in _leading_doubts(audit)}
    for kind in () if audit.errors else _kinds(audit):
        rest = [each for each in kind.first if each is not lead]
        said = len(kind.first) - len(rest)
        shown = rest[: _IN_VIEW[kind.level]]
        if shown and kind.code not in doubted:
            folds.append(Fold(shown, rest[len(shown) :], kind.count - said - len(shown)))
    return folds


def nothing_odd(count: int) -> Message:
    return Message(
        "nothing_odd",
        "{count:,} test of the unchecked results found nothing odd. That does not prove them fair.",
        "{count:,} tests of the unchecked results found nothing odd. That does not prove them fair.",
        count=count,
    )


def odd(count: int, chance: float) -> Message:
    return Message(
        "odd",
        "The unchecked results look odd: allowing for the number of tests ({count:,}), fair play "
        "looks like this less than 1 time in {times:,}. That is no proof, and a history with bets "
        "left out can do the same. Revealed seeds would settle it.",
        count=count,
        times=round(1 / chance),
    )
