"""A bet that is answered with JSON, and the ticket that the page makes of it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import on_next_post, press, sit
from tests.browser.test_witness_requests import events_of
from tests.support.site import wait_until

TICKET = """() => ({
  ...document.getElementById('ticket').dataset, expected: null,
  texts: ['status', 'seed-verdict', 'bet-seed', 'balance'].map(id => document.getElementById(id).textContent.trim()),
  values: [...document.querySelectorAll('#id_stake, #id_target, [name=bet]')].map(each => each.value),
})"""


@pytest.mark.slow
def test_the_page_draws_the_ticket_that_the_house_would_and_the_witness_logs_it(window, site):
    page = sit(window(), site, "crowd")
    page.fill("#id_stake", "5000")
    press(page, "start")
    expect(page.locator("#error_stake")).to_be_visible()

    page.fill("#id_stake", "2.5")
    with page.expect_response(lambda each: each.request.method == "POST") as answer:
        press(page, "start")
    placed = answer.value.json()
    expect(page.locator("#game :is(.error, [aria-invalid])")).to_have_count(0)
    assert page.input_value("#id_seed") not in ("", placed["bet"]["seed"])
    (logged,) = wait_until(lambda: events_of(page, "crash_bet"))
    assert (logged["id"], logged["stake"]) == (placed["bet"]["id"], "2.50")
    wait_until(lambda: placed["receipts"][0] in [e["note"] for e in events_of(page, "receipt")])

    drawn = page.evaluate(TICKET)
    page.reload()
    assert page.evaluate(TICKET) == drawn


@pytest.mark.slow
def test_a_seed_that_has_left_is_never_sent_again_however_its_request_failed(window, site):
    page = sit(window(expect_errors=True), site, "crowd")
    failures = [lambda route, s=status: route.fulfill(status=s) for status in (429, 503)]
    for fail in (*failures, lambda route: route.abort()):
        sent = page.input_value("#id_seed")
        on_next_post(page, "**/crash/crowd/", fail)
        page.evaluate("act.click()")  # at once, since a new ticket may be on its way
        expect(page.locator("#id_seed")).not_to_have_value(sent)
        expect(page.locator("#id_seed")).to_have_value(re.compile("^[0-9a-f]{20}$"))
