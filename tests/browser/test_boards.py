"""The seed-pair games under hasty fingers, second tabs and a poor connection."""

import json
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, open_actions, press, rotate, swapped_by

# Taps again 130 ms after the answer, which is the earliest that a second tap can do harm.
# Its timer is set before the button's own, so it fires first however late both are.
TAP_AGAIN = """async id => {
  const heard = (name, act) => document.addEventListener(name, act, { once: true, capture: true });
  const due = new Promise(done => heard('htmx:afterSwap', () => setTimeout(done, 130)));
  const settled = new Promise(done => heard('htmx:afterSettle', done));
  document.getElementById(id).click();
  await Promise.all([due, settled]);
  document.getElementById(id).click();
  return game.matches('.htmx-request');
}"""
# The window hears of a swap just after the scripts that start the motion, so none can be over yet.
MOVING = """() => new Promise(done => {
  const moving = [];
  const look = () => moving.push(
    ...document.getAnimations().map(each => each.effect.target.matches('.marker *') ? 'marker' : each.effect.target.className),
    ...('counting' in drawn.dataset ? ['count'] : []),
  );
  addEventListener('htmx:afterSwap', look);
  addEventListener('htmx:afterSettle', () => (look(), done(moving)), { once: true });
  start.removeAttribute('aria-disabled');  // its rest against double taps
  start.click();
})"""


def at(window, game, **options):
    page = window(**options)
    enter(page, f"/{game}/")
    return page


def rounds(page):
    records = map(json.loads, page.request.get("/account/export.jsonl").text().splitlines())
    return [record for record in records if record["type"] == "round"]


def result(page):
    return sum(Decimal(each["payout"]) - Decimal(each["stake"]) for each in rounds(page))


def figure(text):
    return Decimal(text.replace("−", "-"))


def meanwhile(page, act):
    """Bet, and do something while the request is in flight."""
    held = []
    page.route(page.url, lambda route: held.append(route), times=1)

    def bet():
        page.click("#start")
        act()
        while not held:
            page.wait_for_timeout(10)
        held[0].continue_()

    swapped_by(page, bet)


@pytest.mark.slow
def test_a_first_throw_is_witnessed_and_a_second_tap_after_a_loss_is_no_bet(window):
    page = at(window, "flip")
    while not page.locator(".felt.lost").count():
        page.wait_for_selector("#move-tails:not([aria-disabled])")
        assert page.evaluate(TAP_AGAIN, "move-tails") is False
    played = rounds(page)
    assert {move for each in played for move in each["moves"]} == {"tails"}
    rotate(page)
    expect(page.locator("#witness-text")).to_have_text(
        f"{len(played)} round{'s' * (len(played) > 1)} checked in this browser"
    )


def test_a_first_throw_needs_no_javascript(window):
    page = at(window, "rps", java_script_enabled=False)
    page.click("#move-scissors")
    expect(page.locator(".yours")).to_contain_text("scissors")


@pytest.mark.slow
def test_a_double_tap_at_hilo_is_one_move_and_an_ended_session_keeps_the_round(window):
    page = at(window, "hilo")
    meanwhile(page, lambda: page.fill("#id_stake", "7"))
    expect(page.locator("#id_stake")).to_have_value("1.00")  # the open round's
    assert page.evaluate(TAP_AGAIN, "skip") is False

    cookies = page.context.cookies()
    page.context.clear_cookies(name=next(c["name"] for c in cookies if "session" in c["name"]))
    press(page, "skip")
    expect(page.locator("#game .notice")).to_contain_text("Your round is safe")
    link = page.get_by_role("link", name="Sign in and carry on")
    expect(link).to_have_attribute("href", "/account/sign-in/?next=/hilo/")
    page.context.add_cookies(cookies)
    page.reload()

    assert page.evaluate(TAP_AGAIN, "move-1") is False
    assert len(rounds(page)[0]["moves"]) == 2
    assert page.locator(".run li").count() == 3


@pytest.mark.slow
def test_what_is_typed_during_a_request_stays(window):
    page = at(window, "dice")
    meanwhile(page, lambda: (page.fill("#id_stake", "3"), page.fill("#chance", "2")))
    page.keyboard.type("5")
    typed = [page.input_value(each) for each in ("#id_stake", "#chance", "#id_target")]
    assert typed == ["3", "25", "25.00"]

    page.goto("/hilo/")
    meanwhile(page, lambda: page.fill("#id_stake", "7"))
    while "start" not in (actions := open_actions(page)):
        press(page, "cashout" if "cashout" in actions else actions[0])
    expect(page.locator("#id_stake")).to_have_value("7")


