"""Against real gunicorn with two workers."""

import json
import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import pytest

from tests.support.marks import slow
from tests.support.site import Site


def at_once(visitor, forms):
    gate = threading.Barrier(len(forms))

    def send(form):
        gate.wait()
        return visitor.client.post(form[0], data=form[1]).status_code

    with ThreadPoolExecutor(len(forms)) as pool:
        return list(pool.map(send, forms))


def records(visitor, kind):
    lines = map(json.loads, visitor.download("/account/export.jsonl").splitlines())
    return [record for record in lines if record["type"] == kind]


def test_twenty_copies_of_a_start_a_move_and_a_cash_out_act_once(site):
    visitor = site.guest()
    for action in ("start", "skip"):
        assert Counter(at_once(visitor, [visitor.get("/hilo/").form(action)] * 20)) == {
            303: 1,
            409: 19,
        }
    assert [r["moves"] for r in records(visitor, "round")] == [["skip"]]
    visitor.get("/hilo/")
    while "cashout" not in visitor.page.actions:
        visitor.press(visitor.page.actions[0])
    assert Counter(at_once(visitor, [visitor.page.form("cashout")] * 20)) == {303: 1, 409: 19}
    assert site.sql("SELECT COUNT(*) FROM accounts_entry WHERE kind = 'payout'") == [(1,)]
    site.assert_wallets_equal_ledgers()


@pytest.mark.parametrize("races", [3, slow(15)])
def test_a_rotation_racing_a_start_never_reveals_an_open_rounds_seed(site, races):
    visitor = site.guest()
    visitor.rotate()
    for _ in range(races):
        path, start = visitor.get("/rps/").form("start")
        del start["commitment"]  # so that the lock alone stands between them
        statuses = at_once(visitor, [(path, start), visitor.get("/account/seeds/").form("rotate")])
        assert statuses[0] == 303
        secret = {p["commitment"] for p in records(visitor, "pair") if p["server_seed"] is None}
        assert {
            r["commitment"] for r in records(visitor, "round") if r["status"] == "open"
        } == secret
        visitor.get("/rps/")
        visitor.finish_run()


@pytest.mark.parametrize(
    "passed_over",
    # The page of systems is visited with our own games: every other house's would add minutes.
    [("/odds/", "/verify/"), slow(("/odds/systems/?operator=",))],
    ids=["the house", "every page"],
)
def test_no_page_export_or_log_line_holds_an_unrevealed_seed(site, passed_over):
    visitor = site.guest()
    visitor.rotate("one")
    visitor.rotate("two")
    seen = []
    for game in ("/hilo/", "/rps/"):
        visitor.get(game)
        seen += [visitor.press("start", stake="x").html, visitor.press("start", stake="1").html]
        seen += [visitor.finish_run().html, visitor.press("start").html]
    seen.append(visitor.rotate().html)

    waiting, visited = ["/"], set()
    while waiting:
        if (path := waiting.pop()) in visited or path.startswith(passed_over):
            continue
        visited.add(path)
        page = visitor.get(path)
        assert page.status == 200, path
        seen.append(page.html)
        if path.startswith("/rounds/"):
            seen.append(visitor.get(path + "?format=json").html)
        if "text/html" in page.response.headers["Content-Type"] and "?" not in path:
            waiting += [a["href"] for a in page.soup.select("a[href^='/']")]

    assert {"/account/export.csv", "/account/export.jsonl", "/account/seeds/"} <= visited
    everything = "".join([*seen, site.log])
    seeds = site.sql("SELECT secret, stage FROM rounds_pair")
    assert {stage for secret, stage in seeds if secret in everything} == {"revealed"}


@pytest.mark.parametrize("path", ["/static/ui/fairhand.css", "/static/django_htmx/htmx-2.min.js"])
def test_static_files_are_served_with_debug_off(site, path):
    assert site.client().get(path).status_code == 200


def test_every_module_that_a_page_imports_has_a_hashed_name(site):
    """Or for a while after an upgrade, a browser would run old modules with new ones."""
    waiting = re.findall(r'src="(/static/[^"]+)"', site.guest("/crash/chain/").page.html)
    seen = set()
    while waiting:
        if (address := waiting.pop()) not in seen:
            seen.add(address)
            module = site.client().get(address)
            assert "immutable" in module.headers["Cache-Control"], address
            waiting += [urljoin(address, to) for to in re.findall(r'from "(\.[^"]+)"', module.text)]
    assert len(seen) > 30


def test_a_busy_port_is_named(site):
    done = site.run("serve", "--port", site.port)
    assert (done.returncode, "Cannot listen" in done.stderr) == (1, True)


def test_an_open_round_and_its_session_survive_a_restart(tmp_path):
    with Site(tmp_path, workers=1, fresh=True) as site:
        visitor = site.guest()
        before = visitor.press("start", stake="3")
        site.kill()
        site.start()
        after = visitor.get("/hilo/")
        assert (after.read("#status"), after.read("#balance")) == (before.read("#status"), "997.00")
        assert visitor.post(*before.form("skip")).status == 200


def test_the_data_folder_is_private_to_its_owner(site):
    data = site.folder / "data"
    assert not [path for path in (data, *data.iterdir()) if path.stat().st_mode & 0o077]
