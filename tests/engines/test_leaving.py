"""A page that is kept for the Back button must not keep the witness's storage to itself."""

from tests.engines.test_journey import button, checked, play_round

KEEP_READING = """
  const witness = document.querySelector('script[src*="witness/witness"]').src;
  return import(new URL("store.js", witness)).then(({ readOpen }) => {
    const wanted = () => ({ names: ["none"], spans: [] });
    const read = () => readOpen(document.body.dataset.account, wanted).then(read, () => {});
    for (let readers = 0; readers < 3; readers++) read();
  });
"""


def test_the_next_page_reads_the_log_though_the_last_was_left_in_mid_reading(browser, site):
    browser.go(f"{site.url}/dice/")
    browser.click(button("guest"))
    browser.wait_for("body[data-account]")
    play_round(browser)
    for game in ("limbo", "flip"):
        browser.run(KEEP_READING)
        browser.go(f"{site.url}/{game}/")
        checked(browser, "1 waiting for rotation")
