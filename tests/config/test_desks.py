"""Bets on the event loop meet every check that Django's stack makes, on real gunicorn."""

import asyncio
import json
import sys
from contextlib import closing

import pytest
from bs4 import BeautifulSoup

from config.server import desks, gathered_bets
from tests.support.crowd import MASKED, TOKEN, guests, post, request
from tests.support.site import PATIENT, POSTGRES, Site

PAGE = {"HX-Request": "true", "Accept": "application/json, text/html"}
PROXY = {"X-Forwarded-Proto": "https", "Host": "localhost", "Origin": "https://localhost"}
# A fault and its mending. SQLite reports a missing table as it does a full disk.
NO_TABLE = (
    ["ALTER TABLE accounts_entry RENAME TO away"],
    "ALTER TABLE away RENAME TO accounts_entry",
)
FULL_DISK = (
    [
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'",
        "CREATE TRIGGER no_room BEFORE INSERT ON accounts_entry EXECUTE FUNCTION no_room()",
    ],
    "DROP FUNCTION no_room CASCADE",
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"FAIRHAND_PROXIES": "1", "FAIRHAND_RATE_LIMITS": "on", **PATIENT}
    with Site(tmp_path_factory.mktemp("site"), workers=1, **settings) as running:
        crowd = guests(running, 60)
        made = running.sql("SELECT id FROM accounts_player ORDER BY id")
        running.crowd = zip(made, crowd, strict=True)
        yield running


class Bettor:
    def __init__(self, site):
        self.site, ((self.pk,), (_, self.cookie)) = site, next(site.crowd)
        self.key = self.cookie.partition("=")[2]

    def bet(self, headers=(), query="", **form):
        cookie = {"Cookie": f"csrftoken={TOKEN}; {self.cookie}"}
        sent = {k: v for k, v in (PAGE | PROXY | cookie | dict(headers)).items() if v is not None}
        form = {"csrfmiddlewaretoken": MASKED, "action": "start", "stake": "2"} | form
        with self.site.client() as client:
            return client.post(f"/crash/crowd/{query}", data=form, headers=sent)


def stored(site):
    return site.sql("SELECT COUNT(*) FROM crash_crashbet")[0][0]


@pytest.fixture
def bettor(site):
    return Bettor(site)


def test_a_bet_is_stored_and_signed_before_its_answer(site, bettor):
    answer = bettor.bet(target="3", seed="ab" * 10).json()
    bet, (receipt,) = answer["bet"], answer["receipts"]
    assert (bet["stake"], bet["target"], bet["seed"]) == ("2.00", "3.00", "ab" * 10)
    assert (bet["status"], answer["balance"], bet["id"] in receipt) == ("open", "998.00", True)
    assert (receipt,) in site.sql("SELECT note FROM accounts_storedreceipt")
    assert (bet["id"],) in site.sql("SELECT public_id FROM crash_crashbet")


def test_its_answer_tells_the_witness_what_the_page_does(site, bettor):
    answer = bettor.bet().json()
    with site.client() as client:
        page = client.get("/crash/crowd/", headers=PROXY | {"Cookie": bettor.cookie}).text
    facts = json.loads(BeautifulSoup(page, "html.parser").select_one("#facts")["data-facts"])
    assert facts["signed"].pop("receipts")[-1:] == answer["receipts"]
    assert (answer["account"], answer["signed"]) == (facts["account"], facts["signed"])
    assert answer["signed"]["serial"] == 2  # after the first grant's


def test_its_answer_has_the_headers_of_any_other(bettor):
    from_django, from_the_loop = bettor.bet(stake="x"), bettor.bet()
    assert from_the_loop.headers["Content-Type"] == "application/json"
    particular = {
        "date",
        "content-type",
        "content-length",
        "content-language",
        "vary",
        "set-cookie",
    }
    expected = {k: v for k, v in from_django.headers.items() if k not in particular}
    assert {"content-security-policy", "strict-transport-security", "cache-control"} < set(expected)
    assert {name: from_the_loop.headers.get(name) for name in expected} == expected


def test_a_stake_is_read_in_the_language_of_its_page(site):
    dutch, english = (
        Bettor(site).bet({"Accept-Language": to}, stake="1,000") for to in ("nl", "en")
    )
    assert dutch.json()["bet"]["stake"] == "1.00"
    assert "ambiguous" in english.text


