"""The one form in a browser: drops, Back and reload, shared links, and what stays behind."""

import pytest
from playwright.sync_api import expect

from tests.verifier.audit.test_containers import HEADER, SEED, as_csv, bet
from tests.verifier.paste.known import CLIENT, LINES, ROLL, S

pytestmark = pytest.mark.slow

DIALOG = f"Stake Dice\n{LINES}\nResult: {ROLL}"
VERIFY = "#audit-form button.primary"
STORED = "JSON.stringify([sessionStorage, localStorage, history.state])"
DROP = """(target, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "bets.csv"));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def has_verdict(page, verdict):
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", verdict)


def pasted(page, text, verdict):
    page.fill("#id_q", text)
    page.click(VERIFY)
    has_verdict(page, verdict)


def opened(window, **options):
    page = window(**options)
    page.goto("/verify/")
    return page


def requests_of(page):
    seen = []
    page.on("request", lambda each: seen.append((each.method, each.url)))
    return seen


def test_back_and_reload_keep_each_answer_and_send_nothing_again(window):
    page = opened(window)
    pasted(page, DIALOG, "verified")
    pasted(page, DIALOG.replace(ROLL, "68.71"), "mismatch")
    seen = requests_of(page)
    page.reload()
    has_verdict(page, "mismatch")
    page.click(".brand")
    page.go_back()
    has_verdict(page, "mismatch")
    page.go_back()
    has_verdict(page, "verified")
    expect(page.locator("#id_q")).to_have_value(DIALOG)
    page.go_back()
    expect(page.locator("#verdict")).to_have_count(0)
    assert {method for method, _ in seen} == {"GET"}


def test_a_dropped_file_waits_for_the_button_and_its_answer_outlives_a_reload(window):
    page = opened(window)
    seen = requests_of(page)
    page.locator("footer").evaluate(DROP, as_csv(HEADER, bet(1)).decode())
    expect(page.locator("#id_file")).not_to_have_value("")
    assert "POST" not in dict(seen)
    page.click(VERIFY)
    has_verdict(page, "verified")
    page.reload()
    has_verdict(page, "verified")


def test_forgetting_clears_every_answer_of_the_tab(window):
    page = opened(window)
    pasted(page, DIALOG, "verified")
    pasted(page, DIALOG.replace(ROLL, "68.71"), "mismatch")
    with page.expect_navigation():
        page.click("#forget")
    assert S not in page.evaluate(STORED)
    page.go_back()
    expect(page.locator("#trouble")).to_contain_text("not kept")
    expect(page.locator("#id_q")).to_have_value("")
    assert S not in page.content()


def test_an_answer_is_forgotten_after_an_hour(window):
    page = window()
    page.clock.install()
    page.goto("/verify/")
    pasted(page, DIALOG, "verified")
    assert S in page.evaluate(STORED)
    page.clock.fast_forward("01:01:00")
    assert S not in page.evaluate(STORED)


def test_an_answer_too_large_for_the_tab_is_kept_without_its_downloads(window):
    def with_a_download(route):
        link = f'<a download="big.csv" href="data:,{"a" * 6_000_000}">x</a>'
        answer = f'<p id="verdict" data-verdict="verified">{link}</p>'
        route.fulfill(content_type="text/html", body=f"<main>{answer}</main>")

    page = opened(window)
    page.route("**/verify/", with_a_download, times=1)
    pasted(page, "anything", "verified")
    expect(page.locator("a[download]")).to_have_count(1)
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("big.csv: verify again to save this.")


def test_a_copied_link_opens_its_round_and_no_address_holds_its_values(window):
    page = opened(window, permissions=["clipboard-read", "clipboard-write"])
    seen = requests_of(page)
    pasted(page, DIALOG, "verified")
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("[data-link]")).to_have_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert S in link.partition("#")[2]

    friend = window()
    seen_by_friend = requests_of(friend)
    friend.goto(link)
    has_verdict(friend, "verified")
    friend.reload()
    has_verdict(friend, "verified")
    sent = [url.partition("#")[0] for _, url in seen + seen_by_friend]
    assert not [url for url in (*sent, friend.url) if S in url or CLIENT in url]


def test_an_examples_label_is_not_left_above_ones_own_answer(window):
    page = opened(window)
    page.get_by_role("link", name="Signed proof of cheating").click()
    has_verdict(page, "mismatch")
    label = page.get_by_text("A made-up example:")
    expect(label).to_be_visible()
    pasted(page, DIALOG, "verified")
    expect(label).to_be_hidden()
    page.go_back()
    has_verdict(page, "mismatch")
    expect(label).to_be_visible()


def test_an_error_stands_beside_the_box_and_keeps_what_was_typed(window):
    page = opened(window, expect_refusals=True)
    page.fill("#id_q", "hello")
    page.click(VERIFY)
    expect(page.locator("#error_q")).to_be_in_viewport()
    expect(page.locator("#id_q")).to_have_value("hello")
    pasted(page, DIALOG, "verified")
    expect(page.locator("#error_q")).to_have_count(0)


def test_without_scripts_the_form_takes_a_paste_or_files(window, tmp_path):
    (path := tmp_path / "bets.csv").write_bytes(as_csv(HEADER, bet(1, seed="")))
    page = opened(window, java_script_enabled=False)
    pasted(page, DIALOG, "verified")
    page.goto("/verify/")
    page.set_input_files("#id_file", path)
    pasted(page, SEED, "verified")


def test_after_a_reload_a_question_asks_for_the_files_and_keeps_its_answer(window, tmp_path):
    (path := tmp_path / "bets.csv").write_bytes(as_csv(HEADER, bet(1, seed="")))
    page = opened(window)
    page.set_input_files("#id_file", path)
    page.click(VERIFY)
    has_verdict(page, "incomplete")
    page.goto(page.url)  # unlike Back, this lets go of the files in every browser
    page.fill("#shown [name=seeds]", SEED)
    page.locator("#shown button[form=audit-form]").first.click()
    expect(page.locator("#trouble")).to_contain_text("Choose them again")
    page.set_input_files("#id_file", path)
    page.click(VERIFY)
    has_verdict(page, "verified")
