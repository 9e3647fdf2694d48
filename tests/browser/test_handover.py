"""One signing key hands over to the next: what the two judges and the witness make of it."""

import json

import pytest
from playwright.sync_api import expect

from games.fair.notes import Signer
from tests.browser.actions import enter, play_round, rotate
from tests.browser.test_second_judge import INVALID, PROVEN, VERIFIED, agreed, case, in_python
from tests.config.test_keys import DERIVED, on_a_derived_key
from tests.support.receipts import BET, GRANT, HONEST, KEY, REVEALED, SIGNER, WON, as_text, note
from tests.support.site import wait_until

HEIR, THIEF = (Signer("example", bytes([n] * 32)) for n in (2, 3))
NEW = str(HEIR.key)


def handover(old, new, serial=6, **more):
    record = {"type": "handover", "old": str(old.key), "new": str(new.key)}
    return [note(serial + n, record, "1000.96", by, **more) for n, by in enumerate((old, new))]


def test_both_judges_follow_a_handover_and_no_further():
    keys = f"{NEW}\n{KEY}\n{THIEF.key}"
    honest = [*HONEST[:5], *handover(SIGNER, HEIR), note(8, REVEALED, "1000.96", HEIR)]
    late = [*honest, note(8, GRANT)]
    second = [*honest, *handover(SIGNER, THIEF, epoch="f"), note(8, GRANT, signer=THIEF)]
    uninvited = [*honest, handover(THIEF, HEIR)[0], note(1, BET, signer=THIEF)]
    cheat = [*honest, note(8, WON | {"stake": "2.00"}, "1000.96", HEIR, statement=True)]
    gap = ["incomplete", False]
    due = {
        **{f"honest {key}": (honest, key, VERIFIED) for key in ("", KEY, NEW)},
        **{f"late {key}": (late, key, gap) for key in ("", KEY, NEW)},
        **{f"cheat {key}": (cheat, key, PROVEN) for key in ("", KEY, NEW)},
        "second": (second, "", gap),
        "second, by the old key": (second, KEY, INVALID),
        "second, by the new key": (second, NEW, INVALID),
        "uninvited": (uninvited, NEW, INVALID),
        "uninvited, with no key": (uninvited, "", gap),
    }
    answers = agreed({name: case(as_text(n, keys), key=key) for name, (n, key, _) in due.items()})

    assert {name: answers[name]["said"] for name in due} == {n: v for n, (*_, v) in due.items()}
    assert "retired_key" in answers["late "]["codes"]
    assert "two_handovers" in answers["second"]["codes"]
    assert in_python(answers["cheat "]["proof"], key=NEW) == PROVEN


@pytest.fixture
def site(tmp_path):
    with on_a_derived_key(tmp_path) as running:
        yield running


@pytest.fixture
def page(window):
    return window(reduced_motion="reduce", expect_errors=True)


def logged(page):
    return page.evaluate(
        """async () => (await import("/static/witness/store.js")).readAll(document.body.dataset.account)"""
    )


def failures(page):
    return {finding["code"] for event in logged(page) for finding in event.get("findings", [])}


def upgrade(site):
    site.kill()
    del site.env["FAIRHAND_SIGNING_KEY"]
    site.start()


@pytest.mark.slow
def test_the_witness_follows_a_handover_and_then_notices_the_old_key(site, page):
    enter(page, "/dice/")
    play_round(page)
    upgrade(site)
    play_round(page)  # on the page that stayed open
    rotate(page)
    wait_until(lambda: any(event.get("rounds") == 2 for event in logged(page)))
    assert failures(page) == set()
    expect(page.locator("#alarm")).to_be_hidden()

    ((epoch, serial, account),) = site.sql(
        "SELECT epoch, serial, public_id FROM accounts_wallet w, accounts_player p WHERE p.id = player_id"
    )
    old, told = Signer("fairhand", DERIVED), {"account": account, "epoch": epoch}
    forged = (
        note(serial + 1, GRANT, signer=old, **told) + handover(old, THIEF, serial + 2, **told)[0]
    )
    page.route("**/receipts.txt*", lambda route: route.fulfill(body=forged))
    site.sql("UPDATE accounts_storedreceipt SET serial = serial + 9 WHERE serial = " + str(serial))
    page.goto("/dice/")
    wait_until(lambda: {"retired_key", "two_handovers"} <= failures(page))
    expect(page.locator("#alarm")).to_be_visible()


@pytest.mark.slow
def test_a_key_that_nobody_handed_over_to_raises_the_alarm(site, page):
    enter(page, "/dice/")
    play_round(page)
    site.kill()
    site.env["FAIRHAND_SIGNING_KEY"] = "7" * 64
    assert site.run("replace_key", "--yes").returncode == 0
    site.start()
    page.goto("/dice/")
    expect(page.locator("#alarm")).to_contain_text("signing key changed")


@pytest.mark.slow
def test_an_alarm_that_the_last_release_raised_over_a_handover_is_withdrawn(site, page):
    enter(page, "/dice/")
    play_round(page)
    page.goto("/fair/key")  # no witness runs here
    upgrade(site)
    new, old = (key.split("+")[1] for key in site.client().get("/fair/keys").text.split())
    message = (
        f"The house's signing key changed from {old} to {new}. "
        "A house may replace its key, but must go on listing the old one at /fair/keys."
    )
    alarm = {"type": "checked", "subject": "receipts", "rounds": 0, "not_seen": 0}
    alarm |= {
        "at": "2026-01-01T12:00:00Z",
        "findings": [{"code": "key_changed", "message": message}],
    }
    ((account,),) = site.sql("SELECT public_id FROM accounts_player")
    page.evaluate(
        f"""async () => (await import("/static/witness/store.js")).append("{account}", [{json.dumps(alarm)}])"""
    )
    page.goto("/dice/")
    wait_until(lambda: any(event["type"] == "handover" for event in logged(page)))
    assert failures(page) == {"key_changed"}
    expect(page.locator("#alarm")).to_be_hidden()
