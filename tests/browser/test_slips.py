"""What a new player's slips cost: nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, open_actions, press, sit, swapped_by
from tests.support.marks import slow_but

COUNT_BETS = """() => {
  window.posts = 0;
  document.addEventListener('htmx:beforeSend', ({ detail }) => (posts += detail.requestConfig.verb === 'post'));
}"""
# htmx settles on a timer, which a stopped clock would hold back.
TAP = """id => new Promise(done => {
  document.addEventListener('htmx:afterSwap', () => done(), { once: true });
  document.getElementById(id).click();
})"""


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.evaluate(COUNT_BETS)


@pytest.mark.parametrize("game", slow_but("dice", ["dice", "limbo"]))
def test_a_double_tap_is_one_bet_and_a_quick_next_one_is_taken(window, game):
    page = window()
    enter(page, f"/{game}/")
    stop_the_clock(page)
    page.evaluate(TAP, "start")
    page.clock.run_for(120)
    page.evaluate("start.click()")
    page.press("#id_stake", "Enter")
    assert page.evaluate("posts") == 1
    page.clock.run_for(200)
    page.evaluate(TAP, "start")
    expect(page.locator(".strip a")).to_have_count(2)


def test_a_double_tap_at_crash_does_not_withdraw_its_bet(window, site):
    page = sit(window(), site)
    stop_the_clock(page)
    page.evaluate(TAP, "act")
    page.clock.run_for(120)
    page.evaluate("act.click()")
    assert page.evaluate("posts") == 1
    expect(page.locator("#ticket")).to_have_attribute("data-status", "open")


@pytest.mark.parametrize(
    ("path", "scripts", "target", "price"),
    [
        ("/dice/", False, "25,00", "×3,96"),  # 0.99 / 0.25
        ("/crash/chain/", True, "9,90", " 10%"),  # 0.99 / 9.9
        pytest.param("/crash/chain/", False, "9,90", " 10%", marks=pytest.mark.slow),
        pytest.param("/limbo/", True, "4,50", "×4,50", marks=pytest.mark.slow),
        pytest.param("/dice/", True, "250", "", marks=pytest.mark.slow),
    ],
)
def test_what_a_visitor_typed_stays_when_they_become_a_guest(window, path, scripts, target, price):
    page = window(java_script_enabled=scripts, locale="nl")
    page.goto(path)
    page.fill("#id_stake", "12,50")
    page.fill("#id_target", target)
    with page.expect_navigation():
        page.click("#guest")
    expect(page.locator("#balance")).to_have_text("1.000,00")
    expect(page.locator("#id_stake")).to_have_value("12,50")
    expect(page.locator("#id_target")).to_have_value(target)
    expect(page.locator("#start, #target-chance")).to_contain_text(price)


@pytest.mark.parametrize(("game", "scripts"), [("rps", True), ("flip", False)])
def test_enter_in_the_stake_field_stakes_nothing_until_a_choice(window, game, scripts):
    page, posts = window(java_script_enabled=scripts), []
    enter(page, f"/{game}/")
    page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url))
    page.fill("#id_stake", "5")
    page.press("#id_stake", "Enter")
    last = page.locator("button[data-throw]").last
    choice = last.get_attribute("data-throw")
    last.click()
    expect(page.locator("#drawn [data-outcome]")).to_be_visible()
    assert [url.partition("?")[2] for url in posts] == [f"throw={choice}"]


@pytest.mark.slow
@pytest.mark.parametrize("path", slow_but("/hilo/", ["/hilo/", "/dice/", "/crash/chain/"]))
def test_a_move_after_the_account_was_deleted_elsewhere_says_so(window, path):
    page = window()
    enter(page, path)
    if path == "/hilo/":
        press(page, "start")
    other = page.context.new_page()
    other.goto("/account/delete/")
    other.check("main input[type=checkbox]")
    other.click("main form button:not([type=button])")
    expect(other.locator("[data-deleted]")).to_be_visible()
    press(page, open_actions(page)[0])
    expect(page.locator("#game .notice")).to_have_text("This account no longer exists.")
    expect(page.get_by_role("link", name="Sign in and carry on")).to_have_count(0)
    expect(page.locator("#guest")).to_be_visible()


@pytest.mark.slow
def test_an_error_goes_when_its_own_field_is_corrected(window):
    page = window()
    enter(page, "/dice/")
    error, invalid = page.locator("#game .field .error"), page.locator("#game [aria-invalid=true]")
    for field, wrong, other, mend in (
        ("#id_stake", "lots", "#id_target", lambda: page.fill("#id_stake", "2")),
        ("#id_target", "250", "#id_stake", lambda: page.fill("#slider", "40")),
    ):
        page.fill(field, wrong)
        swapped_by(page, lambda: page.click("#start"))
        page.fill(other, "30")
        expect(error).to_be_visible()
        mend()
        expect(error).to_be_hidden()
        expect(invalid).to_have_count(0)

    page.goto("/account/sign-up/")
    page.fill("#id_username", "no spaces")
    page.fill("#id_password", "a long and good password")
    with page.expect_navigation():  # the error is drawn before the script that hides it has run
        page.press("#id_password", "Enter")
    expect(page.locator("#id_username_error")).to_be_visible()
    page.fill("#id_username", "spaceless")
    expect(page.locator("#id_username_error")).to_be_hidden()


@pytest.mark.slow
def test_an_ended_session_at_crash_says_that_the_bet_stands(window, site):
    page = sit(window(), site)
    press(page, "start")
    page.context.clear_cookies(name=re.compile("session"))
    press(page, "withdraw")
    expect(page.locator("#game .notice")).to_contain_text("Your bet stands")
