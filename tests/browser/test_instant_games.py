import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, play_round, press


def values(page, *ids):
    return [page.input_value(f"#{each}") for each in ids]


@pytest.mark.one_in(3)
@pytest.mark.parametrize("game", ["flip", "dice", "limbo"])
def test_a_round_is_played(window, game):
    page = window()
    enter(page, f"/{game}/")
    play_round(page)
    expect(page.locator("#status")).to_contain_text(re.compile("Won|Lost"))
    expect(page.locator("#drawn [data-outcome]")).to_be_visible()


def test_dice_inputs_update_one_another_and_agree_with_the_server(window):
    page = window()
    enter(page, "/dice/")
    page.fill("#chance", "75.25")
    assert values(page, "id_target", "multiplier", "slider") == ["75.25", "1.3156", "75.25"]
    page.select_option("#id_side", "over")
    assert values(page, "id_target", "chance") == ["24.75", "75.25"]
    page.fill("#multiplier", "4")
    assert values(page, "id_target", "chance") == ["75.25", "24.75"]
    page.fill("#slider", "49.5")
    assert values(page, "id_target", "multiplier") == ["49.50", "1.9603"]
    quoted = page.inner_text("#quote"), page.inner_text("#true-edge")
    with page.expect_response("**/dice/") as answer:
        press(page, "start")
    assert all(text in answer.value.text() for text in quoted)
    assert page.get_attribute(".marker", "x") == page.inner_text("#drawn") + "%"


def test_limbo_target_and_chance_update_one_another(window):
    page = window()
    enter(page, "/limbo/")
    page.fill("#id_target", "10")
    assert values(page, "chance") == ["9.90"]
    page.fill("#chance", "33")
    assert values(page, "id_target") == ["3.00"]


def auto_play(window, **typed):
    page = window()
    enter(page, "/dice/")
    page.click("#tab-auto")
    for name, text in typed.items():
        page.fill(f"#auto-{name}", text)
    return page


@pytest.mark.slow
def test_auto_play_states_its_cost_and_plays_ordinary_rounds(window):
    page = auto_play(window, rounds="4")
    expect(page.locator("#auto-cost")).to_contain_text("Expected cost: 0.04 chips, on 4.00 staked")
    page.click("#auto-start")
    expect(page.locator("#auto-status")).to_contain_text(re.compile("4 of 4 .* Finished"))
    assert page.request.get("/account/export.jsonl").text().count('"type":"round"') == 4


@pytest.mark.slow
def test_auto_play_stops_at_a_limit_and_on_request(window):
    page = auto_play(window, rounds="50", loss="1", profit="1")  # at x2.00 one round reaches either
    page.click("#auto-start")
    expect(page.locator("#auto-status")).to_contain_text(re.compile("1 of 50 .* limit"))
    page.fill("#auto-loss", "")
    page.fill("#auto-profit", "")
    page.click("#auto-start")
    page.click("#auto-stop")
    expect(page.locator("#auto-status")).to_contain_text("Stopped.")
    expect(page.locator("#auto-system")).to_be_enabled()  # once a bet in flight has been counted
    played = int(page.inner_text("#auto-status").split()[0])
    assert page.request.get("/account/export.jsonl").text().count('"type":"round"') == 1 + played
