"""Players who play every game on either server, send forms twice, and remember what was shown."""

import html
import http.client
import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

from tests.support.pages import ACTIONS, HIDDEN

GAMES = ["/hilo/", "/rps/", "/flip/", "/dice/", "/limbo/"]
TABLES = ["/crash/chain/", "/crash/crowd/"]
SEEDS = "/account/seeds/"
PATIENCE_SECONDS = 120

FACTS = re.compile(r'data-facts="([^"]*)"')


class Offer(NamedTuple):
    """What an answer lets the player do next."""

    actions: list[str]
    seen: dict[str, str]

    def form(self, action, **typed):
        return {**self.seen, **typed, "action": action}


class Player:
    """A subclass has `join`, says how to ask (`address`, `headers`), and reads (`note`, `offer_in`)."""

    def __init__(self, number, ports):
        self.random, self.ports = Random(number), ports
        self.connections, self.offers = {}, {}
        self.shown = {}  # a round's or a bet's id -> every state of it that was shown
        self.receipts = set()  # every note that was sent
        self.counts = Counter()
        self.second_hand = ThreadPoolExecutor(1)

    def attempt(self, port, path, form=None):
        """The body, or None where the server or its database failed."""
        headers = self.headers(path, form)
        headers |= {"Content-Type": "application/x-www-form-urlencoded"} if form else {}
        link = self.connections.pop(port, None) or http.client.HTTPConnection(
            "127.0.0.1", port, timeout=60
        )
        try:
            link.request(
                "POST" if form else "GET", self.address(path), form and urlencode(form), headers
            )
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
        assert response.status in self.statuses, (response.status, path, body[:300])
        self.note(path, form, response, body)
        return body

    def remember(self, wager, receipts, *, acted):
        self.counts["moves"] += acted
        self.receipts.update(receipts)
        if wager:
            outcomes = tuple(wager.get("outcomes", ()))
            seen = outcomes, wager["stake"], wager["status"], wager["payout"]
            self.shown.setdefault(wager["id"], set()).add(seen)

    def send(self, path, form=None):
        """Sends the very same request until it is answered, as a person pressing again would."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (body := self.attempt(self.random.choice(self.ports), path, form)) is None:
            assert time.monotonic() < deadline, "the site did not recover"
            time.sleep(0.2)
        return body

    def ask(self, path, form=None):
        return self.offer_in(path, self.send(path, form))

    def step(self):
        luck = self.random.random()
        if luck < 0.005:
            return self.rotate()
        path = self.random.choice(TABLES if luck < 0.08 else GAMES)
        offer = self.offers.get(path) if path in GAMES else None
        offer = offer or self.ask(path)
        form = offer.form(
            self.random.choice(offer.actions),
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
        self.offers[path] = self.ask(path, form)
        if twin:
            twin.result()
        elif self.random.random() < 0.03:
            self.counts["repeated"] += 1
            before = self.counts["moves"]
            self.offers[path] = self.ask(path, form)
            assert self.counts["moves"] == before or path in TABLES, "a repeated form acted again"
        return None

    def _rotation(self):
        return SEEDS, self.ask(SEEDS).form("rotate", client_seed=str(self.random.random()))

    def rotate(self):
        for path in GAMES:
            offer = self.ask(path)
            while "start" not in (actions := offer.actions):
                offer = self.ask(
                    path, offer.form("cashout" if "cashout" in actions else actions[0])
                )
        self.send(*self._rotation())
        self.offers.clear()
        self.counts["rotations"] += 1


class PagePlayer(Player):
    """With cookies, as the page's script sends it."""

    statuses = 200, 303, 400, 409

    def join(self):
        self.cookies = {}
        self.send("/dice/", self.ask("/dice/").form("guest"))

    def address(self, path):
        return path

    def headers(self, path, form):
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        return cookies | ({"HX-Request": "true"} if form or path != SEEDS else {})

    def note(self, path, form, response, body):
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.update([cookie.partition(";")[0].split("=", 1)])
        if found := FACTS.search(body):
            facts = json.loads(html.unescape(found[1]))
            wager = facts.get("round") or facts.get("bet")
            self.remember(wager, facts["signed"]["receipts"], acted=bool(facts.get("acted")))

    def offer_in(self, path, body):
        return Offer(ACTIONS.findall(body), dict(HIDDEN.findall(body)))


class JsonPlayer(Player):
    """With a token, as a program sends it."""

    statuses = 200, 400, 409
    token = None

    def join(self):
        self.token = json.loads(self.send("/account/guest/", {"action": "guest"}))["token"]

    def address(self, path):
        return f"{path}?format=json"

    def headers(self, path, form):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def note(self, path, form, response, body):
        if response.status == 200 and path in (*GAMES, *TABLES, SEEDS):
            answer = json.loads(body)
            wager = answer.get("round") or answer.get("bet")
            self.remember(wager, answer["receipts"], acted=bool(form) and path != SEEDS)

    def offer_in(self, path, body):
        answer = json.loads(body)
        if "code" in answer:  # a refusal does not say how things stand
            self.counts[f"refused as {answer['code']}"] += 1
            return self.ask(path)
        if (bet := answer.get("bet")) and bet["status"] == "open":
            return Offer(["withdraw", "cashout"], answer["seen"])
        return Offer(list(answer.get("moves") or ["start"]), answer["seen"])
