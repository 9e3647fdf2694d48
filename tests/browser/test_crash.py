import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter
from tests.support.site import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), FAIRHAND_CRASH_SPEED="5") as running:
        yield running


@pytest.mark.slow
def test_two_windows_play_one_round_and_see_each_other(window):
    pages = [window(), window()]
    for page, stake in zip(pages, ("3", "7"), strict=True):
        enter(page, "/crash/crowd/")
        page.fill("#id_stake", stake)
        page.fill("#id_target", "1.05")
    # Both players click as the same countdown begins.
    upcoming = int(pages[0].inner_text("#round-number")) + 2
    for page in pages:
        page.evaluate(
            """number => document.addEventListener('fairhand:table', ({detail: {event}}) => {
                 if (event.round?.number === number && event.round.stage === 'betting') act.click();
                 if (event.round?.number === number && event.round.stage === 'crashed')
                   setTimeout(() => window.listed = players.innerText);
               })""",
            upcoming,
        )
    for page in pages:
        listed = page.wait_for_function("() => window.listed", timeout=120_000).json_value()
        assert re.search(r"3\.00\s+(×1\.05|lost)", listed)
        assert re.search(r"7\.00\s+(×1\.05|lost)", listed)
        assert listed.count("seed counts") == 2
        expect(page.locator("#status")).to_contain_text(
            re.compile(f"(Won|Lost) .*round {upcoming}")
        )
    pages[0].click("#status a")
    expect(pages[0]).to_have_url(re.compile(f"/crash/crowd/{upcoming}/$"))
    expect(pages[0].locator("#verdict h2")).to_have_text("Verified")


def test_a_cash_out_by_hand_is_answered_and_a_second_click_does_not_bet(window):
    page = window()
    enter(page, "/crash/chain/")
    page.fill("#id_target", "")
    page.click("#act")
    expect(page.locator("#status")).to_contain_text("to cash out by hand")
    page.wait_for_function(
        "() => (act.value === 'cashout' && readout.textContent > '×1.01' && act.click(), act.value === 'start')",
        timeout=120_000,
    )
    assert page.evaluate("act.click(), document.querySelectorAll('#game.htmx-request').length") == 0
    expect(page.locator("#status")).to_contain_text(re.compile("Won|Lost"))
