"""Where things lie: the bet panel's tabs, a run of auto-play on a phone, and the header."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, open_run, press, sit

pytestmark = pytest.mark.slow

PHONES = [(320, 568), (390, 844), (568, 320), (844, 390)]
DESK = (1280, 800)


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.evaluate("scrollTo(0, 0)")


def places(page, *selectors):
    """At every size of screen."""
    found = []
    for size in [*PHONES, DESK]:
        resize(page, size)
        found += [page.locator(each).bounding_box() for each in selectors]
    return found


def hold_requests(page, address):
    held = []

    def hold(route):
        held.append(route)
        page.evaluate("document.documentElement.dataset.held = true")

    page.route(address, hold)
    return held


def test_the_tabs_follow_the_keyboard_and_the_auto_tab_places_no_bet_by_hand(window):
    page = window()
    enter(page, "/dice/")
    page.press("#tab-manual", "ArrowRight")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Auto")
    expect(page.locator("#tab-auto")).to_be_focused()
    expect(page.get_by_role("tabpanel", name="Auto")).to_contain_text("Stop at loss")
    expect(page.locator("#start")).to_be_hidden()
    page.evaluate("addEventListener('submit', () => (window.submitted = true), true)")
    page.press("#id_stake", "Enter")
    assert not page.evaluate("window.submitted")
    page.press("#tab-auto", "Home")
    expect(page.locator("#auto-start")).to_be_hidden()
    press(page, "start")
    assert page.evaluate("window.submitted")


def test_without_javascript_there_are_no_tabs_and_a_bet_is_placed(window):
    page = window(java_script_enabled=False)
    enter(page, "/limbo/")
    expect(page.locator("#modes")).to_be_hidden()
    expect(page.locator("#auto-start")).to_be_hidden()
    page.click("#start")
    expect(page.locator(".strip li")).to_have_count(1)


def test_a_second_press_does_not_undo_the_first_and_a_run_keeps_its_tab_open(window, site):
    page = sit(window(), site)
    page.click("#tab-auto")
    start, stop = page.locator("#auto-start"), page.locator("#auto-stop")
    start.dblclick()
    expect(page.locator("#act")).to_have_text("Withdraw")
    expect(stop).to_be_enabled()
    expect(page.locator("#tab-manual")).to_be_disabled()
    page.press("#tab-auto", "ArrowLeft")
    stop.dblclick()
    expect(page.locator("#auto-status")).to_contain_text("Stopped.")
    expect(start).to_be_enabled()
    page.click("#tab-manual")
    press(page, "withdraw")


def test_enter_pressed_twice_on_start_does_not_stop(window):
    page = window()
    page.clock.install(time=0)
    enter(page, "/limbo/")
    page.click("#tab-auto")
    page.clock.pause_at(3600)
    page.press("#auto-start", "Enter")
    expect(page.locator("#auto-stop")).to_be_enabled()
    page.keyboard.press("Enter")
    expect(page.locator("#auto-stop")).to_be_enabled()
    page.clock.run_for(500)
    page.keyboard.press("Enter")
    expect(page.locator("#auto-status")).to_contain_text("Stopped.")


@pytest.mark.parametrize(
    ("game", "language"), [("dice", "nl"), ("limbo", "en"), ("crowd", "nl"), ("chain", "en")]
)
def test_start_stays_put_and_a_phone_shows_the_board_the_total_and_stop(
    window, site, game, language
):
    page = window(locale=language, reduced_motion="reduce")
    if game in ("dice", "limbo"):
        enter(page, f"/{game}/")
    else:
        sit(page, site, game)
    forecasts = hold_requests(page, "**/auto-play/*")
    page.click("#tab-auto")
    expect(page.locator("html")).to_have_attribute("data-held", "true")
    before = places(page, "#auto-start", "#auto-stop")
    forecasts[0].continue_()
    expect(page.locator("#auto-cost table")).to_be_visible()
    assert places(page, "#auto-start", "#auto-stop") == before

    resize(page, PHONES[0])
    page.fill("#auto-rounds", "1000")
    page.press("#auto-rounds", "Enter")  # from below the fold
    expect(page.locator("#auto-stop")).to_be_focused()
    expect(page.locator(".felt")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#status")).to_contain_text("1")  # a result, or the stake in play
    for size in PHONES:
        resize(page, size)
        for part in (".felt", "#auto-status", "#auto-stop"):
            expect(page.locator(part), f"{part} at {size}").to_be_in_viewport(ratio=0.99)
    assert places(page, "#auto-start", "#auto-stop") == before


@pytest.mark.parametrize("language", ["en", "nl"])
def test_the_smallest_phone_shows_the_board_the_choices_and_cash_out(window, language):
    page = window(locale=language, reduced_motion="reduce")
    enter(page, "/hilo/")
    resize(page, PHONES[0])
    for game in ("hilo", "rps", "flip"):
        page.goto(f"/{game}/")
        press(page, "start") if game == "hilo" else open_run(page)
        page.evaluate("""() => {
          cashout.append(' 1,000.00');
          document.getElementById('status').append(document.createElement('br'), 'A second line');
          scrollTo(0, 0);
        }""")
        for part in (".felt", "#cashout"):
            expect(page.locator(part), f"{part} at {game}").to_be_in_viewport(ratio=0.99)


def test_a_column_of_percentages_lines_up_on_its_units(window):
    page = window(viewport={"width": 1280, "height": 800})
    page.goto("/odds/dice/")
    edges = page.locator(".figures td:last-child")
    expect(edges).to_contain_text(["1%", "1.0032%"])
    lefts = edges.evaluate_all("""cells => cells.map(cell => {
      const text = new Range();
      text.selectNodeContents(cell);
      return text.getBoundingClientRect().left;
    })""")
    assert max(lefts) - min(lefts) < 3


@pytest.mark.parametrize("language", ["en", "nl"])
def test_neither_a_fortune_nor_a_round_in_play_moves_the_board(window, language):
    page = window(locale=language)
    enter(page, "/dice/")
    before = places(page, ".masthead", ".felt")
    page.goto("/hilo/")
    press(page, "start")
    page.goto("/dice/")
    page.locator("#balance").evaluate("balance => (balance.textContent = '1,000,000,000.00')")
    assert places(page, ".masthead", ".felt") == before
    resize(page, PHONES[0])
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(page.locator("#balance")).to_be_in_viewport(ratio=0.99)
    page.click(".in-play summary")
    page.click(".in-play a")
    expect(page.locator("form.hilo")).to_be_visible()
