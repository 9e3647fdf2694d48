"""The figures, charts and downloads on an audit's page."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from typing import Any

from django.http import HttpResponse
from django.utils.translation import get_language

from games.fair.messages import phrase
from games.ui import language
from verifier.audit.report.page import SavedReport
from verifier.audit.result import MOST_LISTED
from verifier.engine.walker import Walker
from verifier.house.result import HouseAudit
from verifier.intake.paste import labels
from verifier.views import statement

MOST_CARRIED = 4 << 20  # characters of a download that the page itself holds
_COLUMN_FIELDS = (
    *("operator", "game", "id", "server_seed", "commitment", "client_seed", "nonce", "claimed"),
    *("round", "hash", "stake", "multiplier", "payout", "currency", "target"),
)
_TITLES = {name: labels.title(name) for name in _COLUMN_FIELDS}
_TITLES["commitment"] = phrase("Hashed server seed")  # as casinos call it


def context(audit: HouseAudit, findings: str, walker: Walker) -> dict[str, Any]:
    """Downloads travel inside the page, so that nothing of the upload is kept."""
    report = SavedReport(
        audit, audit.about_signatures, walker, get_language() or "en", language.worded
    )
    return {
        "audit": audit,
        "status": 400 if audit.errors else 200,
        "several": len(audit.found.names) > 1,
        "missing": list(audit.missing_seeds.items())[:MOST_LISTED],
        "columns": [
            (each, _TITLES.get(each.field) or labels.title(each.field)) for each in audit.questions
        ],
        "column_fields": _TITLES,
        "findings": findings,
        "report": report,
        "statement": cache(lambda: statement.context(audit)),
        "findings_file": _carried("text/csv", findings),
        "proof_file": audit.proof and _carried("text/plain", audit.proof.text),
        # A callable, which only the page asks for.
        "report_files": lambda: {
            "whole": _carried("text/html", report.html()),
            "unnumbered": _carried("text/html", report.html(bet_numbers=False)),
        },
    }


def download(wanted: str, done: Mapping[str, Any], *, bet_numbers: bool) -> HttpResponse:
    name, kind, text = (
        ("findings.csv", "text/csv", done["findings"])
        if wanted == "findings"
        else ("report.html", "text/html", done["report"].html(bet_numbers=bet_numbers))
    )
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(text, f"{kind}; charset=utf-8", status=done["status"], headers=saved_as)


def _carried(kind: str, text: str) -> str:
    if len(text) > MOST_CARRIED:
        return ""
    return f"data:{kind};charset=utf-8;base64,{b64encode(text.encode()).decode()}"
