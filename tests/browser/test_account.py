"""The pages around the games, as an impatient player meets them."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, press
from tests.support.marks import slow
from tests.support.pages import HIDDEN, Visitor

OLD, NEW = "a long enough phrase", "another long phrase"
LOGGED = """() => new Promise((resolve) => {
  indexedDB.open("fairhand-witness").onsuccess = ({ target }) => {
    const reading = target.result.transaction(["events", "shelf"]);
    const all = ["events", "shelf"].map((name) => reading.objectStore(name).getAll());
    reading.oncomplete = () => resolve([...new Set(all.flatMap(({ result }) => result.map((row) => row.account)))]);
  };
})"""


def fill(page, path, **typed):
    page.goto(path)
    for name, text in typed.items():
        page.fill(f"main [name={name}]", text)


def tap_twice_with_scripts(page, site):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    with page.expect_navigation():
        page.evaluate("""() => {
          const button = document.querySelector("main form button");
          button.click();
          button.form.addEventListener("submit", () => button.form.append(
            Object.assign(document.createElement("input"), { name: "second", value: "tap" })));
          button.click();
        }""")
    assert ["second=tap" in post.post_data for post in posts] == [False]


def tap_twice_without(page, site):
    """The house acts on the first tap, and the browser drops its answer, cookies and all."""

    def twice(route):
        cookies = "; ".join(f"{c['name']}={c['value']}" for c in page.context.cookies())
        headers = {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
        with site.client() as client:
            first = client.post(route.request.url, content=route.request.post_data, headers=headers)
        route.continue_()
        assert first.is_redirect

    page.route(page.url, twice, times=1)
    with page.expect_navigation():
        page.click("main form button")


@pytest.mark.parametrize("tap_twice", [tap_twice_with_scripts, slow(tap_twice_without)])
def test_a_double_tap_acts_once(window, site, tap_twice):
    page = window(java_script_enabled=tap_twice is tap_twice_with_scripts)
    name = tap_twice.__name__

    def told():
        tap_twice(page, site)
        return " | ".join(page.locator(".notice:visible, .error:visible").all_inner_texts())

    enter(page, "/dice/")
    page.click("button[value=start]")
    page.wait_for_selector(".strip a")
    fill(page, "/account/seeds/")
    assert told() == "Rotated. Your next round uses the new pair."
    assert page.locator("dl.panel").count() == 1
    fill(page, "/account/sign-up/", username=name, password=OLD)
    assert told() == f"You are now {name}. Your chips and history came along."
    fill(page, "/account/password/", old_password=OLD, new_password1=NEW, new_password2=NEW)
    assert told() == "Your password is changed, and your other devices are signed out."
    assert page.inner_text("h1") == name
    fill(page, "/account/delete/", password=NEW)
    assert told().startswith("Your account is deleted.")
    assert site.sql(f"SELECT id FROM accounts_player WHERE username = '{name}'") == []


@pytest.mark.slow
def test_two_taps_in_flight_together_both_end_signed_in(site):
    visitor = site.guest()
    for path, typed in (
        ("/account/sign-up/", {"username": "hasty", "password": OLD}),
        ("/account/password/", {"old_password": OLD, "new_password1": NEW, "new_password2": NEW}),
    ):
        hidden = dict(HIDDEN.findall(visitor.get(path).html))
        taps = [Visitor(site.client()) for _ in range(2)]
        for tap in taps:
            tap.client.cookies = visitor.client.cookies
        with ThreadPoolExecutor() as pool:
            sent = [pool.submit(tap.post, path, hidden | typed) for tap in taps]
        assert [each.result().path for each in sent] == ["/account/"] * 2
        assert [tap.get("/account/").read("h1") for tap in taps] == ["hasty"] * 2
        visitor.client.close()
        taps[0].client.close()
        visitor = taps[1]
    visitor.client.close()


@pytest.mark.slow
def test_a_suspended_guest_is_told_so_keeps_the_account_and_can_export(window, site):
    page = window()
    enter(page, "/dice/")
    press(page, "start")
    account = page.get_attribute("body", "data-account")
    site.sql(f"UPDATE accounts_player SET is_active = false WHERE public_id = '{account}'")
    press(page, "start")
    expect(page.locator("#game")).to_contain_text("This account is suspended")
    page.reload()
    page.click("#suspended a")
    with page.expect_download() as saved:
        page.get_by_role("link", name="JSON Lines").click()
    records = [json.loads(line) for line in saved.value.path().read_text().splitlines()]
    assert records[0]["account"] == account
    assert [record["type"] for record in records].count("round") == 1


@pytest.mark.slow
def test_deleting_an_account_offers_its_log_and_then_removes_that_one_alone(window):
    page, accounts = window(), []
    for _ in range(2):
        page.context.clear_cookies()
        enter(page, "/dice/")
        press(page, "start")
        accounts.append(page.get_attribute("body", "data-account"))
    page.goto("/account/delete/")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save this browser's log").click()
    assert "bet" in [
        event["type"] for event in json.loads(saved.value.path().read_text())["events"]
    ]
    assert page.evaluate(LOGGED) == accounts
    page.check("[name=confirm]")
    page.click("button[value=delete]")
    expect(page.locator(".notice")).to_contain_text("So is this browser's log")
    assert page.evaluate(LOGGED) == accounts[:1]


@pytest.mark.slow
def test_a_history_filter_lands_on_its_results(window):
    page = window()
    enter(page, "/dice/")
    press(page, "start")
    page.goto("/account/history/")
    with page.expect_navigation():
        page.click(".filters >> text=Dice")
    expect(page.locator(".history tbody tr")).to_be_in_viewport()


def test_outs_opens_on_a_plain_example_and_copies_a_link_to_the_answer(window):
    page = window(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/outs/")
    assert page.inner_text("#fraction") == "378/1081"  # 1 - C(38, 2) / C(47, 2)
    page.fill("#id_outs", "4")
    with page.expect_navigation():
        page.click("text=Work it out")
    page.evaluate("() => { window.setTimeout = () => {} }")  # or the label would soon go back
    page.click("text=Copy link")
    expect(page.locator("#link button")).to_have_text("Copied")
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    assert page.inner_text("#fraction") == "178/1081"  # 1 - C(43, 2) / C(47, 2)


def test_scripts_round_halves_to_even_as_the_server_does(window):
    page = window()
    page.goto("/")
    script = """async (quarters) => {
      const { nearest } = await import("/static/ui/amounts.js");
      return quarters.map((each) => Number(nearest(BigInt(each), 4n)));
    }"""
    quarters = list(range(-14, 15))
    assert page.evaluate(script, quarters) == [round(each / 4) for each in quarters]
