import os
import shutil
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.support.site import PATIENT, Site

PHONE = {"width": 375, "height": 667}
# The shell comes first: it opens a profile with a fifth of the whole browser's CPU.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
LIGHT = ["--disable-gpu", "--disable-software-rasterizer", "--disable-background-networking"]
LIGHT += ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,HttpsUpgrades"]
LIGHT += ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
BROWSER_IS_NEXT = pytest.StashKey[bool]()


def launch_options():
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else BROWSERS
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install Chromium, or set CHROMIUM")
    return {"executable_path": found, "args": LIGHT}


@contextmanager
def chromium():
    """Django's ORM refuses to run in this thread while this is open."""
    options = launch_options()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**options)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Shared. A file that changes more than its own players' rows and rounds starts its own."""
    with Site(tmp_path_factory.mktemp("site"), workers=1, **PATIENT) as running:
        yield running


@cache
def kept_chromium():
    closing = ExitStack()
    return closing.enter_context(chromium()), closing


@pytest.hookimpl(tryfirst=True)  # before the fixtures end
def pytest_runtest_teardown(item, nextitem):
    item.config.stash[BROWSER_IS_NEXT] = "browser" in getattr(nextitem, "fixturenames", ())


@pytest.fixture(scope="module")
def browser(pytestconfig):
    """Handed on to the next file if that begins by using it. Any other may need the ORM."""
    running, closing = kept_chromium()
    yield running
    if not (pytestconfig.stash.get(BROWSER_IS_NEXT, False) and running.is_connected()):
        kept_chromium.cache_clear()
        closing.close()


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
