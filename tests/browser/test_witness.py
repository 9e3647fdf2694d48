"""Honest circumstances in which the witness must not cry wolf."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, open_actions, open_run, play_round, press, rotate
from tests.support.site import wait_until

NO_LOG = (
    "This browser has no log of your earlier rounds: its storage was cleared, "
    "or they were played elsewhere. Since then: "
)


def says(page, text):
    expect(page.locator("#witness-text")).to_have_text(text)
    expect(page.locator("#alarm")).to_be_hidden()


def playing(window, **options):
    page = window(reduced_motion="reduce", **options)
    enter(page, "/dice/")
    play_round(page)
    return page


@pytest.mark.slow
def test_several_tabs_share_one_record(window):
    first = playing(window)
    second = first.context.new_page()
    second.goto("/dice/")
    play_round(second)
    press(first, "start")  # stale, and refused
    press(first, "start")
    rotate(second)
    says(second, "3 rounds checked in this browser")
    press(first, "start")  # refused: it still shows the old commitment
    says(first, "3 rounds checked in this browser")


@pytest.mark.slow
def test_another_device_and_a_run_begun_there_are_not_seen_here(window):
    here = playing(window)
    there = window()
    there.context.add_cookies(here.context.cookies())
    there.goto("/rps/")
    open_run(there)
    here.goto("/rps/")
    while "start" not in (actions := open_actions(here)):
        press(here, actions[-1])
    rotate(there)
    here.reload()
    says(here, "1 round checked in this browser, 1 not seen here")


@pytest.mark.slow
def test_lost_responses_are_counted_and_are_no_alarm(window):
    page = playing(window, expect_errors=True)
    page.route("**/dice/", lambda route: (route.fetch(), route.abort()))
    for _ in range(5):
        with page.expect_event("requestfailed"):
            page.click("#start")
        page.wait_for_selector("#game:not(.htmx-request)")
    page.unroute("**/dice/")
    expect(page.locator("#witness")).to_contain_text("5 requests went unanswered")
    rotate(page)
    expect(page.locator("#witness")).to_contain_text(
        "1 round checked in this browser, 1 not seen here"
    )
    expect(page.locator("#alarm")).to_be_hidden()


@pytest.mark.slow
def test_a_second_account_has_a_record_of_its_own(window):
    old = playing(window)
    old.context.clear_cookies(name="sessionid")
    new = old.context.new_page()
    enter(new, "/dice/")
    play_round(new)
    rotate(new)
    says(new, "1 round checked in this browser")
    old.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    says(old, "0 rounds checked in this browser, 1 waiting for rotation")


@pytest.mark.slow
def test_rules_that_failed_to_download_are_fetched_again_and_give_no_verdict_meanwhile(window):
    page = playing(window, expect_errors=True)
    page.route("**/fair/games/*", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: "/fair/games/dice." in request.url):
        rotate(page)
    says(page, "0 rounds checked in this browser, 1 waiting for rotation")
    page.unroute("**/fair/games/*")
    page.reload()
    says(page, "1 round checked in this browser")


@pytest.mark.slow
def test_cleared_storage_is_said(window):
    page = playing(window)
    page.evaluate(
        "new Promise(done => indexedDB.deleteDatabase('fairhand-witness').onsuccess = done)"
    )
    page.reload()
    rotate(page)
    says(page, NO_LOG + "0 rounds checked in this browser, 1 not seen here")
    expect(page.locator("#witness")).to_have_attribute("data-state", "off")


@pytest.mark.slow
def test_a_new_browser_says_that_it_has_no_log_and_asks_to_keep_its_own(window):
    new = window(reduced_motion="reduce")
    new.context.add_cookies(playing(window).context.cookies())
    new.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    new.goto("/dice/")
    says(new, NO_LOG + "0 rounds checked in this browser")
    play_round(new)
    assert new.evaluate("window.asked")
    new.reload()
    says(new, NO_LOG + "0 rounds checked in this browser, 1 waiting for rotation")


def test_full_storage_is_said_and_play_goes_on(window):
    page = window()
    page.add_init_script(
        "IDBObjectStore.prototype.add = () => { throw new DOMException('', 'QuotaExceededError') }"
    )
    enter(page, "/dice/")
    play_round(page)
    play_round(page)
    says(page, "This browser's storage is full or blocked, so new rounds are not seen here")


def receipts_kept(page):
    with page.expect_download() as download:
        page.locator("[data-download-log]").first.dispatch_event("click")
    events = json.loads(download.value.path().read_text())["events"]
    return [event["note"] for event in events if event["type"] == "receipt"]


@pytest.mark.slow
def test_receipts_missed_while_away_are_fetched_and_kept_even_without_ed25519(window):
    away = playing(window)
    for _ in range(8):
        play_round(away)
    page = window()
    page.context.add_cookies(away.context.cookies())
    page.add_init_script(
        "crypto.subtle.importKey = async () => { throw new DOMException('', 'NotSupportedError') }"
    )
    with page.expect_response("**/receipts.txt?after=0"):
        page.goto("/dice/")
    expect(page.locator("#witness-text")).to_contain_text("cannot check the signatures")
    signed = page.request.get("/account/receipts.txt").text()
    wait_until(lambda: len(receipts_kept(page)) == 11)  # the grant, the pair and nine rounds
    assert all(note in signed for note in receipts_kept(page))
    expect(page.locator("#alarm")).to_be_hidden()


FORGET_RECEIPTS = """async account => {
  const { append, erase, readAll } = await import("/static/witness/store.js");
  const events = await readAll(account);
  await erase(account);
  await append(account, events.filter(({ type }) => !["key", "receipt"].includes(type)));
}"""


@pytest.mark.slow
def test_rounds_from_before_receipts_raise_no_alarm_and_an_open_one_finishes(site, window):
    page = playing(window)
    page.goto("/rps/")
    open_run(page)
    account = page.get_attribute("body", "data-account")
    page.goto("/fair/key")  # no witness runs here
    page.evaluate(FORGET_RECEIPTS, account)
    ((wallet,),) = site.sql("SELECT MAX(id) FROM accounts_wallet")
    site.sql(
        f"DELETE FROM accounts_storedreceipt WHERE wallet_id = {wallet}",
        f"UPDATE accounts_wallet SET serial = 0 WHERE id = {wallet}",
    )
    page.goto("/rps/")
    while "start" not in (actions := open_actions(page)):
        press(page, "cashout" if "cashout" in actions else actions[0])
    rotate(page)
    says(page, "2 rounds checked in this browser")


def test_without_webcrypto_it_says_so(window):
    page = window()
    page.add_init_script("delete Crypto.prototype.subtle")
    enter(page, "/dice/")
    play_round(page)
    says(page, "This browser cannot check rounds here: that needs HTTPS, or localhost")
