"""The table as a player meets it. Rounds are staged by moving their stored times, so none is waited for."""

import re
import time
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, press
from tests.browser.test_every_page import serious
from tests.support.site import Site, wait_until

WAKE = "UPDATE crash_table SET due_at = 0, version = version + 1"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), workers=1) as running:
        yield running


def sit(page, site, slug="chain"):
    """At a new round whose countdown lasts until `fly`."""
    enter(page, f"/crash/{slug}/")
    site.sql(
        "UPDATE crash_crashround SET flies_at = 0 WHERE stage = 'betting'",
        "UPDATE crash_crashround SET crashes_at = 0 WHERE stage IN ('flying', 'crashed')",
        WAKE,
    )
    hold(page, site, slug)
    return page


def hold(page, site, slug="chain"):
    betting = f"""WHERE stage = 'betting' AND flies_at > 0 AND "table" = '{slug}'"""
    ((number,),) = wait_until(lambda: site.sql(f"SELECT number FROM crash_crashround {betting}"))
    site.sql(f"UPDATE crash_crashround SET flies_at = flies_at + 600000 {betting}", WAKE)
    expect(page.locator("#round-number")).to_have_text(str(number))


def fly(site, *, seconds, point, crashed=False):
    """The chain table's round, as if it had taken off that long ago."""
    now = int(time.time() * 1000)
    site.sql(
        f"UPDATE crash_crashround SET stage = 'flying', point = {point},"
        f" flies_at = {now - seconds * 1000}, crashes_at = {now if crashed else now + 600_000}"
        """ WHERE stage = 'betting' AND "table" = 'chain'""",
        WAKE,
    )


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


def test_a_bet_whose_answer_was_lost_can_be_cashed_out_in_any_tab_and_is_counted(window, site):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page = sit(window(expect_errors=True), site)
    other = page.context.new_page()
    other.goto("/crash/chain/")
    page.fill("#id_target", "50")
    page.route("**/crash/chain/", lambda route: route.abort(), times=1)
    page.click("#act")
    expect(page.locator("#trouble")).to_contain_text("did not get that")
    page.click("#autoplay summary")
    page.route("**/crash/chain/", lose_the_answer, times=1)
    page.click("#auto-start")
    expect(other.locator("#id_target")).to_have_value("50.00")
    fly(site, seconds=2, point=10**8)
    for each in (page, other):
        expect(each.locator("#act")).to_contain_text("Cash out 1.")
    press(other, "cashout")
    profit = Decimal(re.search(r"paid (\d+\.\d+)", other.inner_text("#status"))[1]) - 1
    expect(page.locator("#auto-status")).to_have_text(
        f"1 of 10 played, result +{profit}. Stopped: the house did not answer."
    )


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
    page = sit(window(), site)
    page.click("#autoplay summary")
    page.click("#auto-start")
    for played in (1, 2):
        expect(page.locator("#act")).to_have_text("Withdraw")
        if played == 2:
            page.fill("#auto-loss", "2.50")
            site.sql("UPDATE crash_crashround SET crashes_at = 0 WHERE stage = 'crashed'", WAKE)
            hold(page, site)
        fly(site, seconds=1, point=105, crashed=True)
        expect(page.locator("#auto-status")).to_contain_text(f"{played} of 10 played")
    expect(page.locator("#auto-status")).to_contain_text(re.compile(r"−2\.00.*loss limit"))
    expect(page.locator("#balance")).to_have_text("998.00")


@pytest.mark.slow
def test_a_closed_table_says_so_and_recovers_by_itself(window, site):
    page = sit(window(), site)
    site.sql(
        "UPDATE crash_chain SET salt_source = 'bitcoin:1', retired_at = published_at",
        """DELETE FROM crash_crashround WHERE stage = 'next' AND "table" = 'chain'""",
    )
    fly(site, seconds=1, point=105, crashed=True)
    expect(page.locator("#stage")).to_contain_text("This table is closed")
    expect(page.locator("#act")).to_have_text("Table closed")
    expect(page.locator("#act")).to_be_disabled()
    page.evaluate("act.disabled = false, act.click()")  # a bet that left just as it closed
    expect(page.locator("#game .notice")).to_contain_text("closed")
    site.sql(
        "UPDATE crash_chain SET retired_at = NULL",
        "UPDATE crash_crashround SET crashes_at = 0 WHERE stage = 'crashed'",
        WAKE,
    )
    expect(page.locator("#act")).to_be_enabled()
    expect(page.locator("#game .notice")).to_have_count(0)
