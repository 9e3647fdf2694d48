"""What a verdict on a paste may say. A guess accuses no one, and passes only beyond luck."""

from fractions import Fraction

from games.fair.messages import Message, joined, phrase
from games.fair.refusal import quoted
from verifier.engine.evidence import CLAIMS
from verifier.engine.report import Report
from verifier.intake.paste import labels
from verifier.intake.paste.paste import Paste, Rival
from verifier.schemes._any_pair import BEYOND_LUCK

_OF_THE_TIE = {"operator", "server_seed", "commitment", "hash", "previous_hash", "salt"}
_OF_THE_TIE |= {"beacon", "beacon_round"}
_OF_THE_DRAW = {"game", "client_seed", "client_seeds", "nonce", "claimed"}
_OF_THE_BET = {"stake", "payout", "multiplier", "status", "target", "side", "condition", "risk"}
_OF_THE_BET |= {"picks", "opened", "cashed_at"}
_CLAIM_OF = {check: claim for claim, check in CLAIMS.items()}

_NO_READING = Message(
    "no_reading",
    "No reading of these values gives the result shown. That accuses no one, since we had to guess "
    "what they are. Correct what was read, and check again.",
)
_UNTIED = Message(
    "untied_reading",
    "Nothing shows that this seed or hash is this round's, and it does not give the result shown. "
    "That accuses no one: what is labelled as the server seed is often only its hash.",
)
_UNTIED_PAY = Message(
    "untied_reading",
    "Nothing shows that this seed or hash is this round's, so we accuse no one yet. It gives the "
    "result shown, but the payout does not fit the bet.",
)
_UNSURE_TIE = Message(
    "unsure_tie",
    "These values do not fit together. That accuses no one, since we cannot be sure of the casino "
    "or of which value is which. Correct what was read, and check again.",
)
_UNSURE_NUMBER = phrase(
    "That accuses no one, since the number may be something else. "
    "Correct what was read, and check again."
)
_UNSURE_PAY = Message(
    "unsure_pay",
    "The payout does not fit the bet as we read it, but we had to guess. "
    "Correct what was read, and check again.",
)
_TOLD_AS_LOST = Message(
    "unsure_pay",
    "This speaks of a loss, and as we read it the bet wins. Add your stake and what you were paid.",
)
_COULD_BE_LUCK = Message(
    "could_be_luck", "The fit could be luck. Confirm what was read, and check again."
)


def qualify(report: Report, paste: Paste) -> None:
    if not paste.is_pasted:
        return
    doubts = {
        check.name: why for check in report.failures if (why := doubt(check.name, report, paste))
    }
    if doubts:
        report.checks = [check for check in report.checks if check.name not in doubts]
        report.unchecked |= {_CLAIM_OF.get(name, name): why for name, why in doubts.items()}
        report.obstacle = next(
            (why for why in doubts.values() if why not in (_UNSURE_PAY, _TOLD_AS_LOST)),
            report.obstacle,
        )
        if not report.failures:
            report.hints, report.notes = [hint for hint in report.hints if hint.is_sure], []
    if paste.luck is not None:
        report.extra["luck"] = str(max(paste.luck, _luck_of(report)))
    if why := reservation(report, paste):
        report.wanted["reading"] = why


def _luck_of(report: Report) -> Fraction:
    return Fraction(str(report.extra.get("luck", 0)))


def doubt(check: str, report: Report, paste: Paste) -> str:
    """Why the failure of this check accuses no one. Empty if it stands."""
    guessed = paste.guessed | (set() if paste.operator else {"operator"})
    if report.result_of("round"):  # its hash bears it out
        guessed -= {"round"}
    if check == "round" and "round" in guessed:
        detail = next(each.detail for each in report.failures if each.name == check)
        return joined(detail, _UNSURE_NUMBER)
    if check not in _CLAIM_OF:
        return _UNSURE_TIE if guessed & _OF_THE_TIE else ""
    if report.result_of("commitment") is False and not guessed & _OF_THE_TIE:
        return ""  # it goes with that failure
    # A true beacon says nothing of whose seed this is.
    ties = [each.ok for each in report.checks if each.name not in (*_CLAIM_OF, "beacon")]
    if not (any(ties) or report.extra.get("round")):
        return _UNTIED_PAY if report.result_of("outcomes") else _UNTIED
    if paste.rival and report.result_of("outcomes") is False:
        return Message(
            "other_reading",
            "The result fits only with {text} as the {what}, so we accuse no one yet. "
            "Correct what was read, and check again.",
            **_named(paste.rival),
        )
    if check == "outcomes":
        return _NO_READING if guessed - _OF_THE_BET else ""
    if report.result_of("outcomes"):  # which bears out the values that it was drawn from
        is_borne_out = paste.luck is None or paste.luck < BEYOND_LUCK
        guessed -= (_OF_THE_DRAW - {"game"}) if is_borne_out else set()
    if check == "status" and "status" in guessed:
        return _TOLD_AS_LOST
    unused = {"multiplier"} if check == "payout" else {"stake", "payout"}
    return _UNSURE_PAY if guessed - unused else ""


def _named(rival: Rival) -> dict[str, str]:
    return {"text": quoted(rival.text), "what": labels.in_a_sentence(rival.name)}


def reservation(report: Report, paste: Paste) -> str:
    """Why a round that fits is no pass yet."""
    if report.failures or not report.outcomes:
        return ""
    if paste.rival and not report.obstacle:
        return Message(
            "value_unread",
            "This also has {text}, which may be the {what}, and was not checked. "
            "Confirm what was read, and check again.",
            **_named(paste.rival),
        )
    if report.result_of("outcomes"):
        is_lucky = paste.luck is not None and paste.luck >= BEYOND_LUCK
    else:  # a payout alone fits many a wrong reading
        is_lucky = bool(paste.guessed & _OF_THE_DRAW) and any(
            c.name in _CLAIM_OF for c in report.checks
        )
    return _COULD_BE_LUCK if is_lucky else ""
