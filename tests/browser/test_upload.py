"""The tab keeps an upload's files and its answer, and the browser's storage keeps no file."""

import pytest
from playwright.sync_api import expect

from tests.verifier.audit.test_containers import HEADER, SEED, as_csv, bet

DATABASES = "indexedDB.databases().then(all => all.map(each => each.name))"
STORE_A_FILE = """new Promise(done => {
  const opening = indexedDB.open("upload");
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore("files").put([[new File(["192.0.2.1"], "bets.json")]], 1);
  opening.onsuccess = () => done(opening.result.close());
})"""
# Opening waits its turn behind a deletion, which listing does not.
STORES_OF_UPLOAD = """new Promise(done => {
  indexedDB.open("upload").onsuccess = ({ target }) => done([...target.result.objectStoreNames]);
})"""


@pytest.mark.slow
def test_a_column_and_a_seed_are_added_without_choosing_the_files_again(window, tmp_path):
    (path := tmp_path / "bets.csv").write_bytes(as_csv([*HEADER[:-1], "Glück"], bet(1, seed="")))
    page = window(viewport={"width": 320, "height": 600})
    page.goto("/verify/audit/")
    page.set_input_files("#id_file", path)
    page.click("#audit-form button.primary")
    page.get_by_label("Glück").select_option("claimed=Glück")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.click("#asking button")
    expect(page.locator("#asking")).to_have_count(0)

    page.click(".brand")
    page.go_back()
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", "incomplete")
    expect(page.locator("#id_file")).not_to_have_value("")
    page.fill("#shown [name=seeds]", SEED)
    page.click("#audit-form button.primary")
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", "verified")
    assert "upload" not in page.evaluate(DATABASES)


def test_any_page_removes_the_files_that_an_earlier_release_stored(window):
    page = window()
    page.goto("/verify/audit/")
    page.evaluate(STORE_A_FILE)
    assert "upload" in page.evaluate(DATABASES)
    page.goto("/verify/")
    assert page.evaluate(STORES_OF_UPLOAD) == []
