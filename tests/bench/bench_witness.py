"""What a long log costs the browser. Every round is under one pair, which is the worst case."""

from contextlib import suppress
from pathlib import Path

from playwright.sync_api import expect

from tests.bench.figures import Figure
from tests.bench.serving import served
from tests.browser.actions import press, rotate
from tests.browser.conftest import chromium, launch_options
from tests.support.evening import play_an_evening

LARGE, SMALL = 20_000, 200
TURNS, EACH = 7, 4
PATIENCE = 600_000
LONG_TASK = 50  # ms; a browser reports no shorter one
WATCH_TASKS = f"""window.longest = {LONG_TASK};
new PerformanceObserver(list => {{
  for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
}}).observe({{ type: "longtask" }});"""


class Player:
    """Has a browser to itself, so that the CPU of its storage counts too."""

    def __init__(self, browser, site, rounds):
        self.system, self.rounds = browser.new_browser_cdp_session(), rounds
        self.page = browser.new_context(base_url=site.url, reduced_motion="reduce").new_page()
        self.page.set_default_timeout(PATIENCE)
        play_an_evening(site, self.page, rounds)
        self.page.add_init_script(WATCH_TASKS)
        self.load()
        self.rest()

    def spent(self):
        total = 0
        for process in self.system.send("SystemInfo.getProcessInfo")["processInfo"]:
            for thread in Path(f"/proc/{process['id']}/task").glob("*/schedstat"):
                with suppress(FileNotFoundError, ProcessLookupError):
                    total += int(thread.read_text().split()[0]) / 1e6
        return total

    def rest(self):
        """The CPU milliseconds so far, once the witness has finished."""
        while True:
            before = self.spent()
            self.page.wait_for_timeout(150)
            if (now := self.spent()) - before < 3:
                return now

    def says(self, text):
        expect(self.page.locator("#witness-text")).to_contain_text(text, timeout=PATIENCE)

    def load(self):
        self.page.goto("/dice/")
        self.says(f"{self.rounds:,} waiting")

    def bet(self):
        press(self.page, "start")
        self.rounds += 1

    def cost(self, work):
        before = self.rest()
        for _ in range(EACH):
            work(self)
        return (self.rest() - before) / EACH

    def longest_task_of_rotation(self):
        rotate(self.page)
        self.says(f"{self.rounds:,} rounds checked")
        expect(self.page.locator("#alarm")).to_be_hidden()
        return self.page.evaluate("longest")


def figures():
    """Measured first and given afterwards, since the ORM cannot run while a browser is open."""
    found = []
    with served() as site, chromium() as one:
        other = one.browser_type.launch(**launch_options())
        large, small = Player(one, site, LARGE), Player(other, site, SMALL)
        for name, work in (("a bet", Player.bet), ("a page load", Player.load)):
            turns = [(large.cost(work), small.cost(work)) for _ in range(TURNS)]
            median = sorted(turns, key=lambda turn: turn[0] / turn[1])[TURNS // 2]
            logged = f"with {LARGE:,} rounds logged, against {SMALL:,} (the browser's CPU)"
            found.append(Figure(f"{name} {logged}", *median, "ms", 1.2))
        blocked = f"the longest task in a rotation of {LARGE:,} rounds, against a long task's 50 ms"
        found.append(Figure(blocked, large.longest_task_of_rotation(), LONG_TASK, "ms", 4))
    return found
