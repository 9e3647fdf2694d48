import re

from playwright.sync_api import expect

from tests.browser.actions import enter, play_round, press


def test_from_the_lobby_through_play_and_rotation_to_verified(window):
    page = window()
    page.goto("/")
    page.get_by_role("button", name="Play as a guest").click()
    page.wait_for_url("**/hilo/")
    page.evaluate("window.loadedOnce = true")
    play_round(page)
    assert page.evaluate("window.loadedOnce")
    page.goto("/rps/")
    play_round(page)
    link = page.get_attribute(".strip a", "href")

    page.click("#witness summary")
    page.click("text=Seeds and proof")
    assert re.fullmatch("[0-9a-f]{20}", page.inner_text("code.seed"))
    expect(page.get_by_text("drawn by the house")).to_have_count(0)
    page.click("button[value=rotate]")
    expect(page.get_by_text("Rotated.")).to_be_visible()

    friend = window()
    friend.goto(link)
    expect(friend.locator("#verdict h2")).to_have_text("Verified")
    friend.click("text=Open it in the verifier")
    friend.wait_for_url(re.compile("/verify/"))
    friend.click("text=The checks and the working")
    expect(friend.get_by_text("openssl dgst").first).to_be_visible()
    expect(friend.locator("#verdict h2")).to_have_text("Verified")


def test_a_round_is_played_with_javascript_off(window):
    page = window(java_script_enabled=False)
    enter(page, "/hilo/")
    page.fill("#id_stake", "2")
    page.press("#id_stake", "Enter")
    expect(page.locator("#balance")).to_have_text("998.00")
    page.click("#skip")
    expect(page.locator(".run li")).to_have_count(2)


def test_an_error_is_announced_and_keeps_what_was_typed(window):
    page = window()
    enter(page, "/rps/")
    page.fill("#id_stake", "1,000")
    press(page, "start")
    expect(page.locator("#announcer")).to_contain_text("ambiguous")
    expect(page.locator("#id_stake")).to_have_value("1,000")


def test_a_lost_connection_says_so(window):
    page = window(expect_errors=True)
    enter(page, "/rps/")
    page.context.set_offline(True)
    page.click("#move-rock")
    expect(page.locator("#trouble")).to_contain_text("No answer from the house")
