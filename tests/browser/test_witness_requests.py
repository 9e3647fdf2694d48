"""What a browser logs of its requests, and what both verifiers make of that."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, press, sit
from tests.support.asked import CASES

SEED = "0123456789abcdef0123"
HOLD = """async cases => {
  const witness = document.querySelector('script[src*="witness/witness"]').src;
  const { holdAgainst } = await import(new URL("compare.js", witness));
  return cases.map(([records, events]) => holdAgainst({ events }, records).findings.map(f => [f.level, f.code]));
}"""


def events_of(page, kind):
    with page.expect_download() as download:
        page.locator("[data-download-log]").first.dispatch_event("click")
    return [e for e in json.loads(download.value.path().read_text())["events"] if e["type"] == kind]


def test_the_browsers_verifier_finds_what_each_case_calls_for(window):
    page = window()
    enter(page, "/dice/")
    found = page.evaluate(HOLD, [list(case[:2]) for case in CASES.values()])
    assert dict(zip(CASES, found, strict=True)) == {name: case[2] for name, case in CASES.items()}


@pytest.mark.slow
def test_typed_values_are_logged_as_meant_and_a_withdrawal_before_it_leaves(site, window):
    page = window(expect_errors=True)
    sit(page, site, "crowd")
    page.fill("#id_stake", " 1,5")
    page.fill("#id_target", "2X ")
    page.evaluate("seed => id_seed.value = seed", SEED + " ")
    press(page, "start")
    (bet,) = events_of(page, "crash_bet")
    assert (bet["stake"], bet["target"], bet["seed"]) == ("1.50", "2.00", SEED)

    # The request never leaves, and IndexedDB never gets to write.
    page.evaluate(
        "() => { XMLHttpRequest.prototype.send = IDBObjectStore.prototype.add = () => ({}) }"
    )
    page.click("button[value=withdraw]")
    page.goto("/fair/")
    assert [(e["id"], e["action"]) for e in events_of(page, "request")] == [(bet["id"], "withdraw")]
    assert events_of(page, "answer") == []

    page.goto("/crash/crowd/")
    press(page, "withdraw")
    assert [(e["id"], e["accepted"]) for e in events_of(page, "answer")] == [(bet["id"], True)]
    page.reload()
    expect(page.locator("#witness")).to_have_attribute("data-state", "ok")


@pytest.mark.slow
def test_a_withdrawal_on_another_device_is_named_and_is_no_alarm(site, window):
    here, there = window(), window(java_script_enabled=False)
    sit(here, site)
    press(here, "start")
    assert len(events_of(here, "crash_bet")) == 1
    there.context.add_cookies(here.context.cookies())
    there.goto("/crash/chain/")
    there.click("button[value=withdraw]")
    expect(there.locator("#status")).to_contain_text("was returned")
    here.goto("/fair/")
    expect(here.locator("#witness")).to_contain_text("cannot tell for 1 bet")
    expect(here.locator("#witness-remarks")).to_contain_text("no request to withdraw it")
    expect(here.locator("#alarm")).to_be_hidden()


def test_a_stored_false_alarm_over_a_trimmed_seed_is_dropped_and_a_true_one_is_not(window):
    page = window()
    enter(page, "/dice/")
    failed = {"type": "checked", "subject": "b", "findings": [{"code": "seed", "message": "m"}]}
    logs = [
        [{"type": "crash_bet", "id": "b", "seed": seed}, failed | more]
        for seed, more in ((SEED + " ", {}), (SEED, {}), (SEED + " ", {"cannot_tell": []}))
    ]
    left = page.evaluate(
        """async logs => {
          const witness = document.querySelector('script[src*="witness/witness"]').src;
          const { withoutFalseAlarms } = await import(new URL("checks.js", witness));
          return logs.map(events => withoutFalseAlarms(events).length);
        }""",
        logs,
    )
    assert left == [1, 2, 2]