@pytest.mark.parametrize(
    ("headers", "form", "status", "why"),
    [
        ({"Origin": "https://elsewhere.example"}, {}, 403, "expired"),
        ({"Origin": None}, {}, 403, "expired"),
        ({"Origin": None, "Referer": "https://elsewhere.example/"}, {}, 403, "expired"),
        ({}, {"csrfmiddlewaretoken": "d" * 32}, 403, "expired"),
        ({}, {"csrfmiddlewaretoken": ""}, 403, "expired"),
        ({"Host": "elsewhere.example", "Origin": "https://elsewhere.example"}, {}, 400, "name"),
        ({"X-Forwarded-Proto": None, "Origin": "http://localhost"}, {}, 301, ""),
        ({"X-Forwarded-Proto": None, "X_Forwarded_Proto": "https"}, {}, 301, ""),
        ({"Cookie": f"csrftoken={TOKEN}"}, {}, 200, "session has ended"),
        ({"Cookie": f'csrftoken={TOKEN}; sessionid="a\\000b"'}, {}, 200, "session has ended"),
        ({"Content-Type": "application/x-www-form-urlencoded; charset=utf-16"}, {}, 400, ""),
        ({}, {"stake": "1001"}, 200, "more than your balance"),
        ({}, {"stake": "\0"}, 200, "error_stake"),
        ({}, {"bet": "f" * 32}, 200, "already sent"),
        ({}, {"seed": "ab" * 10, "commitments": "0" * 64}, 200, "had not seen"),
        ({}, {"padding": "x" * (3 << 20)}, 413, "limited"),
    ],
)
def test_a_request_that_is_not_in_order_places_nothing(site, bettor, headers, form, status, why):
    before, answer = stored(site), bettor.bet(headers, **form)
    assert (answer.status_code, why in answer.text, stored(site)) == (status, True, before)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("UPDATE django_session SET expire_date = '2020-01-01' WHERE session_key = '{key}'", ""),
        ("UPDATE django_session SET session_data = 'x' WHERE session_key = '{key}'", ""),
        ("DELETE FROM django_session WHERE session_key = '{key}'", ""),
        ("UPDATE accounts_player SET password = 'another' WHERE id = {pk}", ""),
        ("UPDATE accounts_player SET is_active = false WHERE id = {pk}", "suspended"),
        (
            "UPDATE accounts_wallet SET player_id = NULL WHERE player_id = {pk};"
            "DELETE FROM accounts_player WHERE id = {pk}",
            "",
        ),
    ],
)
def test_whoever_may_no_longer_bet_is_told_so(site, bettor, change, why):
    site.sql(*change.format(**vars(bettor)).split(";"))
    before, answer = stored(site), bettor.bet()
    assert ((why or "session has ended") in answer.text, stored(site)) == (True, before)


def test_a_bet_takes_room_from_the_days_limits_and_is_refused_without_any(site):
    first, second = Bettor(site), Bettor(site)
    site.sql("DELETE FROM accounts_usage")
    assert first.bet({"X-Forwarded-For": "192.0.2.1"}).json()["bet"]
    assert [used > 100_000 for (used,) in site.sql("SELECT used FROM accounts_usage")] == [True] * 2
    site.sql("UPDATE accounts_usage SET used = 1000000000")
    assert "as much play as one day allows" in second.bet({"X-Forwarded-For": "192.0.2.1"}).text
    assert second.bet({"X-Forwarded-For": "192.0.2.2"}).json()["bet"]


def test_a_token_stands_in_for_the_cookie_and_the_csrf_token(site, bettor):
    def ask(token, **form):
        headers = PROXY | {"Authorization": f"Bearer {token}", "Accept-Language": "nl"}
        headers["Cookie"] = f"csrftoken={TOKEN}; {bettor.cookie}"
        form = {"csrfmiddlewaretoken": MASKED, "action": "start", "stake": "1.000"} | form
        return client.post("/crash/chain/?format=json", data=form, headers=headers)

    with site.client() as client:
        headers = {"X-Forwarded-Proto": "https"}
        token = client.post("/account/guest/?format=json", headers=headers).json()["token"]
        refused = [ask(token + "0"), ask(token, stake="1001"), ask(token, bet="f" * 32)]
        placed = ask(token, csrfmiddlewaretoken="")
        site.sql("DELETE FROM accounts_accesstoken")
        refused.append(ask(token))
    assert [(each.status_code, each.json()["code"], each.json()["field"]) for each in refused] == [
        (401, "bad_token", None),
        (400, "over_balance", "stake"),
        (409, "moved_on", None),
        (401, "bad_token", None),
    ]
    assert placed.json()["balance"] == "999.00"
    assert "Content-Language" not in placed.headers  # so it did not go through Django
    assert bettor.bet().json()["balance"] == "998.00"  # the cookie was nobody's


