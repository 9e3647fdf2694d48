"""What a player does, in a real browser."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)
# Marks the form as old, and skips the rest that a button takes against double taps.
READY = """() => {
  document.getElementById('game').dataset.old = 1;
  document.querySelector('#game [aria-disabled]')?.removeAttribute('aria-disabled');
}"""


def enter(page, path):
    page.goto(path)
    with page.expect_navigation():
        page.click("button[value=guest]")
    page.wait_for_selector("button[value=start]")


def swapped_by(page, act):
    """Do something, and wait for the game to be swapped."""
    page.evaluate(READY)
    act()
    page.wait_for_selector("#game:not([data-old], .htmx-added, .htmx-settling)")


def press(page, action):
    if action == "start" and page.locator("input#start").count():  # a ladder's bet, with no throw
        return swapped_by(page, lambda: page.press("#id_stake", "Enter"))
    return swapped_by(page, lambda: page.click(f"button[value={action}]"))


def open_actions(page):
    return page.eval_on_selector_all("button[name=action]:enabled", "all => all.map(b => b.value)")


def play_round(page):
    press(page, "start")
    while "start" not in (actions := open_actions(page)):
        press(page, "cashout" if "cashout" in actions else actions[0])


def rotate(page):
    page.goto("/account/seeds/")
    page.click("button[value=rotate]")
    expect(page.locator("[data-opened]")).to_be_visible()
