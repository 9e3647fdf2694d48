"""A long log is checked a part at a time. None of it is lost, and the house is held to all of it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.actions import rotate
from tests.browser.test_cheating_house import Table, send_in_page, signed_by
from tests.support.evening import play_an_evening
from tests.support.site import wait_until

pytestmark = pytest.mark.slow

ROUNDS = 450  # more than two slices
OPEN_WAGERS = """() => new Promise(done => {
  indexedDB.open("fairhand-witness").onsuccess = ({ target: { result: database } }) => {
    database.transaction("events").objectStore("events").getAll().onsuccess = ({ target }) => {
      database.close();
      done(target.result.filter(({ event }) => event.id || event.note?.includes('"round"')).length);
    };
  };
})"""

HOLD_STORAGE = """() => new Promise(done => {
  indexedDB.open("fairhand-witness").onsuccess = ({ target }) => {
    const events = target.result.transaction("events", "readwrite").objectStore("events");
    const hold = () => events.count().onsuccess = () => done(void hold());
    hold();
  };
})"""


@pytest.fixture
def table(site, window, tmp_path, capsys):
    return Table(site, window(reduced_motion="reduce", expect_errors=True), tmp_path, capsys)


def evening(table, **options):
    events = play_an_evening(table.site, table.page, ROUNDS, **options)
    ((table.wallet,),) = table.site.sql("SELECT MAX(id) FROM accounts_wallet")
    return events


def says(page, text):
    expect(page.locator("#witness-text")).to_have_text(text, timeout=60_000)
    expect(page.locator("#alarm")).to_be_hidden()


def shelved(page):
    """Opens a page, and reloads it once every round is on the shelf."""
    page.goto("/dice/")
    says(page, f"0 rounds checked in this browser, {ROUNDS} waiting for rotation")
    wait_until(lambda: page.evaluate(OPEN_WAGERS) == 0, 60)
    page.reload()


def downloaded(page):
    with page.expect_download() as download:
        page.locator("[data-download-log]").first.dispatch_event("click")
    return json.loads(download.value.path().read_text())["events"]


def without_receipts(events):
    return [event for event in events if event["type"] not in ("key", "receipt")]


@pytest.mark.parametrize("change", [list, without_receipts], ids=["with receipts", "before them"])
def test_a_released_log_opens_whole_in_two_tabs_at_once(table, change):
    stored = evening(table, change=change)
    other = table.page.context.new_page()
    other.goto("/limbo/")
    shelved(table.page)
    says(other, f"0 rounds checked in this browser, {ROUNDS} waiting for rotation")
    events = downloaded(other)
    assert events[: len(stored)] == stored
    assert len({json.dumps(event | {"at": None}) for event in events}) == len(events)

    table.dice(1)
    rotate(table.page)
    says(table.page, f"{ROUNDS + 1} rounds checked in this browser")
    other.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    says(other, f"{ROUNDS + 1} rounds checked in this browser")
    assert table.audit()["witness"]["seen"] == ROUNDS + 1


def test_a_rewritten_old_round_is_proven_though_the_tab_closed_in_mid_check(table):
    evening(table)
    shelved(table.page)
    table.edit("rounds_round", "stake = stake * 2, payout = payout * 2", "nonce = 250")
    table.page.route("**/evidence.txt*", lambda route: None)  # never answered
    with table.page.expect_request("**/evidence.txt*", timeout=60_000):
        rotate(table.page)
    closed, table.page = table.page, table.page.context.new_page()
    closed.close()
    table.page.goto("/limbo/")
    table.assert_caught("rewritten", "dice, nonce 250: the stake was 0.10 here")


def test_a_bet_is_kept_though_its_page_is_left_while_another_tab_holds_the_storage(table):
    table.sit("/dice/")
    table.dice(1)
    busy = table.page.context.new_page()
    busy.goto("/fair/key")
    busy.evaluate(HOLD_STORAGE)
    table.page.click("#start")  # `press` would wait for the storage, for ever
    expect(table.page.locator(".strip a")).to_have_count(2)
    table.page.goto("/fair/key")
    busy.close()
    rotate(table.page)
    says(table.page, "2 rounds checked in this browser")


def test_a_revealed_seed_is_held_against_old_receipts_though_the_house_tells_no_history(table):
    def forge(events):
        """One round, as shown and as signed, has an outcome that the seed does not give."""
        shown = next(e for e in events if e["type"] == "shown" and e["nonce"] == 250)
        receipt = next(e for e in events if shown["id"] in e.get("note", ""))
        *most, last = shown["outcomes"][0]
        shown["outcomes"] = ["".join(most) + str((int(last) + 1) % 10)]
        receipt["note"] = table.signed_again(
            receipt["note"], lambda record: record.update(outcomes=shown["outcomes"])
        )
        return events

    evening(table, change=forge)
    shelved(table.page)
    table.page.route("**/evidence.*", lambda route: route.fulfill(status=503))
    rotate(table.page)
    expect(table.page.locator("#alarm")).to_contain_text("nonce 250", timeout=60_000)
    table.assert_a_stranger_is_convinced()


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("id", "no play can turn one into the other"),
        ("nonce", "a nonce serves one round"),
        ("serial", "a number is used once"),
    ],
)
def test_a_new_receipt_that_contradicts_an_old_one_is_proven_at_once(table, field, words):
    evening(table)
    shelved(table.page)
    old = [*signed_by(table).values()][10]

    def reuse(text):
        head, line = text.splitlines()
        receipt = json.loads(line)
        if field == "serial":
            receipt["serial"] = old["serial"]
        else:
            receipt["record"][field] = old["record"][field]
        return table.signer.sign(f"{head}\n{json.dumps(receipt, separators=(',', ':'))}\n")

    send_in_page(table, reuse)
    table.dice(1)
    expect(table.page.locator("#alarm")).to_contain_text(words)
    table.assert_a_stranger_is_convinced()


def test_a_restore_names_the_shelved_rounds_that_it_lost(table):
    evening(table)
    shelved(table.page)
    kept = [*signed_by(table).values()][-21]
    record = {"type": "restore", "previous_epoch": kept["epoch"], "last_serial": kept["serial"]}
    restore = kept | {"epoch": "0" * len(kept["epoch"]), "serial": 1, "record": record}
    note = table.signer.sign(f"fairhand-receipt/1\n{json.dumps(restore, separators=(',', ':'))}\n")
    table.page.route("**/receipts.txt*", lambda route: route.fulfill(body=note))
    table.page.goto("/fair/")
    lost = f"Lost, in whole or in part: dice, nonce {ROUNDS - 20}"
    expect(table.page.locator("#restored")).to_contain_text(lost)
    expect(table.page.locator("#alarm")).to_be_hidden()
