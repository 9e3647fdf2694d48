"""One player's sitting in each engine that `make test` leaves out."""

import json

from tests.support.staging import new_round, play_out

GAMES = ["dice", "limbo", "hilo", "rps", "flip"]
TABLES = ["chain", "crowd"]
OPEN_ACTIONS = "[...document.querySelectorAll('#game [name=action]:enabled')].map(b => b.value)"
HEAR_THE_TABLE = """
  return new Promise(heard =>
    document.addEventListener('fairhand:table', ({detail}) => detail.table.live && heard()));
"""
# The drivers cannot answer a dialog for saving, so the file is taken on its way there.
CATCH_DOWNLOAD = """
  URL.createObjectURL = blob => (blob.text().then(text => (window.saved = text)), '#');
  HTMLAnchorElement.prototype.click = () => {};
  document.querySelector('[data-download-log]').click();
"""


def button(action):
    return f"button[name=action][value={action}]:enabled:not([aria-disabled=true])"


def press(browser, action):
    """Returns the actions that are open afterwards."""
    browser.wait_for("#game:not(:has([aria-disabled]))")  # a button rests against double taps
    browser.run("document.getElementById('game').dataset.old = 1")
    browser.click(button(action))
    browser.wait_for("#game:not([data-old], .htmx-added, .htmx-settling)")
    return browser.until(f"{OPEN_ACTIONS}.join(' ')").split()


def play_round(browser):
    browser.fill("[name=stake]", "2")
    actions = press(browser, "start")
    while "start" not in actions:
        actions = press(browser, "cashout" if "cashout" in actions else actions[0])


def fly(browser, site, table):
    """Only the stream can tell the page that the bet has ended."""
    browser.run(HEAR_THE_TABLE)
    number = new_round(site, table)
    browser.until("document.getElementById('round-number').textContent == arguments[0]", number)
    browser.fill("[name=stake]", "3")
    browser.fill("[name=target]", "1.50")
    browser.click(button("start"))
    browser.wait_for("#ticket[data-status=open]")
    play_out(site, table)
    browser.wait_for("#ticket:is([data-status=won], [data-status=lost])")


def checked(browser, text):
    browser.wait_for_text("#witness", text)
    assert browser.run("return document.getElementById('witness').dataset.state") == "ok"
    assert browser.run("return document.getElementById('alarm').hidden")


def fetched(browser, path):
    return browser.run("return fetch(arguments[0]).then(answer => answer.text())", path)


def audit(browser, page, **files):
    browser.go(page.as_uri())
    for name, path in files.items():
        browser.choose_file(f"[name={name}]", path)
    browser.click("#history button:enabled")
    return browser.until("document.querySelector('#history .verdict:not(.working)')?.classList[1]")


def test_a_sitting_is_played_witnessed_and_then_verified_from_disk(browser, site, tmp_path):
    browser.go(f"{site.url}/dice/")
    browser.click(button("guest"))
    browser.wait_for("body[data-account]")
    for count, game in enumerate(GAMES, 1):
        browser.go(f"{site.url}/{game}/")
        checked(browser, "0 rounds checked")
        play_round(browser)
        checked(browser, f"{count} waiting for rotation")
        browser.screenshot(tmp_path / f"{game}.png")

    browser.go(f"{site.url}/account/seeds/")
    browser.click("button[value=rotate]")
    checked(browser, "5 rounds checked")

    for count, table in enumerate(TABLES, 6):
        browser.go(f"{site.url}/crash/{table}/")
        fly(browser, site, table)
        browser.screenshot(tmp_path / f"{table}.png")
        checked(browser, f"{count} rounds checked")

    page, export, witness = (tmp_path / name for name in ("page.html", "export.jsonl", "log.json"))
    page.write_text(fetched(browser, "/verify/offline.html?download=1"))
    export.write_text(fetched(browser, "/account/export.jsonl"))
    browser.run(CATCH_DOWNLOAD)
    witness.write_text(browser.until("window.saved"))
    records = [json.loads(line) for line in export.read_text().splitlines()]
    rounds = [record for record in records if record["type"] == "round"]
    assert [(each["game"], each["stake"]) for each in rounds] == [(g, "2.00") for g in GAMES]

    assert audit(browser, page, export=export, witness=witness) == "verified"
    assert "7 seen by that browser" in browser.text("#history .answer")
    rounds[0]["outcomes"] = ["0.01" if rounds[0]["outcomes"] == ["0.02"] else "0.02"]
    export.write_text("".join(json.dumps(record) + "\n" for record in records))
    assert audit(browser, page, export=export) == "mismatch"
    assert browser.faults() == []
