"""The alarm is short, keeps its buttons in reach, and leaves its evidence at hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import LOG_IS_WRITTEN, enter, play_round
from tests.browser.test_dutch import rotate
from tests.browser.test_every_page import serious

PHONES = [{"width": 320, "height": 568}, {"width": 568, "height": 320}]
OUT_OF_REACH = """() => [...document.querySelectorAll('#alarm button:not([hidden])')].filter((button) => {
  const { left, top, right, bottom } = button.getBoundingClientRect();
  return [top + 1, bottom - 1].some((y) => document.elementFromPoint((left + right) / 2, y) !== button);
}).map((button) => button.textContent)"""
ADD_FINDINGS = """async (count) => {
  const findings = Array.from({ length: count }, (_, at) => ({ code: "outcomes", message: `${at} ${"long words ".repeat(20)}` }));
  const event = { type: "checked", subject: "receipts", rounds: 0, not_seen: 0, findings, at: new Date().toISOString() };
  await (await import("/static/witness/store.js")).append(document.body.dataset.account, [event]);
}"""


def assert_buttons_stay_in_reach(page):
    for size in PHONES:
        page.set_viewport_size(size)
        assert page.evaluate(OUT_OF_REACH) == []
        page.click("#alarm summary")
        page.locator("#alarm-findings li").last.scroll_into_view_if_needed()
        expect(page.locator("#alarm-findings li").last).to_be_in_viewport()
        assert page.evaluate(OUT_OF_REACH) == []
        page.click("#alarm summary")


@pytest.mark.slow
def test_many_findings_are_folded_and_never_cover_the_buttons(window):
    page = window(locale="nl")
    enter(page, "/dice/")
    page.evaluate(ADD_FINDINGS, 12)
    page.goto("/account/seeds/")
    expect(page.locator("#alarm p:visible")).to_contain_text("Bewaar het logboek")
    expect(page.locator("#alarm-findings li").last).to_have_text(
        "Er staan er nog 7 in het logboek."
    )
    assert_buttons_stay_in_reach(page)
    assert serious(page) == []
    page.click("#alarm-close")
    expect(page.locator("#past-failure button:visible")).to_have_text("Logboek downloaden")


@pytest.mark.slow
def test_the_proof_stays_one_tap_from_history_and_seeds(site, window):
    page = window(locale="nl", reduced_motion="reduce")
    enter(page, "/dice/")
    play_round(page)
    site.sql(
        """UPDATE rounds_round SET outcomes = '["100.00"]'
           WHERE wallet_id = (SELECT MAX(id) FROM accounts_wallet)"""
    )
    rotate(page)
    expect(page.locator("#alarm p:visible")).to_contain_text("Bewaar het bewijs")
    expect(page.locator("#alarm a:visible")).to_have_attribute("href", "/verify/offline.html")
    assert_buttons_stay_in_reach(page)
    page.click("#alarm-acknowledge")
    page.evaluate(LOG_IS_WRITTEN)
    for path in ("/account/history/", "/account/seeds/"):
        page.goto(path)
        with page.expect_download() as download:
            page.click("#past-failure [data-download-proof]")
        assert "fairhand-receipt/1" in download.value.path().read_text()
        expect(page.locator("#alarm")).to_be_hidden()
