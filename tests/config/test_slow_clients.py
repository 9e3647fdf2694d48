"""Stalled and heavy requests, against one real worker."""

import asyncio
import json
import os
import select
import signal
import socket
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import httpx
import pytest

from config.server import bridge
from config.server.streams import Viewer
from games.ui.pools import Pool
from tests.bench.histories import export_records
from tests.support.history import as_file
from tests.support.site import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), workers=1) as running:
        yield running


def opened(site, request):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.settimeout(20)
    connection.connect(("127.0.0.1", site.port))
    connection.sendall(request.encode())
    return connection


def export(rounds):
    return as_file(export_records(rounds))


def post(path, length):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\nx"


def test_more_stalled_uploads_than_threads_stop_nobody(site):
    with ExitStack() as stalled:
        for path in ("/verify/audit/", "/hilo/", "/verify/") * 12:
            stalled.enter_context(opened(site, post(path, 10_000)))
        visitor = site.guest("/rps/")
        assert visitor.press("start").read("#balance") == "999.00"
        assert visitor.post("/verify/audit/", {}).status == 400


def test_a_stalled_download_frees_its_thread_and_is_dropped(monkeypatch):
    def application(environ, start_response):
        start_response("200 OK", [])
        yield from [b"x" * 65_536] * 64

    async def download(send):
        waiting = asyncio.Queue()
        waiting.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": "GET", "path": "/", "query_string": b"", "headers": []}
        await one_thread(scope | {"http_version": "1.1"}, waiting.get, send)

    async def scenario():
        taken, stuck = [], asyncio.Event()

        async def stall(message):
            stuck.set()
            await asyncio.Event().wait()

        async def take(message):
            taken.append(message.get("body", b""))

        stalled = asyncio.create_task(download(stall))
        await stuck.wait()
        await download(take)
        assert (len(b"".join(taken)), stalled.done()) == (64 * 65_536, False)
        stalled.cancel()
        monkeypatch.setattr(bridge, "IDLE_SECONDS", 0.01)
        await download(stall)  # it returns, though the client never reads

    one_thread = bridge.Bridge(application, Pool(at_once=1))
    asyncio.run(asyncio.wait_for(scenario(), 20))


def test_a_viewer_whose_connection_is_full_is_dropped_without_a_wait():
    async def scenario():
        told, room = [], asyncio.Event()

        async def send(message):
            await room.wait()
            told.append(message["body"])

        viewer = Viewer(send, None)
        room.set()
        viewer.tell(b"first")
        assert (told, viewer.done.is_set()) == ([b"first"], False)
        room.clear()
        viewer.tell(b"second")
        assert (told, viewer.done.is_set()) == ([b"first"], True)

    asyncio.run(scenario())


@contextmanager
def heavy_work_frozen(site):
    try:
        for find in (site.fork_servers_now, site.children_now):
            for pid in find():
                with suppress(ProcessLookupError):
                    os.kill(int(pid), signal.SIGSTOP)
        yield
    finally:
        site.signal_all(signal.SIGCONT)


def test_play_goes_on_while_audits_queue(site):
    visitor, path = site.guest("/dice/"), "/verify/audit/?format=json"
    upload = httpx.Request("POST", site.url + path, files={"file": export(500)})
    with ExitStack() as stack:
        audits = [
            stack.enter_context(closing(HTTPConnection("127.0.0.1", site.port, timeout=60)))
            for _ in range(9)  # more than the threads that serve play
        ]
        with heavy_work_frozen(site):
            for audit in audits:
                audit.request("POST", path, upload.read(), upload.headers)
            assert [visitor.press("start").status for _ in range(3)] == [200] * 3
            assert select.select([audit.sock for audit in audits], [], [], 0)[0] == []
        assert {json.load(audit.getresponse())["verified"] for audit in audits} == {500}


@pytest.mark.slow
def test_an_upload_is_taken_at_100_mb_and_refused_past_it(site):
    def upload(size):
        file = whole + (b" " * 1023 + b"\n") * ((size - len(whole)) >> 10)
        files = {"file": file.ljust(size)}
        return site.client().post("/verify/audit/?format=json", files=files).json()

    whole = export(1_000)
    assert upload(100 << 20)["verified"] == 1_000
    assert "100 MB" in upload((100 << 20) + 1)["errors"]["file"]
    with opened(site, post("/verify/audit/", 101 << 20)) as unread:
        assert unread.recv(1024).startswith(b"HTTP/1.1 413")


def test_the_servers_own_complaints_are_one_line_each(site):
    with opened(site, "not http\r\n\r\n") as garbled:
        garbled.recv(1024)
    site.client().get("/no%0Asuch?server_seed=private")
    lines = site.log.splitlines()[1:]
    assert any("Invalid HTTP" in line for line in lines)
    assert all(line.split()[2] in ("INFO", "WARNING") for line in lines)
    assert "private" not in site.log


def test_a_refusal_before_django_is_in_the_readers_language(site):
    answer = site.client().post(
        "/hilo/", content=b"x" * (3 << 20), headers={"Accept-Language": "nl"}
    )
    assert (answer.status_code, answer.text) == (413, "Een verzoek mag hier hooguit 2 MB zijn.\n")
