"""A real house made dishonest from outside, by editing its database or what passes to and from it.

Each cheat must be named by the browser's witness, and by `fairhand audit` from the downloaded log.
Each also says whether a stranger, given only the downloaded proof and the public key, is convinced.
"""

import hashlib
import json
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from urllib.parse import parse_qsl, urlencode

import pytest
from playwright.sync_api import expect

from games.fair import notes, receipts
from tests.browser.actions import enter, open_actions, play_round, press, rotate
from tests.support.marks import slow
from tests.support.site import Site, wait_until
from verifier.cli import audit

OTHER_SEED = "f" * 64
OTHER_COMMITMENT = hashlib.sha256(OTHER_SEED.encode()).hexdigest()
SIGNING_KEY = "5" * 64
NOTE = re.compile(r"fairhand-receipt/1\n.*\n\n— .*\n")
PROVEN, UNPROVABLE = True, False


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"FAIRHAND_CRASH_SPEED": "40", "FAIRHAND_SIGNING_KEY": SIGNING_KEY}
    with Site(tmp_path_factory.mktemp("site"), workers=1, **settings) as running:
        yield running


class Table:
    """One player's browser, and the house's hand in its own books."""

    def __init__(self, site, page, folder, capsys):
        self.site, self.page, self.folder, self.capsys = site, page, folder, capsys
        self.key = page.request.get("/fair/key").text().strip()
        self.signer = notes.Signer(notes.Key.read(self.key).name, bytes.fromhex(SIGNING_KEY))

    def sit(self, path):
        enter(self.page, path)
        ((self.wallet,),) = self.site.sql("SELECT MAX(id) FROM accounts_wallet")

    def edit(self, table, changes, where="1 = 1"):
        self.site.sql(f"UPDATE {table} SET {changes} WHERE wallet_id = {self.wallet} AND {where}")

    def alter_requests(self, pattern, **changes):
        def alter(route):
            if route.request.method != "POST":
                return route.continue_()
            form = dict(parse_qsl(route.request.post_data, keep_blank_values=True)) | changes
            return route.continue_(
                post_data=urlencode({k: v for k, v in form.items() if v is not None})
            )

        self.page.route(pattern, alter)

    def signed_again(self, note, change):
        receipt = receipts.read(notes.read(note).text)
        change(receipt.record)
        return self.signer.sign(receipt.text)

    def alter_records(self, change):
        """The house tells its history this way from now on, and signs what it tells."""

        def alter_statements(route):
            text = NOTE.sub(lambda note: self.signed_again(note[0], change), route.fetch().text())
            route.fulfill(body=text)

        def alter(route):
            records = [json.loads(line) for line in route.fetch().text().splitlines()]
            for record in records:
                change(record)
            *body, last = [json.dumps(record) + "\n" for record in records]
            if signature := records[-1].get("signature"):
                digest = hashlib.sha256("".join(body).encode()).hexdigest()
                signature = self.signed_again(signature, lambda of: of.update(sha256=digest))
                last = json.dumps(records[-1] | {"signature": signature}) + "\n"
            route.fulfill(body="".join(body) + last)

        self.page.route("**/*.jsonl*", alter)
        self.page.route("**/evidence.txt*", alter_statements)

    def dice(self, rounds=2):
        for _ in range(rounds):
            play_round(self.page)

    def crash(self, target="1.01"):
        """Bet, and wait until the bet is settled and its round has crashed."""
        page = self.page
        page.wait_for_function(
            "() => act.value === 'start' && !act.disabled && sky.dataset.stage !== 'offline'"
        )
        page.fill("#id_target", target)
        while True:
            press(page, "start")
            if not page.locator("#game .notice").count():  # else the table had moved on
                break
        number = page.get_attribute("#ticket", "data-round")
        page.wait_for_function(
            "n => document.getElementById('round-number').textContent - n > 0",
            arg=number,
            timeout=60_000,
        )

    def audit(self):
        export = self.page.evaluate("fetch('/account/export.jsonl').then(answer => answer.text())")
        (self.folder / "export").write_text(export)
        with self.page.expect_download() as download:
            self.page.locator("[data-download-log]").first.dispatch_event("click")
        download.value.save_as(self.folder / "log")
        audit.main([str(self.folder / "export"), "--witness", str(self.folder / "log"), "--json"])
        return json.loads(self.capsys.readouterr().out)

    def assert_a_stranger_is_convinced(self):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Download the proof").click()
        download.value.save_as(proof := self.folder / "proof.txt")
        audit.main([str(proof), "--key", self.key, "--json"])
        answer = json.loads(self.capsys.readouterr().out)
        assert (answer["verdict"], answer["proven"]) == ("mismatch", True)
        assert 1 <= len(NOTE.findall(proof.read_text())) <= 3

    def assert_caught(self, code, words, proven=PROVEN):
        expect(self.page.locator("#alarm")).to_contain_text(words)
        expect(self.page.locator("#alarm")).to_be_in_viewport()
        second = int(time.time())
        wait_until(lambda: time.time() >= second + 1)  # exports are dated to the second
        answer = self.audit()
        assert answer["verdict"] == "mismatch"
        assert code in [finding["code"] for finding in answer["findings"]]
        if proven:
            self.assert_a_stranger_is_convinced()
        else:  # not even by everything that the house signed
            assert not answer.get("proven")
            expect(self.page.locator("#alarm [data-download-proof]")).to_be_hidden()