@pytest.mark.slow
def test_a_bet_is_what_the_linked_fields_show(window):
    page = at(window, "dice")
    for game, field, wrong, near, shown in (
        ("dice", "#multiplier", "0.5", "3.1", "3.1005"),  # 99 / 31.93
        ("dice", "#chance", "99.5", "10", "10.00"),
        ("limbo", "#chance", "abc", "40", "40.080972"),  # 99 / 2.47
    ):
        page.goto(f"/{game}/")
        page.fill(field, wrong)
        page.click("#start")
        expect(page.locator("#linked-error")).to_contain_text("No bet")
        expect(page.locator(field)).to_have_value(wrong)
        page.fill(field, near)
        meanwhile(page, lambda f=field, s=shown: expect(page.locator(f)).to_have_value(s))
    assert [each["params"]["target"] for each in rounds(page)] == ["31.93", "10.00", "2.47"]


@pytest.mark.slow
def test_a_first_bet_from_a_second_tab_is_accepted_and_witnessed(window):
    first = at(window, "dice")
    second = first.context.new_page()
    second.goto("/limbo/")
    press(first, "start")
    press(second, "start")
    rotate(second)
    expect(second.locator("#witness-text")).to_have_text("2 rounds checked in this browser")


@pytest.mark.slow
def test_a_bet_on_a_page_that_is_still_loading_is_witnessed(window):
    page = at(window, "dice")
    held = []
    page.route("**/witness/compare*.js", lambda route: held.append(route), times=1)
    page.goto("/limbo/", wait_until="commit")
    page.click("#start")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.locator("#witness-text")).to_contain_text("1 waiting for rotation")
    assert len(rounds(page)) == 1


@pytest.mark.slow
def test_auto_play_keeps_to_a_loss_limit_and_counts_a_bet_whose_answer_was_lost(window):
    page = at(window, "limbo", expect_errors=True)
    status = page.locator("#auto-status")
    page.fill("#id_target", "1000000")  # all but certain to lose
    page.click("#tab-auto")
    page.fill("#auto-loss", "2.5")
    page.click("#auto-start")
    expect(status).to_contain_text("2 of 10 played, result −2.00. Stopped: one more bet")

    page.fill("#auto-loss", "")
    page.fill("#auto-rounds", "1000")
    page.click("#auto-start")
    page.fill("#auto-loss", "1")
    expect(status).to_contain_text("loss limit")

    before = len(rounds(page))
    page.route("**/limbo/", lambda route: (route.fetch(), route.abort()), times=1)
    page.click("#auto-start")
    expect(status).to_contain_text("1 of 1000 played, result −1.00. Stopped: the house did not")
    assert len(rounds(page)) == before + 1
    assert figure(page.inner_text("[data-sitting=staked]")) == before + 1


@pytest.mark.slow
def test_the_sitting_adds_up_across_games_and_reloads(window):
    page = at(window, "dice")
    page.fill("#id_stake", "2.50")
    press(page, "start")
    page.goto("/limbo/")
    press(page, "start")
    page.reload()
    names = ("rounds", "staked", "paid", "cost", "luck")
    exact = "cell => cell.querySelector('.amount')?.dataset.exact ?? cell.textContent"
    played, staked, paid, cost, luck = (
        figure(page.locator(f"[data-sitting={n}]").evaluate(exact)) for n in names
    )
    assert (played, staked, cost) == (2, Decimal("3.50"), Decimal("0.035"))
    assert paid - staked == luck - cost == result(page)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.slow
def test_results_move_unless_motion_is_unwanted(window, motion):
    page = at(window, "dice", reduced_motion=motion)
    page.fill("#chance", "98")
    moved = set()
    while not page.locator(".felt.won").count():
        moved |= set(page.evaluate(MOVING))
    page.goto("/limbo/")
    moved |= set(page.evaluate(MOVING))
    assert moved == set() if motion == "reduce" else moved >= {"marker", "payout", "count"}

    page.goto("/flip/")
    while not page.locator(".felt.open").count():
        swapped_by(page, lambda: page.click("#move-heads"))
    climb = page.locator(".ladder [aria-current]").evaluate(
        "rung => getComputedStyle(rung, '::before').animationName"
    )
    assert climb == ("none" if motion == "reduce" else "climb")
