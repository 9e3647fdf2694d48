"""Starts Firefox and WebKit, each with a home of its own and no way past the loopback."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.engines.webdriver import Browser
from tests.support.postgres import free_port
from tests.support.site import PATIENT, TLS, Site, wait_until

# WebKit's test browser has no such services.
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


def installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"install {names[0]}")
    return found


def firefox(port):
    binary = installed("firefox-esr", "firefox")
    options = {"binary": binary, "args": ["-headless"], "prefs": QUIET_FIREFOX}
    command = [installed("geckodriver"), f"--port={port}", f"--websocket-port={free_port()}"]
    return command, {"moz:firefoxOptions": options}


def webkit(port):
    """It has no headless mode, so it gets a screen in memory."""
    screen = [installed("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1280x1024x24"]
    return [*screen, installed("WebKitWebDriver"), f"--port={port}"], {}


@contextmanager
def dead_end():
    """The settings of a proxy that refuses every connection, for all hosts but the site's."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{held.getsockname()[1]}"
        schemes = {"httpProxy": address, "sslProxy": address}
        yield {"proxyType": "manual", **schemes, "noProxy": ["127.0.0.1"]}


@contextmanager
def driver(command, port, home):
    def answers():
        assert process.poll() is None, (home / "log").read_text()
        with suppress(httpx.TransportError):
            return client.get("/status").is_success

    env = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}
    env |= {"NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # no desktop, no GPU
    env["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"  # or GTK may start a bus and wait for portals
    env["MOZ_REMOTE_SETTINGS_DEVTOOLS"] = "1"  # or Firefox ignores services.settings.server
    url = f"http://127.0.0.1:{port}"
    with (
        (home / "log").open("w") as log,
        httpx.Client(base_url=url, trust_env=False, timeout=120, verify=TLS) as client,
        subprocess.Popen(
            command, env=env, stdout=log, stderr=log, start_new_session=True
        ) as process,
    ):
        try:
            wait_until(answers, 60)
            yield client
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@pytest.fixture(params=[firefox, webkit])
def browser(request, site, tmp_path):
    """Leaves the driver's log and a picture of the last page in the test's folder."""
    port = free_port()
    command, capabilities = request.param(port)
    with dead_end() as proxy, driver(command, port, tmp_path) as client:
        running = Browser(client, capabilities | {"proxy": proxy})
        yield running
        running.screenshot(tmp_path / "last.png")
        running.quit()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), **PATIENT) as running:
        yield running
