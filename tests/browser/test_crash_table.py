"""The table as a player meets it. Rounds are staged by moving their stored times, so none is waited for."""

import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.actions import await_countdown, enter, on_next_post, press, sit
from tests.browser.test_every_page import serious
from tests.support.site import PATIENT, Site
from tests.support.staging import end_pause, fly, play_out, stage

# With the page's clock stopped, no lateness of the test's can outlast the button's guard.
CASH_OUT_AND_CLICK_AGAIN = """() => new Promise(done => {
  const stopped = performance.now();
  performance.now = () => stopped;
  document.addEventListener('htmx:afterSettle', () => {
    if (act.value !== 'start') return;
    act.click();
    done(game.matches('.htmx-request'));
  });
  act.click();
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), workers=1, **PATIENT) as running:
        yield running


@pytest.mark.slow
def test_two_windows_play_one_round_and_see_each_other(window, site):
    pages = [window(), window()]
    for page in pages:
        enter(page, "/crash/crowd/")
    number = await_countdown(pages[0], site, "crowd")
    for page, stake in zip(pages, ("3", "7"), strict=True):
        expect(page.locator("#round-number")).to_have_text(str(number))
        page.fill("#id_stake", stake)
        page.fill("#id_target", "1.05")
        press(page, "start")
    play_out(site, "crowd")
    for page in pages:
        listed = page.locator("#players")
        for stake in ("3", "7"):
            row = re.compile(rf"{stake}\.00\s+(×1\.05|lost)")
            expect(listed).to_contain_text(row, use_inner_text=True)
        expect(listed.get_by_text("seed counts")).to_have_count(2)
        expect(page.locator("#status")).to_contain_text(re.compile(f"(Won|Lost) .*round {number}"))
    pages[0].click("#status a")
    expect(pages[0]).to_have_url(re.compile(f"/crash/crowd/{number}/$"))
    expect(pages[0].locator("#verdict h2")).to_have_text("Verified")


@pytest.mark.slow
def test_a_cash_out_by_hand_is_answered_and_a_second_click_does_not_bet(window, site):
    page = sit(window(), site)
    page.fill("#id_target", "")
    press(page, "start")
    expect(page.locator("#status")).to_contain_text("to cash out by hand")
    fly(site, seconds=2, point=10**8)
    expect(page.locator("#act")).to_contain_text(re.compile(r"Cash out \d"))
    assert page.evaluate(CASH_OUT_AND_CLICK_AGAIN) is False
    expect(page.locator("#status")).to_contain_text("Won")


@pytest.mark.slow
def test_the_board_rescales_and_marks_the_target_and_the_cash_out(window, site):
    page = sit(window(), site)
    expect(page.locator("#target-label")).to_have_text("Target ×2.00")
    expect(page.locator("#levels text").last).to_have_text("×2.2")
    press(page, "start")
    fly(site, seconds=40, point=10**8)  # e^2.4 is 11
    expect(page.locator("#exit-labels")).to_have_text("You ×2.00")
    expect(page.locator("#levels")).to_contain_text("×10")
    plot, curve, line, mark = (
        page.locator(each).bounding_box()
        for each in ("#plot", "#curve", "#target-line", "#exits circle")
    )
    assert curve["width"] > 0.75 * plot["width"]
    assert curve["height"] > 0.7 * plot["height"]
    assert mark["y"] < line["y"] < mark["y"] + mark["height"]
    expect(page.locator("#sitting dd")).to_have_text(["1.00", "2.00", "0.01", "+1.01"])
    assert page.locator("#status").bounding_box()["y"] < 640
    assert serious(page) == []


@pytest.mark.slow
def test_an_empty_target_stays_empty_so_a_larger_stake_is_accepted(window, site):
    page = sit(window(), site)
    page.fill("#id_target", "")
    for stake, leave in (("7.77", "withdraw"), ("20.00", "cashout")):
        page.fill("#id_stake", stake)
        press(page, "start")
        expect(page.locator("#status")).to_contain_text(f"{stake} on round")
        if leave == "cashout":
            fly(site, seconds=2, point=10**8)
        press(page, leave)
        expect(page.locator("#id_target")).to_have_value("")


@pytest.mark.slow
def test_a_bet_whose_answer_was_lost_can_be_cashed_out_in_any_tab_and_is_counted(window, site):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page = sit(window(expect_errors=True), site)
    other = page.context.new_page()
    other.goto("/crash/chain/")
    page.fill("#id_target", "50")
    on_next_post(page, "**/crash/chain/", lambda route: route.abort())
    page.click("#act")
    expect(page.locator("#trouble")).to_contain_text("did not get that")
    page.click("#tab-auto")
    on_next_post(page, "**/crash/chain/", lose_the_answer)
    page.click("#auto-start")
    expect(other.locator("#id_target")).to_have_value("50.00")
    fly(site, seconds=2, point=10**8)
    for each in (page, other):
        expect(each.locator("#act")).to_contain_text(re.compile(r"Cash out \d"))
    press(other, "cashout")
    profit = Decimal(re.search(r"paid (\d+\.\d+)", other.inner_text("#status"))[1]) - 1
    expect(page.locator("#auto-status")).to_have_text(
        f"1 of 10 played, result +{profit}. Stopped: the house did not answer."
    )


@pytest.mark.slow
def test_a_bettor_sees_their_seed_and_whether_it_counts(window, site):
    page = sit(window(), site, "crowd")
    earlier = [site.guest("/crash/crowd/") for _ in range(3)]
    for visitor in earlier:
        visitor.press("start")
    seed = page.input_value("#id_seed")
    press(page, "start")
    expect(page.locator("#seed-verdict")).to_contain_text("does not count")
    page.click(".own-seed summary")
    expect(page.locator("#bet-seed code")).to_have_text(seed)
    expect(page.locator("#id_seed")).to_be_hidden()
    earlier[0].press("withdraw")
    expect(page.locator("#seed-verdict")).to_have_text("counts")


@pytest.mark.slow
def test_auto_play_keeps_within_a_loss_limit_typed_in_mid_run(window, site):
    page = window()
    # A staged crash point is a cheat, and the witness's alarm would stop the run first.
    page.route(
        "**/witness/witness*.js", lambda route: route.fulfill(content_type="text/javascript")
    )
    sit(page, site)
    page.click("#tab-auto")
    page.click("#auto-start")
    for played in (1, 2):
        expect(page.locator("#act")).to_have_text("Withdraw")
        if played == 2:
            page.fill("#auto-loss", "2.50")
            end_pause(site)
        fly(site, seconds=1, point=105, crashed=True)
        expect(page.locator("#auto-status")).to_contain_text(f"{played} of 10 played")
    expect(page.locator("#auto-status")).to_contain_text(re.compile(r"−2\.00.*loss limit"))
    expect(page.locator("#balance")).to_have_text("998.00")


@pytest.mark.slow
def test_a_closed_table_says_so_and_recovers_by_itself(window, site):
    page = sit(window(), site)
    stage(
        site,
        "UPDATE crash_chain SET salt_source = 'bitcoin:1', retired_at = published_at",
        """DELETE FROM crash_crashround WHERE stage = 'next' AND "table" = 'chain'""",
    )
    fly(site, seconds=1, point=105, crashed=True)
    expect(page.locator("#stage")).to_contain_text("This table is closed")
    expect(page.locator("#act")).to_have_text("Table closed")
    expect(page.locator("#act")).to_be_disabled()
    page.evaluate("act.disabled = false, act.click()")  # a bet that left just as it closed
    expect(page.locator("#game .notice")).to_contain_text("closed")
    stage(site, "UPDATE crash_chain SET retired_at = NULL")
    end_pause(site)
    expect(page.locator("#act")).to_be_enabled()
    expect(page.locator("#game .notice")).to_have_count(0)
