"""Reading pages and submitting their forms, as a browser without JavaScript would."""

import re
from functools import cached_property

from bs4 import BeautifulSoup

# For the soak and the benchmark, which cannot spare the CPU to parse every page.
HIDDEN = re.compile(r'<input\s+type="hidden"\s+name="(\w+)"\s+value="([^"]*)"')
ACTIONS = re.compile(r'<button[^>]*\sname="action"\s+value="(\w+)"(?![^>]*\sdisabled)')


class Page:
    def __init__(self, response, path):
        self.response, self.path, self.status = response, path, response.status_code
        self.html = response.content.decode()

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    @property
    def text(self):
        return " ".join(self.soup.get_text(" ").split())

    def read(self, selector):
        return " ".join(self.soup.select_one(selector).get_text(" ").split())

    def rows(self, selector):
        rows = self.soup.select(f"{selector} tbody tr")
        return [[" ".join(c.get_text(" ").split()) for c in row.select("th, td")] for row in rows]

    @property
    def actions(self):
        return [b["value"] for b in self.soup.select("button[name=action]:not([disabled])")]

    def form(self, action, **typed):
        """Where the form with this button posts, and what it sends."""
        button = self.soup.select_one(f"button[name=action][value={action}]")
        form = (button or self.soup.select_one("button[name=action]")).find_parent("form")
        data = {}
        for field in form.select("[name]:not([disabled], button)"):
            if field.name == "select":
                chosen = field.select_one("[selected]") or field.option
                data[field["name"]] = chosen.get("value", chosen.text)
            elif field.get("type") not in ("radio", "checkbox") or field.has_attr("checked"):
                data[field["name"]] = field.get("value", "")
        return form.get("action") or self.path, {**data, **typed, "action": action}


class Visitor:
    """Drives Django's test client, or an httpx client on a real server."""

    def __init__(self, client):
        self.client = client
        self.page = None

    @classmethod
    def signed_in(cls, player):
        from django.test import Client

        client = Client()
        client.force_login(player)
        return cls(client)

    def _arrive(self, response, path):
        while response.status_code in (302, 303):
            path = response.headers["Location"]
            response = self.client.get(path)
        self.page = Page(response, path)
        return self.page

    def get(self, path):
        return self._arrive(self.client.get(path), path)

    def post(self, path, data):
        return self._arrive(self.client.post(path, data=data), path)

    def press(self, action, **typed):
        return self.post(*self.page.form(action, **typed))

    def rotate(self, client_seed="fresh"):
        self.get("/account/seeds/")
        return self.press("rotate", client_seed=client_seed)

    def finish_run(self):
        """Make the first call on offer until the run can be cashed out or is lost."""
        while "start" not in (actions := self.page.actions):
            self.press("cashout" if "cashout" in actions else actions[0])
        return self.page

    def download(self, path):
        response = self.client.get(path)
        return response.getvalue() if hasattr(response, "getvalue") else response.content


def answers_to(page, truth):
    """What the questions in a paste's answer send, when filled in from `truth`."""
    sent = {}
    for field in page.soup.select("#questions [name]"):
        name, is_hidden = field["name"], field.get("type") == "hidden"
        sent[name] = field["value"] if is_hidden else truth.get(name, "")
        if field.name == "select":
            assert sent[name] in [option["value"] for option in field.select("option")], name
    return sent