@pytest.fixture
def table(site, window, tmp_path, capsys):
    return Table(site, window(reduced_motion="reduce"), tmp_path, capsys)


def wrong_seed(table):
    table.edit("rounds_pair", f"secret = '{OTHER_SEED}'", "stage = 'active'")


def seed_and_commitment_rewritten(table):
    table.edit(
        "rounds_pair",
        f"secret = '{OTHER_SEED}', commitment = '{OTHER_COMMITMENT}'",
        "stage = 'active'",
    )


def next_seed_replaced(table):
    seed = "e" * 64
    commitment = hashlib.sha256(seed.encode()).hexdigest()
    table.edit("rounds_pair", f"secret = '{seed}', commitment = '{commitment}'", "stage = 'next'")
    table.edit("rounds_pair", f"next_commitment = '{commitment}'", "stage = 'active'")


def outcome_changed(table):
    table.edit("rounds_round", """outcomes = '["100.00"]'""", "nonce = 0")


def payout_short(table):
    while not table.site.sql(
        f"SELECT 1 FROM rounds_round WHERE wallet_id = {table.wallet} AND payout > 0"
    ):
        table.dice(1)
    table.edit("rounds_round", "payout = payout - 10000", "payout > 0")


def nonce_skipped(table):
    table.edit("rounds_pair", "round_count = round_count + 1", "stage = 'active'")
    table.dice(1)


def nonce_used_twice(table):
    table.alter_records(lambda record: record.get("nonce") == 1 and record.update(nonce=0))


def last_round_dropped(table):
    table.site.sql(f"DELETE FROM rounds_round WHERE wallet_id = {table.wallet} AND nonce = 1")
    table.edit("rounds_pair", "round_count = 1", "stage = 'active'")


def stake_rewritten(table):
    table.edit("rounds_round", "stake = stake * 2, payout = payout * 2")


def target_rewritten(table):
    table.alter_requests("**/dice/", target="10.00")
    table.dice(1)


def move_rewritten(table):
    table.page.goto("/rps/")
    press(table.page, "start")
    table.alter_requests("**/rps/", action="paper")
    press(table.page, "rock")
    table.page.unroute("**/rps/")
    finish(table.page)


def cash_out_rewritten(table):
    table.page.goto("/flip/")
    while "cashout" not in (actions := open_actions(table.page)):
        press(table.page, actions[0])
    table.alter_requests("**/flip/", action="heads")
    press(table.page, "cashout")
    table.page.unroute("**/flip/")
    finish(table.page)


def edge_raised(table):
    table.page.goto("/rps/")
    press(table.page, "start")
    table.edit("rounds_round", "edge = 500", "status = 'open'")
    finish(table.page)


def finish(page):
    while "start" not in (actions := open_actions(page)):
        press(page, "cashout" if "cashout" in actions else actions[0])


