import io
import json

import pytest

from tests.support.asked import CASES
from tests.support.history import as_file, audited
from verifier.house.result import HouseAudit
from verifier.house.witness import Witness
from verifier.house.witness_log import read_log
from verifier.intake.opening import Allowance

UNKNOWN_PAIR = {
    "type": "pair",
    "commitment": "a" * 64,
    "next_commitment": "b" * 64,
    "client_seed": "c",
}


def held(records, *events, cut=None, **header):
    log = {
        "format": "fairhand-witness",
        "version": 1,
        "account": records[0]["account"],
        "events": events,
        **header,
    }
    files = io.BytesIO(as_file(records)[:cut]), io.BytesIO(json.dumps(log).encode())
    return audited(files[0], log=files[1])


def test_what_is_missing_counts_only_if_the_whole_export_was_made_after_it(records):
    earlier, later = (UNKNOWN_PAIR | {"at": f"{year}-01-01T00:00:00Z"} for year in (2001, 2999))
    assert held(records, earlier).verdict == "mismatch"
    assert held(records, later).verdict == "incomplete"
    assert held(records, earlier, cut=2_000).verdict == "incomplete"
    assert held(records, earlier, account="another").findings[0].code == "other_account"


@pytest.mark.parametrize(
    ("events", "header", "cause"),
    [
        ([], {"version": 2}, "newer"),
        ([], {"format": "x"}, "not a witness log"),
        ([{"type": "bet"}], {}, "Event 1"),
        ([3], {}, "Event 1"),
    ],
)
def test_a_log_that_cannot_be_read_is_refused(records, events, header, cause):
    assert cause in held(records, *events, **header).errors["witness"]


@pytest.mark.parametrize(("history", "events", "due"), CASES.values(), ids=CASES)
def test_an_act_that_the_browser_never_asked_for_is_named_and_an_honest_one_is_not(
    history, events, due
):
    text = json.dumps({"format": "fairhand-witness", "version": 1, "events": events})
    witness = Witness(audit := HouseAudit(), read_log(io.BytesIO(text.encode()), Allowance()))
    list(witness.watch(enumerate(history, 1), 1))
    witness.finish()
    assert [[finding.level, finding.code] for finding in audit.findings] == due


def test_a_client_seed_that_the_log_has_first_hand_is_no_excuse(records):
    pair = next(each for each in records if each["type"] == "pair")
    pair["client_seed"] = "café"
    assert held(records).verdict == "incomplete"
    assert held(records, pair).verdict == "mismatch"


def test_a_finding_names_the_export_and_a_nonce_of_zero(records):
    first = next(each for each in records if each["type"] == "round")
    shown = first | {"type": "shown", "nonce": 7}
    log = json.dumps({"format": "fairhand-witness", "version": 1, "events": [shown]})
    files = [io.BytesIO(as_file(records)), io.BytesIO(log.encode())]
    found = audited(*files).findings[0]
    assert (found.code, found.file, found.line) == ("nonce", 1, records.index(first) + 1)
    assert found.message.endswith("was 7 in the log, but the house's record says 0.")
