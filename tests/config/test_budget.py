"""Bounded work: by itself, and in one real worker whose memory and CPU time are capped."""

import gc
import gzip
import io
import resource
import select
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from games.fair.budget import Budget
from tests.bench.histories import export_records
from tests.support.history import as_file, audited
from tests.support.site import Site, wait_until
from verifier import api
from verifier.audit import engine
from verifier.audit.findings import Audit
from verifier.engine.walker import Walker
from verifier.intake.opening import Allowance

HEADER = b"operator,game,server_seed,client_seed,nonce,count\n"
AUDIT = "/verify/audit/?format=json"


def hilo_rows(rows):
    return HEADER + b"".join(b"fairhand,hilo,abc,def,%d,2000\n" % n for n in range(rows))


def test_an_audit_out_of_budget_keeps_its_rounds_and_accuses_nobody(monkeypatch):
    monkeypatch.setattr("games.fair.budget.TURN_SECONDS", 0)
    audit, file = Audit(), io.BytesIO(as_file(export_records(3_000)))
    with Budget(60, lambda: audit.verified >= 1_000):
        list(engine.run(audit, [file], Allowance()))
    assert (audit.verdict, audit.failed) == ("incomplete", 0)
    assert 1_000 <= audit.verified < 3_000
    [finding] = audit.findings
    assert finding.code == "limit"
    assert "`fairhand audit`" in finding.message


@pytest.mark.parametrize(("start", "padding"), [(HEADER, b"\n"), (HEADER, b",,\n"), (b"[", b" ")])
def test_padding_draws_on_the_budget(start, padding, monkeypatch):
    monkeypatch.setattr("games.fair.budget.TURN_SECONDS", 0)
    audit, file = Audit(), io.BytesIO(start + padding * 1_000_000)
    with Budget(60, lambda: file.tell() > 200_000):
        list(engine.run(audit, [file], Allowance()))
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


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("it caps another process, and reads /proc")
    with Site(tmp_path_factory.mktemp("site"), workers=1, MALLOC_ARENA_MAX="2") as running:
        [worker] = map(int, running.workers_now())
        resource.prlimit(worker, resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.prlimit(worker, resource.RLIMIT_CPU, (20, 20))
        yield running
        assert running.workers_now() == [str(worker)]
        assert "Traceback" not in running.log


def sent(site, method, path, **body):
    """A request whose answer nobody reads."""
    request = httpx.Request(method, site.url + path, **body)
    head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    connection = socket.create_connection(("127.0.0.1", site.port), 20)
    connection.sendall(f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + request.read())
    return connection


def is_idle(site):
    def ticks():
        [worker] = site.workers_now()
        return sum(map(int, Path(f"/proc/{worker}/stat").read_text().split()[13:15]))

    before = ticks()
    select.select([], [], [], 0.5)
    return ticks() - before < 5


def test_draws_that_nobody_is_shown_are_not_made(site):
    answer = site.client().post(AUDIT, files={"file": gzip.compress(hilo_rows(3_000))})
    assert answer.json()["rounds"] == 3_000


def test_small_jobs_pass_large_ones_which_end_with_their_clients(site):
    large = {"file": gzip.compress(HEADER + b"\n" * (90 << 20), 1)}  # minutes of work
    small = {"file": as_file(export_records(500))}
    with ExitStack() as stack:

        def start(count, *request, **body):
            return [stack.enter_context(sent(site, *request, **body)) for _ in range(count)]

        jobs = start(6, "POST", AUDIT, files=large)
        jobs += start(3, "GET", "/odds/hilo/replay/?seed=a&rounds=200000&format=json")
        assert site.client().post(AUDIT, files=small, timeout=15).json()["verified"] == 500
        assert site.client().get("/odds/").status_code == 200
        assert site.guest("/dice/").press("start").status == 200
        assert not select.select(jobs, [], [], 0)[0]

        [refused] = select.select(start(11, "POST", AUDIT, files=large), [], [], 20)[0]
        head = refused.recv(1024)
        assert head.startswith(b"HTTP/1.1 503")
        assert b"retry-after: 10" in head
    wait_until(lambda: is_idle(site), 15)
    assert site.client().post(AUDIT, files=small).json()["verified"] == 500
