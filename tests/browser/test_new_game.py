"""Two games added to a copy of the source, as the manual says: one with its module, one without."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, play_round, rotate
from tests.browser.test_offline import ROUNDS, check_history, check_round
from tests.support.site import ROOT, Site

PARAMS = """    params = (
        replace(target_field("2.00"), name="lucky"),
        Field("colour", "Colour", choices=("red", "blue"), default="blue"),
    )
"""
IMPORTS = """from dataclasses import replace
from games.fair.fields import Field
from games.fair.instant import target_field
"""
MODULE = """import { parseAmount } from "../amounts.js";
import { readChoice } from "../terms.js";
import { run as flip } from "./flip.js";

export const name = "Spin";

export function run(bet, params, draw, outcomes) {
  parseAmount(params.lucky, 2);
  readChoice(params, "colour", ["red", "blue"]);
  return flip(bet, params, draw, outcomes);
}
"""


def rewrite(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def add_games(root):
    for name in ("config", "games", "verifier", "templates", "static", "locale"):
        shutil.copytree(ROOT / name, root / name)
    shutil.copy(ROOT / "manage.py", root)
    for slug in ("spin", "toss"):
        shutil.copytree(root / "templates/flip", root / "templates" / slug)
        for file in shutil.copytree(root / "games/flip", root / "games" / slug).rglob("*.py"):
            rewrite(file, "Coin flip", slug.title())
            rewrite(file, "flip", slug)
        rewrite(root / "games/catalogue.py", "SLUGS = (", f'SLUGS = ("{slug}", ')
    rewrite(root / "games/spin/rules.py", "\nclass ", f"{IMPORTS}\nclass ")
    rewrite(root / "games/spin/rules.py", "    most_wins", f"{PARAMS}    most_wins")
    options = "{% block options %}{% field form.lucky %}{% field form.colour %}{% endblock %}"
    rewrite(root / "templates/spin/play.html", "{% block how %}", options + "{% block how %}")
    (root / "static/fair/games/spin.js").write_text(MODULE)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    add_games(root := tmp_path_factory.mktemp("source"))
    command = (sys.executable, str(root / "manage.py"))
    with Site(tmp_path_factory.mktemp("site"), workers=1, command=command) as running:
        yield running


@pytest.mark.slow
def test_a_module_is_found_by_itself_and_a_game_without_one_is_not_passed(window, tmp_path):
    page = window(reduced_motion="reduce")
    enter(page, "/spin/")
    page.fill("#id_lucky", " 1,5")  # which the house records as 1.50
    play_round(page)
    page.goto("/toss/")
    play_round(page)
    rotate(page)
    expect(page.locator("#witness-text")).to_have_text(
        "1 round checked in this browser, 1 that it cannot replay"
    )

    export = page.request.get("/account/export.jsonl").text()
    saved = tmp_path / "verifier.html"
    saved.write_bytes(page.request.get("/verify/offline.html?download=1").body())
    page.context.set_offline(True)
    page.goto(saved.as_uri())
    assert check_history(page, export=export) == "incomplete"
    expect(page.locator("#history .answer")).to_contain_text("1 verified, 1 unverified, 0 failed")
    expect(page.locator(".gap")).to_contain_text('"toss" are not known here')
    expect(page.locator("#round")).to_contain_text("does not replay them: Toss.")
    assert check_round(page, "spin", **ROUNDS["flip"], lucky="3") == "verified"
    expect(page.locator("[name=colour]")).to_have_value("blue")
    assert check_round(page, "spin", claimed="heads") == "mismatch"
