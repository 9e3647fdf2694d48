"""What scripts add to the paste box: only the chosen game's questions, and a word on pictures."""

import pytest
from playwright.sync_api import expect

from tests.verifier.paste.known import LINES, ROLL

PASTE_A_PICTURE = """box => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File(["x"], "image.png", { type: "image/png" }));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@pytest.mark.slow
def test_the_questions_follow_the_chosen_game_and_a_picture_gets_advice(window):
    page = window(viewport={"width": 360, "height": 700})
    page.goto("/verify/")
    expect(page.locator("#picture")).to_be_hidden()
    page.locator("#id_q").evaluate(PASTE_A_PICTURE)
    expect(page.locator("#picture")).to_be_visible()

    page.fill("#id_q", LINES)
    page.click("#audit-form button.primary")
    page.select_option("#ask_id_operator", "stake")
    page.select_option("#ask_id_game", "mines")
    expect(page.locator("#questions details input:visible")).to_have_attribute("name", "mines")
    page.select_option("#ask_id_game", "dice")
    expect(page.locator("#questions details")).to_be_hidden()
    page.fill("#ask_id_claimed", ROLL)
    page.click("#questions button")
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", "verified")
