"""The tab keeps an upload's files and its answer."""

from playwright.sync_api import expect

from tests.verifier.audit.test_containers import HEADER, SEED, as_csv, bet


def test_a_column_and_a_seed_are_added_without_choosing_the_files_again(window, tmp_path):
    (path := tmp_path / "bets.csv").write_bytes(as_csv([*HEADER[:-1], "Wurf"], bet(1, seed="")))
    page = window(viewport={"width": 320, "height": 600})
    page.goto("/verify/audit/")
    page.set_input_files("#id_file", path)
    page.click("#upload button.primary")
    page.get_by_label("Wurf").select_option("claimed=Wurf")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.click("#asking button")
    expect(page.locator("#asking")).to_have_count(0)

    page.click(".brand")
    page.go_back()
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", "incomplete")
    expect(page.locator("#id_file")).not_to_have_value("")
    page.fill("#id_seeds", SEED)
    page.click("#upload button.primary")
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", "verified")
