import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.support.site import Site

PHONE = {"width": 375, "height": 667}
# The shell comes first: it opens a profile with a fifth of the whole browser's CPU.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
LIGHT = ["--disable-gpu", "--disable-software-rasterizer", "--disable-background-networking"]
LIGHT += ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,HttpsUpgrades"]


@contextmanager
def chromium():
    """Django's ORM refuses to run in this thread while this is open."""
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else BROWSERS
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install Chromium, or set CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=LIGHT)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Shared. A file that changes more than its own players' rows starts a site of its own."""
    with Site(tmp_path_factory.mktemp("site"), workers=1) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def window(browser, site):
    """Opens separate browser profiles. Any request to another host fails, and any console
    error, which is how Chromium reports a violation of the content security policy.
    """
    contexts, faults = [], []

    def open_window(*, expect_errors=False, expect_refusals=False, **options):
        def logged(message):
            refusal = expect_refusals and "the server responded with a status" in message.text
            if message.type == "error" and not (expect_errors or refusal):
                faults.append(message.text)

        context = browser.new_context(**{"base_url": site.url, "viewport": PHONE, **options})
        contexts.append(context)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", logged)
        local = ("http://127.0.0.1:", "blob:", "file:", "data:")
        context.on("request", lambda r: r.url.startswith(local) or faults.append(r.url))
        return context.new_page()

    yield open_window
    for context in contexts:
        context.close()
    assert faults == []
