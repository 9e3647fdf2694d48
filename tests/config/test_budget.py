"""Work that runs out of its budget."""

import gc
import io

import pytest

from games.fair.budget import Budget
from tests.bench.histories import export_records
from tests.support.history import as_file, audited
from verifier import api
from verifier.engine.walker import Walker

HEADER = b"operator,game,server_seed,client_seed,nonce,count\n"


def test_an_audit_out_of_budget_keeps_its_rounds_and_accuses_nobody(monkeypatch):
    monkeypatch.setattr("games.fair.budget.LOOK_EVERY_SECONDS", 0)
    file = io.BytesIO(as_file(export_records(3_000)))
    monkeypatch.setattr("verifier.audit.amounts.Amounts.add_confirmed", (counted := []).append)
    with Budget(60, lambda: len(counted) >= 1_000):
        audit = audited(file)
    assert (audit.verdict, audit.failed) == ("incomplete", 0)
    assert 1_000 <= audit.verified < 3_000
    [finding] = audit.findings
    assert finding.code == "limit"
    assert "`fairhand audit`" in finding.message


def test_an_audit_out_of_memory_keeps_its_rounds_and_accuses_nobody(monkeypatch):
    def add(amounts, round_):
        if round_.line > 500:
            raise MemoryError

    monkeypatch.setattr("verifier.audit.amounts.Amounts.add_confirmed", add)
    audit = audited(as_file(export_records(1_000)))
    assert (audit.verdict, audit.failed) == ("incomplete", 0)
    assert 490 < audit.verified < 510
    assert [finding.code for finding in audit.findings] == ["limit"]


@pytest.mark.parametrize(("start", "padding"), [(HEADER, b"\n"), (HEADER, b",,\n"), (b"[", b" ")])
def test_padding_draws_on_the_budget(start, padding, monkeypatch):
    monkeypatch.setattr("games.fair.budget.LOOK_EVERY_SECONDS", 0)
    file = io.BytesIO(start + padding * 1_000_000)
    with Budget(60, lambda: file.tell() > 200_000):
        audit = audited(file)
    assert [finding.code for finding in audit.findings] == ["limit"]
    assert file.tell() < 400_000


def test_a_walk_out_of_budget_is_cut_short():
    with Budget(0):
        assert Walker().seek("on", "0" * 64, (), 10).cut_short


def test_a_diagnosis_out_of_budget_does_not_say_that_no_cause_fits():
    pair = {"server_seed": "0" * 63 + "1", "client_seed": "fairhand", "nonce": 1}
    with Budget(0):
        answer = api.verify("fairhand", "rps", **pair, claimed="paper")
    assert answer["verdict"] == "mismatch"
    assert "stopped at the limit" in str(answer)
    assert "No innocent cause" not in str(answer)


def test_a_replay_out_of_budget_says_how_far_it_got(client, db):
    address = "/odds/flip/replay/?seed=a&rounds=50"
    with Budget(0):
        page, data, table = (client.get(f"{address}&format={kind}") for kind in ("", "json", "csv"))
    assert "after 1 of 50 rounds" in page.text
    assert (data.json()["verdict"], data.json()["rounds"]) == ("incomplete", 1)
    assert table.status_code == 422


def test_no_cache_keeps_an_uploads_text():
    audited(HEADER + f"fairhand,dice,abc,é{'kept' * 3},1,\n".encode())
    gc.collect()
    kept = (each for each in gc.get_objects() if type(each).__name__ == "_lru_cache_wrapper")
    held = gc.get_referents(*kept)
    keys = [key for each in held if isinstance(each, dict) for key in each]
    texts = [part for key in [*held, *keys] for part in (key if type(key) is tuple else [key])]
    assert not [text for text in texts if isinstance(text, str) and "kept" * 3 in text]
