"""The marks that saving a file leaves on its values. A failure that they explain accuses no one."""

import re
from fractions import Fraction

from games.fair.amounts import Figure
from games.fair.messages import Message, phrase
from games.fair.refusal import quoted
from verifier.engine import claims, pay
from verifier.engine.evidence import Evidence, Medium
from verifier.engine.report import Report

_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_MARKS = {
    phrase("was turned into scientific notation"): r"-?\d+(?:[.,]\d+)?e[+-]\d+",
    phrase("was replaced by a spreadsheet's error mark"): r"#{2,}|#[a-z/0]+[!?]|#n/a|err:\d+",
    phrase("was turned into a date or a time"): (
        r"\d{1,4}[-/]\d\d?[-/]\d{1,4}(?:[ t].*)?|\d\d?\.\d\d?\.\d{2,4}(?: .*)?|\d+:\d\d(?::\d\d)?(?: [ap]m)?"
        rf"|\d\d?[-./ ]+{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d+(?:,? \d+)?"
    ),
    phrase("was turned into a truth value"): (
        "(?-i:TRUE|FALSE|WAAR|ONWAAR|WAHR|FALSCH|VRAI|FAUX|VERDADERO|VERDADEIRO|FALSO)"
    ),
    phrase("was rounded to 15 digits"): r"\d{15}0+",
    phrase("was shortened"): r".+(?:…|\.\.\.).*",
    phrase("lost a character"): r".*[\ufffd\0?].*",
}
_MARK = re.compile("|".join(f"({mark})" for mark in _MARKS.values()), re.IGNORECASE | re.DOTALL)
_LONGEST_MARK = 2_000
_RESULTS = {"outcomes": "claimed", "multiplier": "multiplier", "payout": "payout"}


def _changed(name: str, text: str, how: str) -> Message:
    return Message(
        "changed_value", "`{name!s}` {how}: it reads {text}.", name=name, how=how, text=quoted(text)
    )


def _mark(name: str, text: str) -> str:
    match = _MARK.fullmatch(text[:_LONGEST_MARK].strip())
    return _changed(name, text, list(_MARKS)[(match.lastindex or 1) - 1]) if match else ""


def may_change(client_seed: str, medium: Medium) -> str:
    """How saving could have made this client seed from another; nothing if it could not."""
    if medium.in_cells and (mark := _mark("client_seed", client_seed)):
        return mark
    if medium.in_cells and re.fullmatch(r"[-+]?[\d.,]+%?", client_seed):
        return _changed("client_seed", client_seed, phrase("may have been saved as a number"))
    if medium.encoded and not (client_seed.isascii() and "?" not in client_seed):
        return _changed(
            "client_seed", client_seed, phrase("may have been saved in another encoding")
        )
    return ""


def damage(evidence: Evidence, report: Report, read: set[str]) -> str:
    """What a spreadsheet did to a row that failed, among the cells that were `read`.

    The client seed is left out: all the rounds of its pair tell more than one can.
    """
    row, tied = evidence.parameters, report.result_of("commitment")
    for name in sorted(row.keys() & read - {"client_seed"} - ({"server_seed"} if tied else set())):
        if mark := _mark(name, row[name]):
            return mark
    for name in ("salt",) if tied else ("salt", "server_seed"):
        text = row.get(name, "")
        if re.fullmatch("[0-9a-f]{6,63}", text) and (len(text) != 32 or "commitment" in row):
            return _changed(
                name, text, phrase("was shortened to {length} of 64 hex digits", length=len(text))
            )
    # Not a roll that matched, nor one of a house whose rolls are whole numbers.
    is_suspect = not report.result_of("outcomes") and not "".join(report.outcomes).isdigit()
    if (
        evidence.game == "dice"
        and is_suspect
        and (pay.exact_or_none(row.get("claimed", "")) or 0) > 100
    ):
        return _changed(
            "claimed",
            row["claimed"],
            phrase("lost its decimal mark, or became a date's serial number"),
        )
    hidden = [_hidden_decimals(row, check.name, report) for check in report.failures]
    return hidden[0] if hidden and all(hidden) else ""


def is_cut(evidence: Evidence, report: Report) -> bool:
    """Whether a row fails only because the file stops inside its last value."""
    name = evidence.origin.open_end
    text, failed = evidence.parameters.get(name, ""), [check.name for check in report.failures]
    if name == "cashed_at":
        return bool(text) and not re.search(r"[.,]\d\d", text)
    begun = len(failed) == 1 and _RESULTS.get(failed[0]) == name
    return begun and _true(failed[0], report).replace(",", ".").startswith(text.replace(",", "."))


def _true(check: str, report: Report) -> str:
    return {"multiplier": report.multiplier, "payout": report.payout}.get(
        check, ",".join(report.outcomes)
    ) or ""


def _hidden_decimals(row: dict[str, str], check: str, report: Report) -> str:
    """A figure saved from a column that shows fewer decimals than it has."""
    name, true = _RESULTS.get(check, ""), _true(check, report)
    shown = re.fullmatch(r"\d+(?:[.,](\d+))?", row.get(name, ""))
    if not shown or "," in true or not (value := pay.exact_or_none(true)):
        return ""
    places, off = len(shown[1] or ""), abs(Fraction(shown[0].replace(",", ".")) - value)
    if places < claims.places(true) and off <= Fraction(1, 2 * 10**places):
        return _changed(
            name, shown[0], phrase("looks like {true} with its decimals hidden", true=Figure(true))
        )
    return ""