def test_a_database_that_refuses_writes_is_a_503_and_the_desk_recovers(site, bettor):
    fault, mend = FULL_DISK if POSTGRES else NO_TABLE
    site.sql(*fault)
    try:
        answer, as_json = bettor.bet(), bettor.bet(query="?format=json")
    finally:
        site.sql(mend)
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")
    assert "Nothing was charged" in answer.text
    assert (as_json.status_code, as_json.json()["code"]) == (503, "unavailable")
    assert "frame-ancestors" in answer.headers["Content-Security-Policy"]
    assert bettor.bet().json()["balance"] == "998.00"


@pytest.mark.slow
def test_each_of_a_crowd_gets_their_own_answer(tmp_path):
    async def rush(site, crowd):
        stakes = enumerate([*crowd, crowd[0]], 1)
        sent = (post(site.port, "chain", key, action="start", stake=n) for n, (_, key) in stakes)
        return [each.partition(b"\r\n\r\n")[2] for each in await asyncio.gather(*sent)]

    with Site(tmp_path, workers=1) as site:
        crowd = guests(site, 30)
        bodies = asyncio.run(rush(site, crowd))
        site.assert_wallets_equal_ledgers()
    for stake, ((name, _), body) in enumerate(zip(crowd[1:], bodies[1:], strict=False), 2):
        answer = json.loads(body)
        assert (answer["account"][:4], answer["bet"]["stake"]) == (name[-4:], f"{stake}.00")


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "most"), [(b"application/json", 3), (b"text/html", 2)])
def test_a_bet_past_the_most_that_may_wait_is_refused_at_once(tmp_path, kind, most):
    async def bet(session):
        reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
        sent = request("chain", session, action="start", stake=1)
        writer.write(sent.replace(b"application/json", kind))
        with closing(writer):
            return await reader.readuntil(b"\r\n\r\n")

    async def rush(latecomer, *crowd):
        answers = asyncio.as_completed([bet(session) for session in crowd], timeout=120)
        first = await next(answers)
        (tmp_path / "go").touch()
        return [first, *[await each for each in answers], await bet(latecomer)]

    held = (sys.executable, "-m", "tests.config.stuck.held_bets")
    with Site(tmp_path, workers=1, command=held, **PATIENT) as site:
        heads = asyncio.run(rush(*(session for _, session in guests(site, most + 2))))
        assert [head.split()[1] for head in heads] == [b"503", *[b"200"] * (most + 1)]
        assert (b"retry-after: 10" in heads[0], stored(site)) == (True, most + 1)


def test_a_cash_out_goes_before_the_bets_that_are_waiting(monkeypatch):
    done = []

    def answers(slug, requests):
        done.append(len(requests))
        return [(200, [], b"")] * len(requests)

    async def slow_play(scope, receive, send):
        await asyncio.sleep(5 * desks.PACE_SECONDS)  # time enough for the bets to overtake it
        done.append("cash-out")

    async def ask(desk, body):
        async def receive():
            return {"type": "http.request", "body": body}

        async def send(_):
            pass

        headers = [(b"content-type", desks.FORM), (b"content-length", b"%d" % len(body))]
        scope = {"method": "POST", "path": "/", "query_string": b"format=json", "headers": headers}
        await desk.serve(scope, receive, send)

    async def rush():
        desk = desks.Desk("chain", slow_play, None)
        bodies = [*[b"action=start"] * 450, b"action=cashout"]
        await asyncio.gather(*(ask(desk, body) for body in bodies))

    monkeypatch.setattr(gathered_bets, "answers", answers)
    asyncio.run(rush())
    assert done == ["cash-out", 200, 200, 50]
