"""A real house made dishonest from outside, by editing its database or what passes to and from it.

Each cheat must be named by the browser's witness, and by `fairhand audit` from the downloaded log.
Each also says whether a stranger, given only the downloaded proof and the public key, is convinced.
"""

import base64
import hashlib
import html
import json
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from decimal import Decimal
from urllib.parse import parse_qsl, urlencode

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from playwright.sync_api import expect

from games.fair import notes, receipts
from tests.browser.actions import (
    enter,
    on_next_post,
    open_actions,
    open_run,
    play_round,
    press,
    rotate,
)
from tests.support.marks import slow
from tests.support.site import Site, wait_until
from verifier.cli import audit

OTHER_SEED = "f" * 64
OTHER_COMMITMENT = hashlib.sha256(OTHER_SEED.encode()).hexdigest()
NOTE = re.compile(r"fairhand-receipt/1\n.*\n\n— .*\n")
PROVEN, UNPROVABLE = True, False


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"FAIRHAND_CRASH_SPEED": "40"}
    with Site(tmp_path_factory.mktemp("site"), workers=1, **settings) as running:
        yield running


class Table:
    """One player's browser, and the house's hand in its own books."""

    def __init__(self, site, page, folder, capsys):
        self.site, self.page, self.folder, self.capsys = site, page, folder, capsys
        self.key = page.request.get("/fair/key").text().strip()
        seed = bytes.fromhex((site.folder / "data/signing_key").read_text())
        self.signer = notes.Signer(notes.Key.read(self.key).name, seed)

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
    open_run(table.page)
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
    open_run(table.page)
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
        slow(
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


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.fixture
def flaky(site, window, tmp_path, capsys):
    """A table whose connection may fail, which the browser's console reports."""
    return Table(site, window(reduced_motion="reduce", expect_errors=True), tmp_path, capsys)


def bet_and_leave(table, path):
    """The house takes a bet, and the player leaves before its answer has come."""
    page, answers = table.page, []
    page.goto(path)
    if "crash" in path:
        page.wait_for_function("() => !act.disabled && sky.dataset.stage !== 'offline'")
        page.fill("#id_target", "1.01")
    page.wait_for_function("() => !/Checking/.test(document.getElementById('witness').textContent)")
    on_next_post(page, f"**{path}", lambda route: answers.append(route.fetch()))
    page.click("button[value=start]")
    wait_until(lambda: page.title() and answers)
    page.goto("/fair/key")  # no witness runs here


def signed_by(table):
    rows = table.site.sql(
        f"SELECT id, note FROM accounts_storedreceipt WHERE wallet_id = {table.wallet} ORDER BY id"
    )
    return {row: json.loads(note.splitlines()[1]) for row, note in rows}


def win_unseen(table, path):
    """Bets until one wins. No answer arrives, and no page is open when a bet is settled."""

    def last():
        return [*signed_by(table).values()][-1]["record"]

    while last().get("status") != "won":
        bet_and_leave(table, path)
        wait_until(lambda: last()["type"] != "crash_bet" or last().get("proof"), 60)


def underpay_last_bet(table):
    """In the books and in its receipts alike, so that only the rules give it away."""
    signed = signed_by(table)
    bet = [*signed.values()][-1]["record"]
    for row, receipt in signed.items():
        record = receipt["record"]
        if (record.get("id"), record.get("status")) != (bet["id"], "won"):
            continue
        for holder, field in ((record, "payout"), (receipt, "balance")):
            holder[field] = str(Decimal(holder[field]) - Decimal("0.01"))
        line = json.dumps(receipt, separators=(",", ":"))
        note = table.signer.sign(f"fairhand-receipt/1\n{line}\n")
        table.edit("accounts_storedreceipt", f"note = '{note}'", f"id = {row}")
    books = "rounds_round" if bet["type"] == "round" else "crash_crashbet"
    table.edit(books, "payout = payout - 10000", f"public_id = '{bet['id']}'")
    table.site.sql(
        f"UPDATE accounts_wallet SET balance = balance - 10000 WHERE id = {table.wallet}"
    )


def rotate_elsewhere(table, window):
    there = window(java_script_enabled=False)
    there.context.add_cookies(table.page.context.cookies())
    rotate(there)


LOST_ANSWERS = pytest.mark.parametrize("path", ["/dice/", "/crash/chain/", "/crash/crowd/"])


@pytest.mark.slow
@LOST_ANSWERS
@pytest.mark.parametrize("tells_history", [True, False], ids=["history", "receipts alone"])
def test_underpaying_a_bet_whose_answer_was_lost_is_proven(flaky, window, path, tells_history):
    flaky.sit(path)
    win_unseen(flaky, path)
    underpay_last_bet(flaky)
    rotate_elsewhere(flaky, window)
    if not tells_history:
        flaky.page.route("**/evidence.*", lambda route: route.fulfill(status=503))
    flaky.page.goto("/limbo/")
    flaky.assert_caught("payout", "payout")


@pytest.mark.slow
@LOST_ANSWERS
def test_an_honest_lost_answer_raises_nothing_and_blames_no_storage(flaky, window, path):
    flaky.sit(path)
    win_unseen(flaky, path)
    rotate_elsewhere(flaky, window)
    flaky.page.goto("/limbo/")
    bets = len({each["record"].get("id") for each in signed_by(flaky).values()} - {None})
    expect(flaky.page.locator("#witness-text")).to_have_text(
        f"0 rounds checked in this browser, {bets} not seen here"
    )
    expect(flaky.page.locator("#witness")).to_have_attribute("data-state", "ok")
    expect(flaky.page.locator("#alarm")).to_be_hidden()


@pytest.mark.slow
def test_a_crash_bet_whose_answer_was_lost_is_checked_without_a_reload(flaky):
    page = flaky.page
    flaky.sit("/crash/crowd/")
    flaky.alter_records(lower_point)
    page.route(
        "**/crash/crowd/",
        lambda route: (
            (route.fetch(), route.abort()) if route.request.post_data else route.fallback()
        ),
    )
    while len(signed_by(flaky)) == 1:  # the table may have moved on
        page.wait_for_function("() => !act.disabled && sky.dataset.stage !== 'offline'")
        with page.expect_event("requestfailed", lambda request: request.method == "POST"):
            page.click("button[value=start]")
    flaky.assert_caught("crash_point", "0.99")


@pytest.mark.slow
def test_a_signed_bet_whose_answer_was_lost_cannot_be_dropped_from_the_history(flaky):
    flaky.sit("/crash/crowd/")
    win_unseen(flaky, "/crash/crowd/")
    flaky.site.sql(f"DELETE FROM crash_crashbet WHERE wallet_id = {flaky.wallet} AND payout > 0")
    flaky.page.goto("/limbo/")
    expect(flaky.page.locator("#alarm")).to_contain_text("missing from the house's history")


def send_in_page(table, change):
    """From now on, a bet's answer carries `change(receipt's text)` in place of its last note."""

    def alter_facts(found):
        facts = json.loads(html.unescape(found[1]))
        *earlier, last = facts["signed"]["receipts"]
        sent.append(change(notes.read(last).text))
        facts["signed"]["receipts"] = [*earlier, sent[-1]]
        return f'data-facts="{html.escape(json.dumps(facts))}"'

    def alter(route):
        response = route.fetch()
        body = re.sub('data-facts="(.*?)"', alter_facts, response.text())
        route.fulfill(response=response, body=body)

    sent = []
    table.page.route("**/dice/", alter)
    return sent


def sign_anything(table, text):
    """As a house would whose signer checks nothing. Half a surrogate pair is signed as U+FFFD."""
    seed = bytes.fromhex((table.site.folder / "data/signing_key").read_text())
    signed = text.replace("\ud800", "\ufffd").encode()
    signature = table.signer.key.id + Ed25519PrivateKey.from_private_bytes(seed).sign(signed)
    return f"{text}\n— {table.signer.key.name} {base64.b64encode(signature).decode()}\n"


MALFORMED = {
    "not JSON": ("^(.*\n){", r"\1"),
    "another version": ("receipt/1", "receipt/2"),
    "a balance that is no amount": ('"balance":"', '"balance":"about '),
    "a round with no nonce": ('"nonce":', '"once":'),
    "a serial with a point": (r'("serial":\d+)', r"\1.0"),
    "no next commitment": ('"next_commitment":', '"next":'),
    "a line break": (',"record"', ',\n"record"'),
    "half a surrogate pair": ('"record"', '"x":"\ud800","record"'),
}


@pytest.mark.slow
@pytest.mark.parametrize(("pattern", "instead"), MALFORMED.values(), ids=list(MALFORMED))
def test_a_malformed_note_raises_the_alarm_and_is_kept_as_evidence(table, pattern, instead):
    table.sit("/dice/")
    sent = send_in_page(table, lambda text: sign_anything(table, re.sub(pattern, instead, text)))
    table.dice(1)
    expect(table.page.locator("#alarm")).to_contain_text("sent a malformed receipt")
    assert table.audit()["verdict"] != "invalid"  # the log still opens
    events = json.loads((table.folder / "log").read_text())["events"]
    (kept,) = [note for event in events for note in event.get("evidence", [])]
    assert sent[0] == (json.loads(kept) if "\ud800" in instead else kept)


@pytest.mark.slow
def test_a_malformed_note_already_in_the_log_raises_the_alarm_and_stops_no_check(table):
    table.sit("/dice/")
    table.page.evaluate(
        """async () => {
          const witness = document.querySelector('script[src*="witness/witness"]').src;
          const { append } = await import(new URL("store.js", witness));
          const at = new Date().toISOString();
          await append(document.body.dataset.account, [{ type: "receipt", note: "torn", at }]);
        }"""
    )
    table.dice(1)
    table.page.reload()
    expect(table.page.locator("#alarm")).to_contain_text("sent a malformed receipt")
    table.page.click("#alarm-acknowledge")
    rotate(table.page)
    expect(table.page.locator("#witness-text")).to_contain_text("1 round checked")


STOPPED = "Stopped: this house failed a fairness check"


def start_auto_play(page):
    page.click("#tab-auto")
    page.fill("#auto-rounds", "1000")
    page.click("#auto-start")


def count_bets(page):
    """The list grows by one with each bet that the page sends."""
    bets = []
    page.on("request", lambda request: "=start" in (request.post_data or "") and bets.append(1))
    return bets


@pytest.mark.slow
def test_auto_play_stops_at_the_bet_that_raises_the_alarm(table):
    table.sit("/dice/")
    send_in_page(table, lambda text: text)  # no signature
    start_auto_play(table.page)
    expect(table.page.locator("#auto-status")).to_contain_text(STOPPED)
    expect(table.page.locator("#alarm")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/limbo/", "/crash/crowd/"])
def test_auto_play_stops_for_another_tabs_alarm_and_stays_off_until_that_is_acknowledged(
    table, path
):
    table.sit("/dice/")
    table.dice(1)
    auto = table.page.context.new_page()
    status = auto.locator("#auto-status")
    auto.goto(path)
    start_auto_play(auto)
    expect(status).to_contain_text(re.compile("^[1-9]"), timeout=60_000)

    send_in_page(table, lambda text: text)
    table.dice(1)
    expect(status).to_contain_text(STOPPED)

    bets = count_bets(auto)
    auto.reload()
    auto.click("#alarm-close")
    start_auto_play(auto)
    expect(status).to_contain_text(f"0 of 1000 played, result 0.00. {STOPPED}")
    expect(auto.locator("#alarm")).to_be_visible()
    assert bets == []

    table.page.click("#alarm-acknowledge")
    expect(auto.locator("#alarm")).to_be_hidden()
    auto.click("#auto-start")
    expect(status).to_contain_text(re.compile("^[1-9]"), timeout=60_000)


@pytest.mark.slow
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

    answer(lambda text: text.replace(r"balance\&quot;:\&quot;", r"balance\&quot;:\&quot;1"))
    expect(alarm).to_contain_text("does not bear its signature")
    page.route("**/receipts.txt*", lambda route: route.fulfill(body=table.key))
    answer(lambda text: re.sub(r"(receipts&quot;:\[).*?=\\n&quot;\]", r"\1]", text))
    expect(alarm).to_contain_text("has not given receipt")
    other = notes.Signer("other", bytes(32)).key
    answer(lambda text: text.replace(table.key, str(other)))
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
