"""A page asks for a table by a pair of comments, and the table goes between them."""

import re

from tests.manual import codes, operators
from tests.support.site import ROOT

TABLES = {
    "failures": lambda: codes.findings_at("failure"),
    "gaps": lambda: codes.findings_at("gap"),
    "notes": lambda: codes.findings_at("note"),
    "several levels": codes.findings_at_several_levels,
    "checks": codes.checks,
    "operators": operators.evidence,
    "pay rules": operators.pay_evidence,
}
PLACE = re.compile(r"^(<!-- make docs: ([a-z ]+) -->\n).*?^(<!-- end -->)", re.M | re.S)


def regenerated():
    texts = {page: page.read_text() for page in sorted(ROOT.glob("docs/reference/*.md"))}
    return {page: PLACE.sub(_filled, text) for page, text in texts.items() if PLACE.search(text)}


def _filled(place):
    opening, name, closing = place.groups()
    return f"{opening}\n{TABLES[name]()}\n\n{closing}"
