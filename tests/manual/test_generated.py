import re

import pytest

from tests.manual import codes
from tests.manual.messages import written
from tests.manual.pages import PLACE, TABLES, regenerated
from tests.support.site import ROOT
from verifier.audit import check_kinds
from verifier.cli import audit

# These are written beside findings, but are part of another's message or are no finding.
NO_FINDING = """in_thousands outside_the_rules malformed_seed traced_chain overflow lost_cell no_game
    does_not_add_up other_view other_hand other_hole other_rows bad_signature other_key compare_key"""


def test_no_generated_table_is_stale():
    pages = regenerated()
    assert {place[2] for text in pages.values() for place in PLACE.finditer(text)} == set(TABLES)
    stale = [page.name for page, text in pages.items() if page.read_text() != text]
    assert stale == [], "run `make docs`"


def test_every_code_of_a_finding_has_a_meaning():
    assert [code for code in codes.FINDINGS if not codes.meaning(code)] == []


def test_every_code_that_an_audit_may_raise_has_a_level():
    found = {
        each.code
        for each in written()
        if each.is_beside_findings and codes.part_of(each) == "an audit"
        if not each.is_refusal and "wording" not in each.path
    }
    found |= {code for kind in check_kinds.ALL for code in kind.doubts}
    assert {"picked_seeds", "dropped"} <= found
    assert found - {*codes.FINDINGS, *NO_FINDING.split()} == set(), "see tests/manual/codes.py"


def test_the_audits_page_has_every_flag_of_the_command(capsys):
    with pytest.raises(SystemExit):
        audit.main(["--help"])
    flags = set(re.findall("--[a-z][a-z-]+", capsys.readouterr().out)) - {"--help"}
    assert flags == set(
        re.findall("--[a-z][a-z-]+", (ROOT / "docs/reference/audit.md").read_text())
    )
