"""A Dutch player's history and the records of their rounds."""

import re

import pytest
from playwright.sync_api import expect

from games.catalogue import SLUGS
from tests.browser.actions import enter, play_round, press, sit
from tests.browser.test_dutch import rotate
from tests.browser.test_every_page import NARROWEST, SIDEWAYS
from tests.support.marks import slow_but
from tests.support.staging import play_out

# Without the shell's commands. A point before three digits groups thousands.
RECORD = """() => {
  const page = document.querySelector('main').cloneNode(true);
  for (const node of page.querySelectorAll('.shell')) node.remove();
  for (const node of page.querySelectorAll('*')) node.append(' ');
  return page.textContent.replace(location.href, '');
}"""
NOT_DUTCH = re.compile(r".{0,20}(?:\bself\b|fraction|\d\.(?!\d{3}\b)\d)")


@pytest.fixture
def page(window):
    return window(locale="nl", reduced_motion="reduce", viewport=NARROWEST)


@pytest.mark.parametrize("game", slow_but("limbo", SLUGS))
def test_a_round_and_its_working_are_in_dutch(page, game):
    enter(page, f"/{game}/")
    page.fill("#id_stake", "1,25")
    play_round(page)
    record = page.get_attribute(".strip a", "href")
    rotate(page)
    page.goto(record)
    assert "breuk" in page.evaluate(RECORD)
    assert NOT_DUTCH.findall(page.evaluate(RECORD)) == []


@pytest.mark.slow
@pytest.mark.parametrize("table", slow_but("chain", ["chain", "crowd"]))
def test_a_crash_round_is_in_dutch_and_a_history_of_large_sums_fits_a_phone(site, page, table):
    sit(page, site, table)
    page.fill("#id_stake", "999,99")
    press(page, "start")
    play_out(site, table)
    expect(page.locator("#sky")).to_have_attribute("data-stage", "crashed")
    page.goto("/account/history/")
    assert "999,99" in page.inner_text("table.history")
    assert page.evaluate(SIDEWAYS) == 0
    page.locator("table.history tbody td:last-child").first.evaluate(
        "cell => cell.textContent = '1.010.000,00'"  # the most that a round can pay
    )
    assert page.evaluate(SIDEWAYS) == 0
    page.goto(page.locator("table.history a").first.get_attribute("href"))
    assert "breuk" in page.evaluate(RECORD)
    assert NOT_DUTCH.findall(page.evaluate(RECORD)) == []
