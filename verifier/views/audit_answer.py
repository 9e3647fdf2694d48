"""The figures, charts and downloads on an audit's page."""

from base64 import b64encode
from typing import Any

from django.http import HttpResponse
from django.utils.translation import get_language

from games.fair.messages import phrase
from games.ui import language
from games.ui.charts import line_chart
from games.ui.sheets import Sheet
from verifier.audit import dispute
from verifier.audit.findings import Audit, in_words
from verifier.audit.money import Money

MOST_CHARTS = 4
MOST_CARRIED = 4 << 20  # characters of a download that the page itself holds
_COLUMNS = {
    "game": phrase("Game"),
    "rounds": phrase("Rounds"),
    "staked": phrase("Staked"),
    "paid": phrase("Paid"),
    "expected": phrase("Expected"),
}


def context(audit: Audit, findings: str) -> dict[str, Any]:
    """Downloads travel inside the page, so that nothing of the upload is kept."""
    games = sorted(audit.games.items(), key=lambda each: -each[1].rounds)
    named = [(audit.name_of(*key), key[2], played) for key, played in games]
    rows = []
    for name, _, played in named:
        sums = played.figures(grouped=True)
        expected = sums["expected"] or "–"
        if 0 < played.money.priced < played.money.rounds:
            expected = phrase("{sum} in {count:,} of them", sum=expected, count=played.money.priced)
        rows.append(
            (name, f"{played.rounds:,}", sums["staked"] or "–", sums["paid"] or "–", expected)
        )
    priced = [each for each in named if each[2].money.priced]
    return {
        "games": rows and Sheet(phrase("Staked and paid"), _COLUMNS, rows),
        "luck": [(name, played.luck) for name, _, played in priced],
        "charts": [_chart(name, unit, each.money) for name, unit, each in priced[:MOST_CHARTS]],
        "findings_file": _carried("text/csv", findings),
        "proof_file": audit.proof and _carried("text/plain", audit.proof.text),
        # A callable, which only the page asks for.
        "report_file": lambda: audit.disputed and _carried("text/html", _report(audit)),
    }


def download(wanted: str, audit: Audit, findings: str) -> HttpResponse:
    name, kind, text = (
        ("findings.csv", "text/csv", findings)
        if wanted == "findings"
        else ("report.html", "text/html", _report(audit))
    )
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(text, f"{kind}; charset=utf-8", headers=saved_as)


def _report(audit: Audit) -> str:
    return dispute.report(audit, get_language() or "en", language.worded)


def _carried(kind: str, text: str) -> str:
    if len(text) > MOST_CARRIED:
        return ""
    return f"data:{kind};charset=utf-8;base64,{b64encode(text.encode()).decode()}"


def _chart(name: str, currency: str, money: Money) -> str:
    unit, curve = 10**money.places, money.curve()
    series = {
        phrase("Actual"): [(rounds, actual / unit) for rounds, actual, _ in curve],
        phrase("Expected"): [(rounds, expected / unit) for rounds, _, expected in curve],
    }
    return line_chart(
        phrase("Won or lost: {game}", game=name), series, phrase("rounds"), in_words(currency)
    )
