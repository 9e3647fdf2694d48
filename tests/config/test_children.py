"""Heavy work in the child processes of one real worker."""

import gzip
import os
import resource
import select
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

from tests.bench.histories import export_records
from tests.support.history import as_file
from tests.support.site import Site, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they read /proc")

HEADER = b"operator,game,server_seed,client_seed,nonce,count\n"
AUDIT = "/verify/audit/?format=json"
SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.config.stuck.settings"}
FAULTS = [pytest.param("loop", marks=pytest.mark.slow), "memory", "abort"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), workers=1, **SETTINGS) as running:
        workers = running.workers_now()
        yield running
        assert running.workers_now() == workers
        assert "Traceback" not in running.log


def sent(site, method, path, **body):
    """A stranger's request, from another address, whose answer nobody reads."""
    request = httpx.Request(method, site.url + path, **body)
    head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    connection = socket.create_connection(("127.0.0.1", site.port), 20, ("127.0.0.2", 0))
    connection.sendall(f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + request.read())
    return connection


def state(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]


def is_dead(pid):
    return state(pid) in (None, "Z")


def busy(site):
    return [pid for pid in site.children_now() if state(pid) == "R"]


def test_checks_reuse_one_child_which_yields_to_play(site):
    [pid] = {int(site.client().get("/pid").text) for _ in range(50)}
    [worker] = map(int, site.workers_now())
    assert str(pid) in site.children_now()
    assert os.getpriority(os.PRIO_PROCESS, pid) > os.getpriority(os.PRIO_PROCESS, worker)
    assert resource.prlimit(pid, resource.RLIMIT_CORE)[0] == 0


def test_a_child_that_died_while_idle_is_passed_over(site):
    pid = int(site.client().get("/pid").text)
    os.kill(pid, signal.SIGKILL)
    wait_until(lambda: is_dead(pid))
    assert int(site.client().get("/pid").text) != pid


@pytest.mark.parametrize("fault", FAULTS)
def test_work_that_the_system_stops_is_refused_with_a_page(site, fault):
    answer = site.client().get(f"/at-once/{fault}")
    assert (answer.status_code, "Stopped at the limit" in answer.text) == (422, True)
    assert "default-src" in answer.headers["Content-Security-Policy"]
    assert site.client().get("/odds/").status_code == 200


@pytest.mark.parametrize("fault", FAULTS)
def test_the_refusal_is_json_where_json_was_asked_for(site, fault):
    answer = site.client().get(f"/at-once/{fault}?a=1&format=json")
    assert answer.status_code == 422
    assert answer.json()["errors"]["limit"].startswith("This takes more work")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_page_that_is_stopped_midway_ends_by_saying_so_in_its_language(site, fault):
    page = site.client().get(f"/midway/{fault}", headers={"Accept-Language": "nl"}).text
    assert 'role="alert">Gestopt bij de' in page.partition('value="50"></progress>')[2]


@pytest.mark.slow
def test_work_that_fills_its_memory_gives_what_it_has_and_the_memory_is_freed(site):
    pid = site.client().get("/pid").text
    assert 400 < int(site.client().get("/growing").text) < 700
    wait_until(lambda: is_dead(pid))


def test_numpy_works_under_the_limit_on_memory(site):
    answer = site.client().get("/odds/crash/")
    maps = "".join(Path(f"/proc/{pid}/maps").read_text() for pid in site.children_now())
    assert (answer.status_code, "numpy" in maps) == (200, True)


def test_draws_that_nobody_is_shown_are_not_made(site):
    rows = b"".join(b"fairhand,hilo,abc,def,%d,2000\n" % n for n in range(3_000))
    answer = site.client().post(AUDIT, files={"file": gzip.compress(HEADER + rows)})
    assert answer.json()["rounds"] == 3_000


@pytest.mark.slow
def test_a_strangers_jobs_leave_room_for_others_and_end_with_their_client(site):
    large = {"file": gzip.compress(HEADER + b"\n" * (90 << 20), 1)}  # minutes of work
    small = {"file": as_file(export_records(500))}
    with ExitStack() as stack:

        def start(count, *request, **body):
            return [stack.enter_context(sent(site, *request, **body)) for _ in range(count)]

        uploads, fetches = start(17, "POST", AUDIT, files=large), start(16, "GET", "/endless")
        [refused] = select.select(uploads, [], [], 20)[0]
        head = refused.recv(1024)
        assert (head[:12], b"retry-after: 10" in head) == (b"HTTP/1.1 503", True)
        wait_until(lambda: len(busy(site)) == 4)

        player = site.guest("/dice/")
        assert player.press("start").status == 200
        assert player.get("/account/evidence.jsonl?bet=0").status == 200
        assert site.client().post(AUDIT, files=small).json()["verified"] == 500
        assert select.select(uploads + fetches, [], [], 0)[0] == [refused]
    wait_until(lambda: not busy(site), 15)


@pytest.mark.slow
@pytest.mark.parametrize("victim", ["master", "worker"])
def test_no_child_outlives_a_killed_server_or_holds_its_port(tmp_path, victim):
    with Site(tmp_path, workers=1, **SETTINGS) as site, sent(site, "GET", "/endless"):
        [child] = wait_until(lambda: busy(site))
        [worker] = site.workers_now()
        held = {each.readlink().name for each in Path(f"/proc/{child}/fd").iterdir()}
        tcp = {line.split()[9] for line in Path("/proc/net/tcp").read_text().splitlines()}
        assert not held & {f"socket:[{inode}]" for inode in tcp}
        os.kill(site.process.pid if victim == "master" else int(worker), signal.SIGKILL)
        wait_until(lambda: is_dead(child))


@pytest.mark.slow
def test_a_worker_that_has_lost_its_fork_server_refuses_clearly_and_is_replaced(tmp_path):
    with Site(tmp_path, workers=1) as site:
        [fork_server] = site.fork_servers_now()
        os.kill(int(fork_server), signal.SIGKILL)
        statuses = set()

        def has_recovered():
            with suppress(httpx.TransportError):
                statuses.add(site.client().get("/odds/").status_code)
            return 200 in statuses

        wait_until(has_recovered)
        assert statuses <= {200, 503}


@pytest.mark.slow
def test_a_signal_to_every_process_lets_a_check_finish_and_leaves_no_child(tmp_path):
    file = {"file": as_file(export_records(10_000))}
    with Site(tmp_path, workers=1) as site, sent(site, "POST", AUDIT, files=file) as audit:
        [child] = wait_until(lambda: busy(site))
        site.signal_all(signal.SIGTERM)
        assert audit.recv(12) == b"HTTP/1.1 200"
        site.process.wait()
        assert is_dead(child)
