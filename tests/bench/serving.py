"""One worker of the real server, and what it spends. This needs Linux's /proc."""

import re
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.pages import ACTIONS, HIDDEN
from tests.support.site import Site

HTMX = {"HX-Request": "true"}


@contextmanager
def served(**settings):
    module = "tests.bench.server.settings"
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, workers=1, DJANGO_SETTINGS_MODULE=module, **settings) as site,
    ):
        yield site


def cpu_seconds(site):
    threads = Path(f"/proc/{site.workers_now()[0]}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


class HiLoPlayer:
    """Bets, takes the first call on offer twice, and cashes out, as the page's script would send it."""

    def __init__(self, site):
        self.client = site.guest().client
        self.html, self.calls = self.client.get("/hilo/").text, 0

    def move(self):
        offered = ACTIONS.findall(self.html)
        action = "cashout" if "cashout" in offered and self.calls >= 2 else offered[0]
        self.calls = 0 if action == "start" else self.calls + 1
        form = dict(HIDDEN.findall(self.html))
        form |= {"action": action, "stake": "0.10", "pricing": "classic"}
        self.html = self.client.post("/hilo/", data=form, headers=HTMX).text
        assert "data-fresh" in self.html


class HiLoProgram:
    """Plays as `HiLoPlayer` does, by JSON."""

    def __init__(self, site):
        self.client = site.client()
        token = self.client.post("/account/guest/?format=json").json()["token"]
        self.client.headers["Authorization"] = f"Bearer {token}"
        self.game, self.calls = self.client.get("/hilo/?format=json").json(), 0

    def move(self):
        offered = list(self.game["moves"]) or ["start"]
        action = "cashout" if "cashout" in offered and self.calls >= 2 else offered[0]
        self.calls = 0 if action == "start" else self.calls + 1
        form = self.game["seen"] | {"action": action, "stake": "0.10", "pricing": "classic"}
        self.game = self.client.post("/hilo/?format=json", data=form).raise_for_status().json()
