"""What a player does, in a real browser."""

from playwright.sync_api import expect

from tests.support.staging import new_round

expect.set_options(timeout=20_000)
# Marks the form as old, and skips the rest that a button takes against double taps.
READY = """() => {
  document.getElementById('game').dataset.old = 1;
  document.querySelector('#game [aria-disabled]')?.removeAttribute('aria-disabled');
}"""

# A read takes its turn behind the witness's writes, which leaving the page would cut short.
LOG_IS_WRITTEN = """async () => {
  if (!(await indexedDB.databases()).some(({ name }) => name === 'fairhand-witness')) return;
  await new Promise(done => indexedDB.open('fairhand-witness').onsuccess = ({ target: { result } }) => {
    result.transaction(result.objectStoreNames).oncomplete = done;
    result.close();
  });
}"""


def enter(page, path):
    page.goto(path)
    with page.expect_navigation():
        page.click("button[value=guest]")
    page.wait_for_selector("button[value=start]")


def await_countdown(page, site, slug):
    """Of a new round, at a `PATIENT` site. Returns its number."""
    number = new_round(site, slug)
    expect(page.locator("#round-number")).to_have_text(str(number))
    expect(page.locator("#sky")).to_have_attribute("data-stage", "betting")
    return number


def sit(page, site, slug="chain"):
    enter(page, f"/crash/{slug}/")
    await_countdown(page, site, slug)
    return page


def swapped_by(page, act):
    """Do something, and wait for the game to be swapped."""
    page.evaluate(READY)
    act()
    page.wait_for_selector("#game:not([data-old], .htmx-added, .htmx-settling)")
    page.evaluate(LOG_IS_WRITTEN)


def press(page, action):
    return swapped_by(page, lambda: page.click(f"button[value={action}]"))


def on_next_post(page, address, handle):
    """`route(times=1)` would not do: a crash page may ask the same address for its ticket."""
    waiting = [handle]

    def sort(route):
        if waiting and route.request.method == "POST":
            waiting.pop()(route)
        else:
            route.fallback()

    page.route(address, sort)


def open_run(page):
    """A ladder's bet with no throw, as a program may place it, so that the round is sure to be open."""
    button = page.locator("button[data-throw]").first
    button.evaluate("each => ['data-throw', 'formaction'].map(name => each.removeAttribute(name))")
    press(page, "start")


def open_actions(page):
    return page.eval_on_selector_all("button[name=action]:enabled", "all => all.map(b => b.value)")


def play_round(page):
    press(page, "start")
    while "start" not in (actions := open_actions(page)):
        press(page, "cashout" if "cashout" in actions else actions[0])


def rotate(page):
    page.goto("/account/seeds/")
    with page.expect_navigation():
        page.click("button[value=rotate]")
    expect(page.locator("[data-opened]")).to_be_visible()
