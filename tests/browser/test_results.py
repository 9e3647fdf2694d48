"""Amounts and results, as a player reads them."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, press, sit, swapped_by
from tests.support.site import PATIENT, Site
from tests.support.staging import fly, stage

pytestmark = pytest.mark.slow

NARROW = {"width": 320, "height": 568}
BUBBLE = "amount => getComputedStyle(amount, '::after').content"
# No test can wait for twenty wins in a row, so the ladder is drawn as it would then be.
HIGH_UP = """() => {
  const view = document.querySelector('.ladder-view').cloneNode(true);
  const rung = view.querySelector('li');
  rung.querySelector('b').textContent = '×1,000,001.00';
  rung.parentNode.replaceChildren(...Array.from({ length: 5 }, () => rung.cloneNode(true)));
  view.querySelector('li:last-child').ariaCurrent = 'step';
  document.querySelector('.ladder-view').replaceWith(view);
}"""
REACHED = "Max profit of 1.00 reached."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, workers=1, FAIRHAND_MAX_PROFIT="1", **PATIENT) as running:
        yield running


def bet_until_won(page):
    while not page.locator(".felt.won").count():
        press(page, "start")


def test_a_cut_amount_shows_its_exact_figure_to_a_tap_and_to_the_keyboard(window):
    page = window(has_touch=True)
    enter(page, "/limbo/")
    page.fill("#id_stake", "0.10")
    page.fill("#id_target", "1.09")
    bet_until_won(page)
    expect(page.locator("#status")).to_contain_text("×1.09 paid 0.10.")
    losses = page.locator(".strip .lost").count()
    expect(page.locator("#balance")).to_have_text(f"{1000 - losses / 10:,.2f}")
    expect(page.locator("[data-sitting=cost]")).to_have_text(f"0.00{losses + 1}")

    paid = page.locator("#status .amount")
    assert paid.evaluate(BUBBLE) == "none"
    paid.tap()
    assert paid.evaluate(BUBBLE) == '"0.109"'
    page.focus("#sitting-reset")
    page.keyboard.press("Tab")
    assert page.locator("[data-sitting=paid] .amount").evaluate(BUBBLE) == '"0.109"'
    page.click(".purse")
    expect(page.locator(".big")).to_contain_text(f"{1000.009 - losses / 10:,.3f}")


@pytest.mark.parametrize("scripts", [False, True])
def test_a_long_run_of_cards_keeps_the_newest_in_view_and_scrolls_to_the_oldest(window, scripts):
    page = window(viewport=NARROW, java_script_enabled=scripts)
    enter(page, "/hilo/")
    cards = page.locator(".run li")
    for count, action in enumerate(["start", *["skip"] * 9], start=1):
        if scripts:
            press(page, action)
        else:
            page.click(f"button[value={action}]")
        expect(cards).to_have_count(count)
    page.locator(".run").scroll_into_view_if_needed()
    expect(cards.first).to_be_in_viewport(ratio=0.95)
    expect(cards.last).not_to_be_in_viewport()
    page.hover(".run")
    page.mouse.wheel(-1000, 0)
    expect(cards.last).to_be_in_viewport(ratio=0.95)


def test_a_ladder_too_wide_for_the_screen_keeps_its_rung_in_view_and_scrolls(window):
    page = window(viewport=NARROW)
    enter(page, "/rps/")
    page.evaluate(HIGH_UP)
    rungs = page.locator(".ladder li")
    expect(rungs.last).to_be_in_viewport(ratio=0.95)
    expect(rungs.first).not_to_be_in_viewport()
    page.hover(".ladder-view")
    page.mouse.wheel(-1000, 0)
    expect(rungs.first).to_be_in_viewport(ratio=0.95)


def test_past_results_keep_the_newest_in_view_and_scroll_to_the_oldest(window):
    page = window(viewport=NARROW)
    enter(page, "/dice/")
    for _ in range(8):
        press(page, "start")
    past = page.locator(".strip a")
    page.locator(".strip").scroll_into_view_if_needed()
    expect(past.first).to_be_in_viewport(ratio=0.95)
    expect(past.first).to_contain_text(page.inner_text("#drawn"))
    page.hover(".strip")
    page.mouse.wheel(1000, 0)
    expect(past.last).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize(
    ("game", "move"),
    [
        ("flip", "#move-heads"),
        ("rps", "#move-rock"),
        ("hilo", "#start:enabled, #move-1:enabled"),
    ],
)
def test_a_run_that_reaches_the_max_profit_says_so_with_the_multiplier_paid(window, game, move):
    page = window()
    enter(page, f"/{game}/")
    page.fill("#id_stake", "5")
    while not page.locator(".felt.won").count():
        swapped_by(page, lambda: page.click(move))
    expect(page.locator("#status")).to_contain_text("×1.20 paid 6.00.")
    expect(page.locator("#max-profit")).to_have_text(REACHED)
    expect(page.locator(".strip a").first).to_contain_text("×1.20")
    page.locator(".strip a").first.click()
    expect(page.locator("main")).to_contain_text("(paid as ×1.20: the max profit)")
    page.goto("/account/history/")
    expect(page.locator(".history tbody tr").first).to_contain_text("×1.20 max profit")


@pytest.mark.parametrize("game", ["dice", "limbo"])
def test_a_quote_says_when_its_win_would_pass_the_max_profit(window, game):
    page = window()
    enter(page, f"/{game}/")
    page.fill("#id_stake", "1.01")
    expect(page.locator("#quote")).to_have_text("· over the max profit of 1.00")
    page.fill("#id_stake", "1")
    expect(page.locator("#quote")).to_have_text("· 49.5% for ×2.00")
    bet_until_won(page)
    expect(page.locator("#max-profit")).to_have_text(REACHED)


def test_the_price_of_a_first_throw_follows_the_stake_into_the_max_profit(window):
    page = window()
    enter(page, "/flip/")
    heads = page.locator("#move-heads")
    page.fill("#id_stake", "5")
    expect(heads).to_contain_text("×1.20 50% to win, capped at 6.00")
    page.fill("#id_stake", "0.50")
    expect(heads).to_contain_text("×1.96 50% to win Bet")


def test_a_crash_bet_stopped_by_the_max_profit_says_so_and_stays_a_win_after_the_crash(
    window, site
):
    page = sit(window(), site)
    page.fill("#id_stake", "3")
    for target in ("5", ""):
        page.fill("#id_target", target)
        expect(page.locator("#target-chance")).to_have_text(
            "The max profit stops this stake at ×1.33."
        )
    press(page, "start")
    fly(site, seconds=10, point=500)
    expect(page.locator("#status")).to_contain_text("×1.33 paid 3.99.")
    expect(page.locator("#max-profit")).to_have_text(REACHED)
    stage(site, "UPDATE crash_crashround SET crashes_at = flies_at + 9000 WHERE stage = 'flying'")
    expect(page.locator("#stage")).to_have_text("Crashed")
    expect(page.locator("#own-result")).to_have_text("✓ You cashed out 3.99")


def test_the_crash_board_says_what_was_lost(window, site):
    page = sit(window(), site)
    press(page, "start")
    expect(page.locator("#own-result")).to_be_hidden()
    fly(site, seconds=2, point=110, crashed=True)
    expect(page.locator("#own-result")).to_have_text("✕ You lost 1.00")
    expect(page.locator("#max-profit")).to_have_count(0)
