import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, press, rotate
from tests.support.site import Site


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/dice/", "/crash/chain/"])
def test_auto_play_stops_at_the_days_limit_and_says_when_play_goes_on(window, tmp_path, path):
    with Site(tmp_path, workers=1, FAIRHAND_RATE_LIMITS="on") as site:
        page = window(base_url=site.url, viewport={"width": 360, "height": 740})
        enter(page, "/dice/")
        press(page, "start")
        site.sql(
            "UPDATE accounts_usage SET used = 250000000 WHERE used > 1000",
            "UPDATE accounts_wallet SET room = 0",
        )
        page.goto(path)
        page.click("#tab-auto")
        page.click("#auto-start")
        expect(page.locator("#auto-status")).to_contain_text("refused. Your account has stored")
        expect(page.locator("#game .notice.error")).to_contain_text("play on in 24 h 0 min")
        rotate(page)
        page.close()  # before its site goes
