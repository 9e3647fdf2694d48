"""The scripts on Dutch pages: what they show and read follows the page, and the log does not."""

import itertools
import json
import re

import pytest
from django.utils import translation
from playwright.sync_api import expect

from games.fair import parsing
from games.fair.amounts import hundredths_text
from games.fair.refusal import Refusal
from games.ui import language
from tests.browser.actions import enter, play_round, press, sit
from tests.browser.test_instant_games import values
from tests.browser.test_offline import ROUNDS, check_history, check_round
from tests.support.receipts import CHEATS, as_text

READ = """async (texts) => {
  const witness = document.querySelector("script[src*='witness/witness']").src;
  const { amountSent } = await import(new URL("../ui/amounts.js", witness));
  const { local } = await import(new URL("../fair/language.js", witness));
  return JSON.stringify(texts.map((text) => [amountSent(text), local(text)]));
}"""


@pytest.fixture
def page(window):
    return window(locale="nl", reduced_motion="reduce")


def rotate(page):
    page.goto("/account/seeds/")
    with page.expect_navigation():
        page.click("button[value=rotate]")


def speak(page, code):
    page.context.add_cookies([{"name": "django_language", "value": code, "url": page.url}])
    page.reload()


def logged(page):
    with page.expect_download() as download:
        page.locator("[data-download-log]").first.dispatch_event("click")
    return json.loads(download.value.path().read_text())["events"]


def as_the_server_reads(text):
    try:
        return hundredths_text(parsing.point(language.plain(text)))
    except Refusal:
        return None


@pytest.mark.slow
def test_the_witness_reads_and_spells_every_amount_as_the_server_does(page):
    parts = ["", "0", "1", "12", "500", "000"]
    marks = [".", ",", " "]
    texts = ["".join(each) for each in itertools.product(parts, marks, parts, ["", *marks], parts)]
    texts += ["×1,500", "1.500x", " 2,5 ", "1'000.5", "1e3", "-1,5", "rock, paper", "1" * 25]
    enter(page, "/dice/")
    read = {}
    for code in ("nl", "en"):
        speak(page, code)
        with translation.override(code):
            due = {text: [as_the_server_reads(text), language.refilled(text)] for text in texts}
        assert dict(zip(texts, json.loads(page.evaluate(READ, texts)), strict=True)) == due
        read[code] = [amount for amount, _ in due.values()]
    # So a language changed in another tab, after this page was drawn, raises no alarm.
    assert all(nl == en for nl, en in zip(*read.values(), strict=True) if nl and en)


def test_dice_is_played_in_dutch_figures_and_raises_no_alarm(page):
    enter(page, "/dice/")
    page.fill("#multiplier", "1,188")
    assert values(page, "id_target", "chance", "slider") == ["83,33", "83,33", "83.33"]
    page.fill("#multiplier", "1.188")
    page.click("#start")
    expect(page.locator("#linked-error")).to_contain_text(re.compile("1188 of 1,188"))
    page.fill("#slider", "49.5")
    assert values(page, "id_target", "multiplier") == ["49,50", "2,00"]
    expect(page.locator("#quote")).to_contain_text(re.compile("49,5%.*×2,00"))

    for typed, button, due in [
        ("1.000,50", "half", "500,25"),
        ("1.000", "double", "1.000"),
        ("0,750", "double", "1,50"),
    ]:
        page.fill("#id_stake", typed)
        page.click(f"#{button}")
        assert values(page, "id_stake") == [due]
    page.click("#tab-auto")
    page.fill("#auto-rounds", "1000")
    expect(page.locator("#auto-cost")).to_contain_text(re.compile(r"15,00 .* 1\.500,00"))
    page.fill("#auto-loss", "1.000")
    expect(page.locator("#auto-cost")).to_contain_text("1000 of 1,000")

    page.click("#tab-manual")
    page.fill("#id_stake", "1,500")
    play_round(page)
    expect(page.locator("[data-sitting=staked]")).to_have_text("1,50")
    rotate(page)
    expect(page.locator("#witness-text")).to_have_text("1 ronde gecontroleerd in deze browser")
    (bet,) = (event for event in logged(page) if event["type"] == "bet")
    assert (bet["stake"], bet["params"]) == ("1.50", {"target": "49.50", "side": "under"})


