"""Every way to stop a real server, and connections that never get to a request."""

import os
import pty
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.support.site import FAIRHAND, Site, wait_until


def has_started(worker):
    """A worker starts its first thread once it heeds signals."""
    return len(list(Path(f"/proc/{worker}/task").iterdir())) > 1


def watching(site):
    # The site answers as soon as one of its workers does.
    wait_until(lambda: sum(map(has_started, site.workers_now())) == site.workers)
    viewer = socket.create_connection(("127.0.0.1", site.port), timeout=20)
    viewer.sendall(b"GET /crash/chain/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert viewer.recv(12) == b"HTTP/1.1 200"
    return viewer


def ended_in_good_order(viewer):
    """A worker that was killed never sends the last chunk."""
    with viewer:
        return viewer.makefile("rb").read().endswith(b"\r\n0\r\n\r\n")


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["the master", "the group"])
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_a_stop_signal_ends_the_streams_and_blames_nothing(tmp_path, name, send):
    with Site(tmp_path) as site:
        viewer = watching(site)
        send(site.process.pid, signal.Signals[name])
        assert ended_in_good_order(viewer)
        assert site.process.wait(20) == 0
        assert site.port_is_free()
        assert not [line for line in site.log.splitlines() if "gunicorn" in line]


def test_workers_do_not_outlive_a_killed_master(tmp_path):
    with Site(tmp_path) as site:
        viewer = watching(site)
        site.process.kill()
        assert ended_in_good_order(viewer)
        wait_until(site.port_is_free)


def test_closing_the_terminal_stops_the_site(tmp_path):
    site, (terminal, its_end) = Site(tmp_path), pty.openpty()
    site.process = subprocess.Popen(
        [*FAIRHAND, "serve", f"--port={site.port}"],
        env=site.env,
        preexec_fn=lambda: os.login_tty(its_end),
    )
    try:
        wait_until(site.answers, 90)
        viewer = watching(site)
        os.close(terminal)
        assert ended_in_good_order(viewer)
        assert (site.process.wait(20), site.port_is_free()) == (0, True)
    finally:
        os.close(its_end)
        site.kill()


def test_under_nohup_a_hang_up_stops_nothing(tmp_path):
    with Site(tmp_path, command=("nohup", *FAIRHAND), workers=1) as site, watching(site) as viewer:
        workers = site.workers_now()
        site.signal_all(signal.SIGHUP)
        events = viewer.makefile("rb")
        assert next(line for line in events if b'"stage":"flying"' in line)
        assert site.workers_now() == workers


def test_a_connection_with_no_whole_headers_is_dropped_and_a_viewer_is_not(tmp_path):
    whole = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with Site(tmp_path, workers=1) as site, ExitStack() as opened:
        viewer = opened.enter_context(watching(site))
        silent, trickling, second = (
            opened.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=20))
            for _ in range(3)
        )
        second.sendall(whole)
        wait_until(lambda: second.recv(4096).endswith((b"ok\n", b"0\r\n\r\n")))
        trickling.sendall(b"GET / HTTP/1.1\r\nX-Slow: ")
        # One blank line would not do: sent before the answer has ended, it leaves an idle connection.
        still_open = {trickling: b"x", second: b"\r\n"}
        for _ in range(90):
            for connection, drop in list(still_open.items()):
                try:
                    connection.sendall(drop)
                except ConnectionError:
                    del still_open[connection]
            if not still_open:
                break
            time.sleep(0.5)
        assert not still_open
        with suppress(ConnectionResetError):
            assert silent.recv(1) == b""
        site.process.terminate()
        assert ended_in_good_order(viewer)