@pytest.mark.parametrize(
    ("cheat", "code", "words", "proven"),
    [
        (wrong_seed, "commitment", "commitment", PROVEN),
        slow(seed_and_commitment_rewritten, "commitment_rewritten", "has no such pair", PROVEN),
        slow(next_seed_replaced, "announced", "was announced here as", PROVEN),
        slow(outcome_changed, "outcome", "dice, nonce 0: the outcome was", PROVEN),
        (
            payout_short,
            "payout",
            "the payout was 2.00 here, but the house's record says 1.99",
            PROVEN,
        ),
        slow(nonce_skipped, "nonce", "nonce 3", PROVEN),
        slow(nonce_used_twice, "nonce", "the nonce was 1 here", PROVEN),
        slow(last_round_dropped, "dropped", "dice, nonce 1: this was played here", PROVEN),
        slow(stake_rewritten, "rewritten", "the stake was 1.00 here", PROVEN),
        slow(target_rewritten, "rewritten", "the target was 49.50 here", UNPROVABLE),
        (move_rewritten, "rewritten", "move 1 was rock here", UNPROVABLE),
        slow(cash_out_rewritten, "rewritten", "was cashout here", UNPROVABLE),
        slow(edge_raised, "terms", "the edge was 1.00 here", PROVEN),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_cheat_on_a_seed_pair_is_caught_at_rotation(table, cheat, code, words, proven):
    table.sit("/dice/")
    table.dice()
    cheat(table)
    rotate(table.page)
    table.assert_caught(code, words, proven)


def test_a_replaced_client_seed_is_caught(table):
    table.sit("/dice/")
    table.alter_requests("**/dice/", client_seed="the house's pick")
    table.dice(1)
    rotate(table.page)
    table.assert_caught("client_seed", "the house's pick", UNPROVABLE)


@pytest.mark.slow
def test_an_acknowledged_alarm_stays_in_the_log_and_a_new_failure_raises_another(table):
    page = table.page
    table.sit("/dice/")
    table.dice(1)
    stake_rewritten(table)
    rotate(page)
    page.click("#alarm-acknowledge")
    expect(page.locator("#alarm")).to_be_hidden()
    page.goto("/fair/")
    expect(page.locator("#witness")).to_contain_text("acknowledged")
    expect(page.locator("#witness-remarks")).to_contain_text("the stake was 1.00 here")
    expect(page.locator("#alarm")).to_be_hidden()
    page.goto("/dice/")
    page.fill("#id_stake", "1")
    table.dice(1)
    table.edit("rounds_round", "stake = stake * 2, payout = payout * 2", "stake = 1000000")
    rotate(page)  # the same words, about another pair
    table.assert_caught("rewritten", "the stake was 1.00 here")


def lower_point(record):
    if record.get("crash_point"):
        record["crash_point"] = "0.99"


def leave_unpaid(record):
    if record.get("status") == "won":
        record.update(status="lost", cashed_at=None, payout="0.00")


def drop_seed(record):
    """Three others' seeds take its place, so only the witness can tell."""
    if proof := record.get("proof"):
        proof["client_seeds"] = ["1" * 20, "2" * 20, "3" * 20]


@pytest.mark.parametrize(
    ("slug", "change", "code", "words"),
    [
        ("chain", lower_point, "crash_point", "0.99"),
        ("chain", leave_unpaid, "payout", "the status was won here"),
        ("crowd", drop_seed, "seed", "was shown as counted"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
@pytest.mark.slow
def test_a_cheat_on_a_crash_round_is_caught_after_the_crash(table, slug, change, code, words):
    table.sit(f"/crash/{slug}/")
    table.alter_records(change)
    # At this speed a short flight can pass between two events, and one bet in fifty loses.
    for _ in range(10):
        table.crash("1.01" if change is leave_unpaid else "2")
        if words in table.page.text_content("#alarm"):
            break
    table.assert_caught(code, words)


def test_an_honest_house_over_the_same_play_raises_nothing(table):
    table.sit("/dice/")
    for game in ("dice", "limbo", "hilo", "rps", "flip"):
        table.page.goto(f"/{game}/")
        play_round(table.page)
    expect(table.page.locator("#witness")).to_contain_text(
        "0 rounds checked in this browser, 5 waiting for rotation"
    )
    for slug in ("chain", "crowd"):
        table.page.goto(f"/crash/{slug}/")
        table.crash()
    rotate(table.page)
    expect(table.page.locator("#witness-text")).to_have_text("7 rounds checked in this browser")
    answer = table.audit()
    assert (answer["verdict"], answer["witness"]) == (
        "verified",
        {"seen": 7, "not_seen": 0, "unanswered": 0},
    )
    table.page.goto("/verify/offline.html")
    for field, name in (("export", "export"), ("witness", "log")):
        table.page.set_input_files(f"[name={field}]", table.folder / name)
    table.page.click("#history button")
    expect(table.page.locator("#history .verdict.verified")).to_be_visible()


def test_a_receipt_that_is_withheld_or_badly_signed_or_under_a_new_key_raises_the_alarm(table):
    page, alarm = table.page, table.page.locator("#alarm")
    table.sit("/dice/")

    def answer(change):
        def alter(route):
            response = route.fetch()
            route.fulfill(response=response, body=change(response.text()))

        page.unroute("**/dice/")
        page.route("**/dice/", alter)
        table.dice(1)

    answer(lambda html: html.replace("fairhand-receipt/1", "fairhand-receipt/2"))
    expect(alarm).to_contain_text("does not bear its signature")
    page.route("**/receipts.txt*", lambda route: route.fulfill(body=table.key))
    answer(lambda html: re.sub(r"(receipts&quot;:\[).*?=\\n&quot;\]", r"\1]", html))
    expect(alarm).to_contain_text("has not given receipt")
    other = notes.Signer("other", bytes(32)).key
    answer(lambda html: html.replace(table.key, str(other)))
    expect(alarm).to_contain_text(f"from {table.signer.key.id.hex()} to {other.id.hex()}")
    expect(alarm.locator("[data-download-proof]")).to_be_hidden()


@pytest.mark.slow
def test_a_restored_backup_is_told_with_what_it_lost_and_is_no_alarm(table):
    if table.site.database_url:
        pytest.skip("it copies a SQLite file under the running site")
    page, backup = table.page, sqlite3.connect(":memory:")
    file = table.site.folder / "data/db.sqlite3"

    def restore():
        with closing(sqlite3.connect(file, timeout=20)) as live:
            backup.backup(live)
        script = "from games.maintenance.restoring import make_safe; make_safe()"
        manage = [sys.executable, "manage.py", "shell", "-c", script]
        subprocess.run(manage, env=table.site.env, check=True, capture_output=True)

    table.sit("/dice/")
    table.dice(1)
    with closing(sqlite3.connect(file)) as live:
        live.backup(backup)
    table.dice(1)
    expect(page.locator("#witness-text")).to_contain_text("2 waiting")
    page.wait_for_load_state("networkidle")
    restore()
    backup.close()
    page.reload()
    expect(page.locator("#restored")).to_contain_text(
        "the house restored a backup. Lost, in whole or in part: dice, nonce 1."
    )
    page.click("#restored-close")
    table.dice(1)
    rotate(page)
    expect(page.locator("#witness-text")).to_have_text("2 rounds checked in this browser")
    expect(page.locator("#alarm")).to_be_hidden()
    expect(page.locator("#restored")).to_be_hidden()
    assert table.audit()["verdict"] == "incomplete"
    page.goto("/verify/offline.html")
    for field, name in (("export", "export"), ("witness", "log")):
        page.set_input_files(f"[name={field}]", table.folder / name)
    page.click("#history button")
    expect(page.locator("#history .verdict.incomplete")).to_be_visible()
    expect(page.locator("#history")).to_contain_text("restored a backup")


@pytest.mark.parametrize(
    ("statement", "code", "words"),
    [
        ("UPDATE crash_checkpoint SET position = position - 1", "chain", "terminating hash"),
        (f"UPDATE crash_checkpoint SET secret = '{OTHER_SEED}'", "chain", "terminating hash"),
        (f"UPDATE crash_chain SET salt = '{OTHER_SEED}'", "chain_changed", "changed in mid-chain"),
        (
            f"UPDATE crash_chain SET terminating_hash = '{OTHER_SEED}'",
            "chain_changed",
            "terminating hash",
        ),
    ],
    ids=["hash skipped", "hash that does not link", "salt changed", "terminating hash changed"],
)
@pytest.mark.slow
def test_a_cheat_on_the_chain_is_caught(table, statement, code, words):
    table.site.sql(  # a sound chain to begin from
        "UPDATE crash_table SET number = 0, due_at = 0, version = version + 1",
        *(
            f"DELETE FROM crash_{name}"
            for name in ("crashbet", "crashround", "checkpoint", "chain")
        ),
    )
    table.sit("/crash/chain/")
    table.page.wait_for_function("() => sky.dataset.stage !== 'offline'")
    if "salt" in statement:  # it takes a receipt from each side of the change
        table.crash()
    table.site.sql(statement)
    drawn = int(table.page.inner_text("#round-number")) + 2  # two were drawn before the change
    table.page.wait_for_function(
        "n => document.getElementById('round-number').textContent > n", arg=drawn
    )
    table.crash()
    table.assert_caught(code, words)