@pytest.mark.slow
def test_a_crash_bet_is_typed_and_shown_in_dutch_figures(site, page):
    sit(page, site)
    page.fill("#id_stake", "2,500")
    page.fill("#id_target", "1.000,5")
    expect(page.locator("#target-chance")).to_contain_text(re.compile(r"×1\.000,50 .*0,098951%"))
    press(page, "start")
    expect(page.locator("#players .own")).to_contain_text(re.compile("^Gast .*2,50"))
    expect(page.locator("#id_target")).to_have_value("1000,50")
    expect(page.locator("#levels")).to_contain_text("×1,0")
    (bet,) = (event for event in logged(page) if event["type"] == "crash_bet")
    assert (bet["stake"], bet["target"]) == ("2.50", "1000.50")
    expect(page.locator("#alarm")).to_be_hidden()


@pytest.mark.slow
def test_an_alarm_follows_the_language_and_its_log_stays_english(site, page):
    english = "Dice, nonce 0: draw 1 is 100.00, but the seeds give"
    dutch = re.compile(r"nonce 0: trekking 1 is 100,00, maar de seeds geven \d+,\d\d\.")
    enter(page, "/dice/")
    play_round(page)
    site.sql(
        """UPDATE rounds_round SET outcomes = '["100.00"]'
           WHERE wallet_id = (SELECT MAX(id) FROM accounts_wallet)"""
    )
    rotate(page)
    expect(page.locator("#alarm")).to_contain_text(dutch)
    expect(page.locator("#alarm [data-download-proof]")).to_be_visible()
    expect(page.locator("#alarm")).not_to_contain_text("the house")
    assert english in json.dumps(logged(page))
    assert "trekking" not in json.dumps(logged(page))

    speak(page, "en")
    expect(page.locator("#alarm")).to_contain_text(english)
    page.click("#alarm-acknowledge")
    expect(page.locator("#witness-text")).to_contain_text("acknowledged")
    assert logged(page)[-1]["type"] == "acknowledged"  # and so stored
    speak(page, "nl")
    expect(page.locator("#witness-text")).to_contain_text("als gezien gemarkeerd")
    expect(page.locator("#alarm")).to_be_hidden()
    page.goto("/fair/")
    expect(page.locator("#witness-remarks")).to_contain_text(dutch)


def test_the_stand_alone_verifier_is_dutch_from_disk_and_takes_what_it_shows(page, tmp_path):
    saved = tmp_path / "verifier.html"
    answer = page.request.get("/verify/offline.html", headers={"Accept-Language": "nl"})
    saved.write_bytes(answer.body())
    page.context.set_offline(True)
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(saved.as_uri())
    expect(page.locator("html")).to_have_attribute("lang", "nl")
    expect(page.locator("[name=stake]")).to_have_value("1,00")

    dice = ROUNDS["dice"] | {"target": "75,25", "claimed": "21,53", "payout": "3,289"}
    assert check_round(page, "dice", **dice) == "verified"
    expect(page.locator("#round .answer")).to_contain_text("gewonnen op ×1,3156 en betaalt 3,289")
    assert check_round(page, "dice", payout="3,279") == "mismatch"
    assert check_round(page, "dice", payout="3.289") == "invalid"
    expect(page.locator("[name=payout] + .error")).to_contain_text("3289 of 3,289")
    hands = {"moves": "schaar, Steen, papier", "claimed": "schaar, steen, schaar", "payout": ""}
    assert check_round(page, "rps", **ROUNDS["rps"] | hands) == "verified"
    expect(page.locator("#round .answer")).to_contain_text("Uitkomst: schaar, steen, schaar")
    assert check_round(page, "rps", claimed="schaar, steen, papier") == "mismatch"

    assert check_history(page, export=as_text(CHEATS["a stake rewritten"].notes)) == "mismatch"
    said = re.compile("Bewezen.*‘inzet’ voor 1,00 in bon 3 en voor 2,00")
    expect(page.locator("#history .verdict")).to_contain_text(said)
