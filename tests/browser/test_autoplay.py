"""Auto-play's systems, its figures, and the reasons for which it stops."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, on_next_post, press, sit
from tests.browser.test_boards import rounds
from tests.browser.test_every_page import serious
from tests.browser.test_layout import hold_requests
from tests.support.site import PATIENT, Site
from tests.support.staging import end_pause, fly, stage

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), workers=1, **PATIENT) as running:
        yield running


def plan(page, system="flat", **typed):
    page.click("#tab-auto")
    page.select_option("#auto-system", system)
    for name, text in typed.items():
        page.fill(f"#auto-{name.replace('_', '-')}", text)
    return page.locator("#auto-status")


def losing(window, stake="0.10", **options):
    """At limbo, on a bet that is all but certain to lose, and of which the house takes 1.00 at most."""
    page = window(**options)
    enter(page, "/limbo/")
    page.fill("#id_target", "1000000")
    page.fill("#id_stake", stake)
    return page


def stakes(page):
    return [each["stake"] for each in rounds(page)]


def at_crash(window, site, **options):
    page = window(**options)
    # A staged crash point is a cheat, and the witness's alarm would stop the run first.
    page.route(
        "**/witness/witness*.js", lambda route: route.fulfill(content_type="text/javascript")
    )
    return sit(page, site)


def test_the_figures_follow_the_fields_and_typing_asks_once(window):
    page = window()
    enter(page, "/dice/")
    plan(page, "martingale", loss="7", profit="1")
    broke = page.locator("[data-ending=broke]")
    expect(broke).to_contain_text("12.88%")  # 0.505³
    asked = []
    page.on("request", lambda request: "auto-play" in request.url and asked.append(request.url))
    page.evaluate("""() => ['1', '2', '3', '2'].forEach(text => {
      id_stake.value = text;
      id_stake.dispatchEvent(new Event('input', { bubbles: true }));
    })""")
    expect(broke).to_contain_text("25.5%")
    assert len(asked) == 1
    assert serious(page) == []
    page.click("#auto-cost a")
    expect(page.locator("#id_bankroll")).to_have_value("7")


@pytest.mark.parametrize(
    ("system", "typed", "due"),
    [
        ("martingale", {"loss": "1.49"}, ["0.10", "0.20", "0.40"]),
        ("custom", {"loss": "0.47", "on_loss": "50"}, ["0.10", "0.15", "0.22"]),
    ],
)
def test_a_stake_that_would_pass_the_limit_is_not_placed(window, system, typed, due):
    page = losing(window)
    status = plan(page, system, **typed)
    page.click("#auto-start")
    expect(status).to_contain_text("one more bet could pass your loss limit")
    assert stakes(page) == due
    expect(page.locator("#id_stake")).to_have_value("0.10")


def test_the_max_profit_ends_the_run_where_the_figures_said(window):
    page = losing(window)
    status = plan(page, "martingale", rounds="4")
    expect(page.locator("[data-ending=broke]")).to_contain_text("−1.50")
    page.fill("#auto-rounds", "10")
    page.click("#auto-start")
    expect(status).to_contain_text("−1.50. Stopped: a bet of 1.60 was refused. That win would pass")
    expect(page.locator("#id_stake")).to_have_value("0.10")


def test_a_bet_in_another_tab_is_not_counted(window):
    page = losing(window, "1")
    other = page.context.new_page()
    other.goto("/limbo/")
    other.fill("#id_stake", "100")
    press(other, "start")
    status = plan(page, loss="2")
    page.click("#auto-start")
    expect(status).to_contain_text("2 of 10 played, result −2.00. Stopped: one more bet")
    assert stakes(page) == ["100.00", "1.00", "1.00"]


def test_a_low_balance_is_named(window):
    page = window()
    enter(page, "/dice/")
    page.fill("#id_stake", "1001")
    status = plan(page)
    page.click("#auto-start")
    expect(status).to_contain_text("more than your balance of 1,000.00 chips")


@pytest.mark.parametrize("path", ["/dice/", "/crash/chain/"])
def test_an_expired_page_is_named(window, path):
    page = window(expect_errors=True)
    enter(page, path)
    status = plan(page)
    page.context.clear_cookies(name="csrftoken")
    page.click("#auto-start")
    expect(status).to_contain_text("0 of 10 played, result 0.00. Stopped: That page has expired.")


@pytest.mark.parametrize("path", ["/dice/", "/crash/chain/"])
def test_a_503_is_named_and_the_look_that_follows_has_no_token_in_its_address(window, path):
    page = window(expect_errors=True)
    enter(page, path)
    status = plan(page)
    outage = {"status": 503, "content_type": "text/plain", "body": "The disk is full."}
    on_next_post(page, f"**{path}", lambda route: route.fulfill(**outage))
    with page.expect_request(lambda r: r.method == "GET" and "hx-trigger" in r.headers) as look:
        page.click("#auto-start")
    assert look.value.url.endswith(path)
    expect(status).to_have_text("0 of 10 played, result 0.00. Stopped: The disk is full.")


def test_a_slow_look_after_a_lost_answer_gives_way_to_a_bet_by_hand(window):
    page = losing(window, "1", expect_errors=True)
    plan(page)
    looks = hold_requests(page, "**/limbo/")
    on_next_post(page, "**/limbo/", lambda route: route.abort())
    page.click("#auto-start")
    expect(page.locator("html")).to_have_attribute("data-held", "true")
    on_next_post(page, "**/limbo/", lambda route: route.continue_())
    page.click("#tab-manual")
    # Its answer would bring back the balance, or the form, from before that bet.
    with page.expect_event("requestfailed", lambda request: request == looks[0].request):
        press(page, "start")
    expect(page.locator(".strip li")).to_have_count(1)


def test_at_crash_an_ended_session_is_not_blamed_on_another_tab(window, site):
    page = at_crash(window, site)
    status = plan(page)
    page.click("#auto-start")
    expect(page.locator("#act")).to_have_text("Withdraw")
    page.context.clear_cookies(name=re.compile("session"))
    fly(site, seconds=1, point=105, crashed=True)
    expect(status).to_contain_text("Stopped: You are signed out. The last bet may be missing")


def test_at_crash_a_bet_left_open_by_stop_counts_after_start(window, site):
    page = at_crash(window, site)
    status = plan(page, loss="1")
    page.click("#auto-start")
    expect(page.locator("#act")).to_have_text("Withdraw")
    page.click("#auto-stop")
    page.click("#auto-start")
    fly(site, seconds=1, point=105, crashed=True)
    expect(status).to_contain_text("1 of 10 played, result −1.00. Stopped: one more bet")
    expect(page.locator("#balance")).to_have_text("999.00")


def test_at_crash_a_martingale_doubles_and_then_gives_the_stake_back_to_its_field(window, site):
    page = at_crash(window, site)
    status = plan(page, "martingale", loss="6")
    page.click("#auto-start")
    expect(page.locator("#status")).to_contain_text("1.00 on round")
    fly(site, seconds=1, point=105, crashed=True)
    expect(page.locator("#status")).to_contain_text("2.00 on round")
    end_pause(site)
    fly(site, seconds=1, point=105, crashed=True)
    expect(status).to_contain_text("2 of 10 played, result −3.00. Stopped: one more bet")
    expect(page.locator("#id_stake")).to_have_value("1.00")


def test_a_closed_table_is_named(window, site):
    page = at_crash(window, site)
    status = plan(page)
    page.click("#auto-start")
    expect(page.locator("#act")).to_have_text("Withdraw")
    stage(
        site,
        "UPDATE crash_chain SET salt_source = 'bitcoin:1', retired_at = published_at",
        """DELETE FROM crash_crashround WHERE stage = 'next' AND "table" = 'chain'""",
    )
    try:
        fly(site, seconds=1, point=105, crashed=True)
        expect(status).to_contain_text("result −1.00. Stopped: This table is closed")
    finally:
        stage(site, "UPDATE crash_chain SET retired_at = NULL")
