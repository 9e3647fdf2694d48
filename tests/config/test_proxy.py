"""The site behind the nginx of the manual, with TLS."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest

from tests.support.known import SEED
from tests.support.pages import Visitor
from tests.support.postgres import free_port
from tests.support.site import PATIENT, ROOT, Site, wait_until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"FAIRHAND_PROXIES": "1", "FAIRHAND_RATE_LIMITS": "on", **PATIENT}
    with Site(tmp_path_factory.mktemp("site"), workers=1, **settings) as running:
        yield running


@pytest.fixture(scope="module")
def client(site):
    if not NGINX:
        pytest.skip("install nginx")
    folder, port = site.folder, free_port()
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    certify += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    server = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/running-a-site.md").read_text(), re.S)[
        1
    ]
    server = server.replace("listen 443", f"listen 127.0.0.1:{port}")
    server = server.replace("/etc/ssl/fairhand", str(folder)).replace(":8000", f":{site.port}")
    server = server.replace("/var/log/nginx", str(folder))
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/nginx.log;"
        f"events {{}} http {{ {paths}\n{server} }}"
    )

    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(
        [NGINX, "-e", folder / "nginx.log", "-c", folder / "nginx.conf"]
    ) as nginx:
        try:
            wait_until(listens)
            yield httpx.Client(
                base_url=f"https://127.0.0.1:{port}",
                verify=ssl.create_default_context(cafile=folder / "cert.pem"),
                headers={"Origin": f"https://127.0.0.1:{port}"},
                trust_env=False,
                timeout=30,
            )
        finally:
            nginx.terminate()


def test_the_deployment_check_is_clean(site):
    done = site.run("check", "--deploy", "--fail-level=WARNING")
    assert (done.returncode, "no issues (2 silenced)" in done.stdout) == (0, True)


def test_plain_http_is_sent_to_https(site):
    assert site.client().get("/").headers["Location"].startswith("https://")


def test_a_round_is_played_over_tls_and_nothing_personal_is_cached(client):
    visitor = Visitor(client)
    visitor.get("/rps/")
    visitor.press("guest")
    assert visitor.press("start").read("#balance") == "999.00"
    assert {cookie.secure for cookie in client.cookies.jar} == {True}
    for path in ("/rps/", "/account/", "/account/seeds/", "/account/export.csv"):
        headers = client.get(path).headers
        assert "no-store" in headers["Cache-Control"]
        assert headers["Strict-Transport-Security"] == "max-age=31536000"


def test_events_come_through_as_they_happen(client):
    with client.stream("GET", "/crash/chain/events") as stream:
        assert next(line for line in stream.iter_lines() if '"whole":true' in line)


@pytest.mark.parametrize("megabytes", [3, 40])
def test_an_oversized_form_gets_the_sites_own_refusal(client, megabytes):
    for _ in range(5):
        answer = client.post("/hilo/", content=b"x" * (megabytes << 20))
        assert (answer.status_code, answer.text) == (413, "A request here is limited to 2 MB.\n")


def test_an_address_with_the_most_moves_gets_through(client):
    inputs = {"server_seed": SEED, "client_seed": "x", "nonce": 0, "format": "json"}
    answer = client.get(
        "/verify/fairhand/hilo/", params=inputs | {"moves": ",".join(["higher"] * 2_000)}
    )
    assert answer.headers["Content-Type"] == "application/json"


def test_a_visitors_seed_stays_out_of_the_log_while_the_site_restarts(site, client):
    site.kill()
    try:
        assert client.get("/verify/stake/dice/", params={"server_seed": SEED}).status_code == 502
    finally:
        site.start()
    statuses = (site.folder / "fairhand.log").read_text()
    assert " 502 GET /verify/stake/dice/ " in statuses
    assert SEED not in statuses + (site.folder / "nginx.log").read_text()


def test_a_client_cannot_pass_for_another_address(site, client):
    site.sql("DELETE FROM accounts_usage")  # or an earlier test's minute could end midway
    path = "/verify/audit/?format=json"
    statuses = [
        client.post(path, headers={"X-Forwarded-For": f"203.0.113.{n}"}).status_code
        for n in range(61)
    ]
    assert (statuses[0], statuses[-1]) == (400, 429)
