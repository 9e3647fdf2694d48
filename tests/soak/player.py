"""A player who plays every game on either server, sends forms twice, and remembers what was shown."""

import html
import http.client
import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from urllib.parse import urlencode

from tests.support.pages import ACTIONS, HIDDEN

GAMES = ["/hilo/", "/rps/", "/flip/", "/dice/", "/limbo/"]
TABLES = ["/crash/chain/", "/crash/crowd/"]
SEEDS = "/account/seeds/"
PATIENCE_SECONDS = 120

FACTS = re.compile(r'data-facts="([^"]*)"')


class Player:
    def __init__(self, number, ports):
        self.random, self.ports = Random(number), ports
        self.connections, self.cookies, self.pages = {}, {}, {}
        self.shown = {}  # a round's or a bet's id -> every state of it that was shown
        self.receipts = set()  # every note that was sent
        self.counts = Counter()
        self.second_hand = ThreadPoolExecutor(1)

    def attempt(self, port, path, form=None, *, fragment=True):
        """The body, or None where the server or its database failed."""
        headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        headers |= {"Content-Type": "application/x-www-form-urlencoded"} if form else {}
        headers |= {"HX-Request": "true"} if fragment else {}
        link = self.connections.pop(port, None) or http.client.HTTPConnection(
            "127.0.0.1", port, timeout=60
        )
        try:
            link.request("POST" if form else "GET", path, form and urlencode(form), headers)
            response = link.getresponse()
            body = response.read().decode()
        except (OSError, http.client.HTTPException):
            link.close()
            self.counts["unanswered"] += 1
            return None
        self.connections[port] = link
        if response.status == 503:
            self.counts["503"] += 1
            return None
        assert response.status in (200, 303, 400, 409), (response.status, path, body[:300])
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.update([cookie.partition(";")[0].split("=", 1)])
        if found := FACTS.search(body):
            self._note(json.loads(html.unescape(found[1])))
        return body

    def _note(self, facts):
        self.counts["moves"] += bool(facts.get("acted"))
        self.receipts.update(facts["signed"]["receipts"])
        if wager := facts.get("round") or facts.get("bet"):
            seen = (
                tuple(wager.get("outcomes", ())),
                wager["stake"],
                wager["status"],
                wager["payout"],
            )
            self.shown.setdefault(wager["id"], set()).add(seen)

    def send(self, path, form=None, **options):
        """Sends the very same request until it is answered, as a person pressing again would."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (body := self.attempt(self.random.choice(self.ports), path, form, **options)) is None:
            assert time.monotonic() < deadline, "the site did not recover"
            time.sleep(0.2)
        return body

    def form(self, page, action, **typed):
        return {**dict(HIDDEN.findall(page)), **typed, "action": action}

    def join(self):
        self.send("/dice/", self.form(self.send("/dice/"), "guest"))

    def step(self):
        luck = self.random.random()
        if luck < 0.005:
            return self.rotate()
        path = self.random.choice(TABLES if luck < 0.08 else GAMES)
        page = self.pages.get(path) if path in GAMES else None
        page = page or self.send(path)
        form = self.form(
            page,
            self.random.choice(ACTIONS.findall(page)),
            stake=f"0.{self.random.randint(10, 99)}",
            target=self.random.choice(["1.10", "2.00", "9.90"]),
            side="under",
            pricing=self.random.choice(["classic", "flat"]),
        )
        twin = None
        if self.random.random() < 0.05:  # at the same moment, on either server
            self.counts["simultaneous"] += 1
            rival = self._rotation() if self.random.random() < 0.2 else (path, form)
            twin = self.second_hand.submit(self.attempt, self.random.choice(self.ports), *rival)
        self.pages[path] = self.send(path, form)
        if twin:
            twin.result()
        elif self.random.random() < 0.03:
            self.counts["repeated"] += 1
            before = self.counts["moves"]
            self.pages[path] = self.send(path, form)
            assert self.counts["moves"] == before or path in TABLES, "a repeated form acted again"
        return None

    def _rotation(self):
        return SEEDS, self.form(
            self.send(SEEDS, fragment=False), "rotate", client_seed=str(self.random.random())
        )

    def rotate(self):
        for path in GAMES:
            page = self.send(path)
            while "start" not in (actions := ACTIONS.findall(page)):
                page = self.send(
                    path, self.form(page, "cashout" if "cashout" in actions else actions[0])
                )
        self.send(*self._rotation())
        self.pages.clear()
        self.counts["rotations"] += 1
