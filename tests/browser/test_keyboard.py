"""Playing with Tab and Enter alone, on a board that holds still."""

import re

import pytest
from playwright.sync_api import expect

from games.catalogue import SLUGS
from tests.browser.actions import await_countdown, enter, open_actions, swapped_by
from tests.browser.conftest import PHONE
from tests.support.marks import slow_but
from tests.support.staging import play_out

PLACES = """() => [...document.querySelectorAll('#game :is(.felt, button[name=action], .strip)')]
  .map(each => each.getBoundingClientRect())
  .map(box => [box.left, box.top + scrollY, box.right, box.bottom + scrollY].map(Math.round))"""


def tab_to(page, selector):
    for _ in range(80):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}")


def sit_down(page, path):
    page.goto(path)
    tab_to(page, "#guest")
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.mark.parametrize("game", slow_but("hilo", SLUGS))
def test_a_round_keeps_the_focus_and_its_buttons_in_place_on_one_screen(window, game):
    page = window()
    sit_down(page, f"/{game}/")
    places = page.evaluate(PLACES)
    assert max(bottom for *_, bottom in places) <= PHONE["height"]
    while not page.locator(".strip a").count():
        actions = open_actions(page)
        tab_to(page, f"button[value={'cashout' if 'cashout' in actions else actions[0]}]")
        pressed = page.evaluate("document.activeElement.id")
        swapped_by(page, lambda: page.keyboard.press("Enter"))
        # A button that is now disabled hands the focus to its form, never to another button.
        expect(page.locator(f"#{pressed}:enabled, #game:has(#{pressed}:disabled)")).to_be_focused()
        assert page.evaluate(PLACES) == places
    expect(page.locator("#announcer")).to_contain_text(re.compile("Won|Lost"))


@pytest.mark.parametrize("table", slow_but("chain", ["chain", "crowd"]))
def test_a_crash_bet_is_placed_and_its_end_announced(window, site, table):
    page = window()
    sit_down(page, f"/crash/{table}/")
    await_countdown(page, site, table)
    tab_to(page, "#id_target")
    page.keyboard.type("1.05")
    tab_to(page, "#act")
    swapped_by(page, lambda: page.keyboard.press("Enter"))
    play_out(site, table)
    expect(page.locator("#announcer")).to_contain_text(re.compile("Won|Lost"))
    expect(page.locator("#game:focus-within")).to_be_visible()


@pytest.mark.parametrize("game", slow_but("hilo", SLUGS))
def test_shortcuts_are_off_until_switched_on(window, game):
    page = window()
    enter(page, f"/{game}/")
    page.keyboard.press("b")
    assert page.locator(".htmx-request").count() == 0
    page.locator("#keys").press("Space")
    bet = page.locator("button[value=start]").first
    hint = bet.evaluate("button => getComputedStyle(button, '::after').content")
    assert hint.startswith('"1"' if game in ("rps", "flip") else '"b"')
    swapped_by(page, lambda: page.keyboard.press(hint[1]))
    while "start" not in (actions := open_actions(page)):
        swapped_by(page, lambda: page.keyboard.press("c" if "cashout" in actions else "1"))
    expect(page.locator(".strip a")).to_have_count(1)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
@pytest.mark.parametrize(
    ("game", "shown"), [("hilo", ".dealt"), ("rps", ".dealers svg"), ("flip", ".coin svg")]
)
@pytest.mark.slow
def test_a_draw_moves_briefly_unless_motion_is_unwanted(window, game, shown, motion, moves):
    page = window(reduced_motion=motion)
    enter(page, f"/{game}/")
    while not page.locator(f"{shown}:is([data-outcome], :has([data-outcome]))").count():
        swapped_by(page, lambda: page.click(f"button[value={open_actions(page)[0]}]"))
    seconds = page.eval_on_selector(shown, "e => parseFloat(getComputedStyle(e).animationDuration)")
    assert (0 < seconds <= 0.3) if moves else seconds == 0
