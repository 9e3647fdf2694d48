"""A site of each release is installed from the history, played in a browser, and upgraded under it."""

import json
import re
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, open_actions, play_round, press
from tests.browser.conftest import chromium
from tests.support.postgres import Cluster, new_database
from tests.support.site import FAIRHAND, ROOT, Site

RELEASES = ["6fc16bb", "3181fe3"]


@pytest.fixture(scope="module", params=RELEASES)
def released_command(request, tmp_path_factory):
    if subprocess.run(["git", "cat-file", "-e", request.param], cwd=ROOT).returncode:
        pytest.skip("this clone has no history")
    folder = tmp_path_factory.mktemp("release")
    archive = folder / "release.tar"
    subprocess.run(["git", "archive", "-o", archive, request.param], cwd=ROOT, check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
    subprocess.run([folder / "env/bin/pip", "install", "-qq", "--no-compile", archive], check=True)
    return [folder / "env/bin/fairhand"]


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    if request.param == "sqlite":
        yield None
        return
    with Cluster(durable=False) as cluster:
        yield new_database(cluster.url)


def rotate(page):
    page.goto("/account/seeds/")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.click("button[value=rotate]")


def play_crash(page, checked):
    page.goto("/crash/chain/")
    page.fill("#id_target", "1.01")
    page.click("button[value=start]")
    expect(page.locator("#witness-text")).to_contain_text(
        f"{checked} rounds checked", timeout=60_000
    )


def has_checked(page, rounds):
    checked = re.compile(rf"^{rounds} rounds? checked in this browser$")
    expect(page.locator("#witness-text")).to_have_text(checked)
    expect(page.locator("#alarm")).to_be_hidden()


def download(page, path, file):
    file.write_bytes(page.request.get(path).body())
    return file


def test_a_released_site_upgrades_whole_and_no_browser_raises_an_alarm(
    released_command, database_url, tmp_path
):
    old = {"command": released_command, "fresh": True, "FAIRHAND_CRASH_SPEED": "10"}
    with Site(tmp_path, workers=1, database_url=database_url, **old) as site, chromium() as browser:
        page = browser.new_context(base_url=site.url, reduced_motion="reduce").new_page()
        enter(page, "/dice/")
        play_round(page)
        rotate(page)
        has_checked(page, 1)
        play_crash(page, checked=2)
        page.goto("/dice/")
        play_round(page)
        page.goto("/hilo/")
        press(page, "start")
        balance = page.inner_text("#balance")
        page.goto("about:blank")

        site.signal_all(signal.SIGTERM)
        site.process.wait()
        site.command = FAIRHAND
        site.start()

        page.goto("/hilo/")
        assert page.inner_text("#balance") == balance
        press(page, "skip")
        while "start" not in (actions := open_actions(page)):
            press(page, "cashout" if "cashout" in actions else actions[0])
        play_crash(page, checked=3)
        rotate(page)
        has_checked(page, 5)
        expect(page.locator("#witness")).to_have_attribute("data-state", "ok")
        expect(page.locator("#restored")).to_be_hidden()

        page.goto("/fair/")
        with page.expect_download() as log:
            page.locator("[data-download-log]:visible").click()
        files = [
            download(page, f"/account/{name}", tmp_path / name)
            for name in ("export.jsonl", "receipts.txt")
        ]
        answer = json.loads(
            site.run("audit", *files, "--witness", log.value.path(), "--json").stdout
        )
        assert (answer["verdict"], answer["verified"]) == ("verified", 5), answer["findings"]
        assert site.run("reconcile").returncode == 0
