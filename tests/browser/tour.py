"""A walk through every page and its states. Each stop leaves the browser on it and yields a name."""

import re
from functools import cache

import polib
from playwright.sync_api import expect

from config.languages.compiling import CATALOGUES
from games.catalogue import SLUGS
from tests.browser.actions import await_countdown, enter, open_actions, play_round, press, rotate
from tests.support.known import known
from tests.support.staging import play_out
from tests.verifier.paste.known import FOUR, LINES, ROLL, C
from verifier.schemes.bustabit import SECOND
from verifier.views.result import address

PASSWORD = "a long enough phrase"


def visit(page, *paths):
    for path in paths:
        page.goto(path)
        yield path


@cache
def _words(language):
    entries = polib.pofile(str(CATALOGUES[language])) if language in CATALOGUES else []
    return {entry.msgid: entry.msgstr for entry in entries}


def submit(page, button, **typed):
    button = _words(page.get_attribute("html", "lang")).get(button, button)
    for name, text in typed.items():
        page.fill(f"main [name={name}]", text)
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def figures(page, site):
    yield from visit(page, "/", "/fair/", "/odds/", *(f"/odds/{slug}/" for slug in SLUGS))
    yield from visit(page, "/odds/crash/")
    submit(page, "Test them", points="1.00 2.31 1.52 7.80 1.09 3.00 " * 10)
    yield "crash points tested"
    yield from visit(page, "/odds/rps/replay/?seed=a&rounds=100", "/outs/", "/outs/drill/")
    yield from visit(page, "/outs/?unseen=47&outs=9&draws=2")
    yield from visit(page, "/odds/compare/", "/odds/duel/plinko/", "/odds/shuffle/dice/")
    yield from visit(page, "/odds/systems/?game=dice&system=custom&on_loss=100&rounds=20")


def verifying(page, site):
    yield from visit(page, "/verify/")
    for name, text in {
        "a dialog": LINES,
        "a whole dialog": f"Stake Dice\n{LINES}\nResult: 68.70",
        "a dialog with no seed": f"Stake Dice\nServer Seed (Hashed): {C}\nClient Seed: a\nNonce: 4",
        "a crash hash": SECOND.latest[1],
    }.items():
        page.goto("/verify/")
        submit(page, "Verify", q=text)
        yield name
    yield from visit(page, "/verify/stake/mines/", "/verify/?find=stake.com")
    page.goto(address("any", "dice", FOUR | {"claimed": ROLL}))
    yield "every recipe tried"
    page.goto(address("fairhand", "hilo", known(20).inputs()))
    yield "verified"
    page.goto(address("fairhand", "rps", known(11).inputs(nonce="12")))
    yield "mismatch"
    yield from visit(page, "/verify/audit/", "/verify/offline.html")


def playing(page, site):
    yield from visit(page, "/dice/")
    enter(page, "/dice/")
    for slug in SLUGS:
        page.goto(f"/{slug}/")
        yield f"{slug} empty"
        seen = set()
        while not {"won", "lost"} <= seen:
            actions = open_actions(page)
            press(page, "cashout" if "cashout" in actions else actions[0])
            if (state := page.get_attribute(".felt", "class").split()[-1]) not in seen:
                seen.add(state)
                yield f"{slug} {state}"
    page.fill("#id_stake", "1,000" if page.get_attribute("html", "lang") == "en" else "1.000")
    press(page, "start")
    page.click("#tab-auto")
    yield "a refused stake"
    for slug in ("chain", "crowd"):
        yield from visit(page, f"/crash/{slug}/")
        await_countdown(page, site, slug)
        page.fill("#id_target", "1.05")
        press(page, "start")
        yield f"{slug} with a bet"
        play_out(site, slug)
        expect(page.locator("#status")).to_contain_text(re.compile("✓|✕"))
        yield f"{slug} settled"
        page.goto(page.locator("#past a").first.evaluate("link => link.href"))
        yield f"{slug} record"
    yield from visit(page, "/crash/chains/")


def keeping(page, site):
    yield from visit(page, "/account/", "/account/sign-in/")
    enter(page, "/rps/")
    yield from visit(page, "/account/seeds/", "/account/history/")
    page.goto("/hilo/")
    for _ in range(3):
        play_round(page)
    record = page.get_attribute(".strip a", "href")
    page.goto(record)
    yield "a round, still secret"
    rotate(page)
    yield "rotated"
    page.goto(record)
    yield "a round, verified"
    for path in ("/account/history/", "/account/history/audit/", "/account/"):
        page.goto(path)
        yield f"{path} after play"
    yield from visit(page, "/account/sign-out/", "/account/sign-up/")
    submit(page, "Keep this account", username="tourist", password="short")
    yield "a refused password"
    submit(page, "Keep this account", password=PASSWORD)
    page.goto("/account/")
    page.fill("#tokens input[name=name]", "bot")
    with page.expect_navigation():
        page.click("button[value=token]")
    expect(page.locator("#new-token")).to_be_visible()
    yield "a new token"
    yield from visit(page, "/account/password/", "/account/delete/")


def failing(page, site):
    """Chromium logs each of these statuses as an error."""
    yield from visit(page, "/nowhere/", "/odds/dice/?edge=9", "/verify/stake/dice/?nonce=x")
    yield from visit(page, "/odds/systems/?game=hilo&bankroll=0.5")
    page.goto("/verify/")
    submit(page, "Verify", q='[{"gameName": "dice"}, {"gameName": "keno"}]')
    yield "a pasted archive"
    enter(page, "/dice/")
    play_round(page)
    public_id = page.get_attribute(".strip a", "href").split("/")[2]
    site.sql(f"UPDATE rounds_round SET game = 'gone' WHERE public_id = '{public_id}'")
    assert page.goto("/account/history/").status == 500
    yield "500"


LEGS = (figures, verifying, playing, keeping, failing)
