from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client, RequestFactory

from games.accounts.limits import client_address
from games.accounts.models import Player, Usage
from tests.support.site import PATIENT, Site


@pytest.fixture
def limited(db, settings):
    settings.RATE_LIMITS = True


def sign_in(address, username="ada"):
    data = {"username": username, "password": "a guess"}
    return Client(REMOTE_ADDR=address).post("/account/sign-in/", data)


def test_the_thirty_first_password_waits_for_the_window_and_others_do_not(limited):
    assert {sign_in("192.0.2.1", f"name{n}").status_code for n in range(30)} == {200}
    refused = sign_in("192.0.2.1")
    assert refused.status_code == 429
    assert 240 < int(refused["Retry-After"]) <= 300
    assert b"too many password attempts" in refused.content
    assert sign_in("192.0.2.2").status_code == 200
    Usage.objects.update(until=F("until") - timedelta(minutes=5))
    assert sign_in("192.0.2.1").status_code == 200


def test_one_account_is_guarded_across_addresses_and_spellings(limited):
    sign_in("192.0.2.100")
    Usage.objects.update(used=97)
    spellings = enumerate(["ada", "ADA ", "ａda", "Ada"])
    assert [sign_in(f"192.0.2.{n}", name).status_code for n, name in spellings] == [200] * 3 + [429]
    assert sign_in("192.0.2.200", "grace").status_code == 200


def test_guests_are_limited_through_every_door(limited):
    Client().post("/account/guest/")
    Usage.objects.update(used=199)
    doors = ["/account/guest/", "/hilo/", "/crash/chain/", "/account/", "/account/guest/"]
    assert [Client().post(door, {"action": "guest"}).status_code for door in doors] == [
        303,
        *[429] * 4,
    ]
    assert Player.objects.count() == 2


def test_costly_pages_are_limited_and_play_is_not(limited, visitor):
    assert {visitor.post("/verify/audit/", {}).status for _ in range(60)} == {400}
    refused = visitor.get("/verify/stake/dice/?format=json").response
    assert (refused.status_code, list(refused.json()["errors"])) == (429, ["rate"])
    visitor.get("/dice/")
    assert visitor.press("start").status == 200


@pytest.mark.parametrize(
    ("proxies", "forwarded", "client"),
    [
        (0, "203.0.113.9", "192.0.2.1"),
        (1, "198.51.100.7, 203.0.113.9", "203.0.113.9"),
        (2, "1.2.3.4, 198.51.100.7, 203.0.113.9", "198.51.100.7"),
        (2, "203.0.113.9", "203.0.113.9"),
        (1, "", "192.0.2.1"),
        (1, "unknown", "192.0.2.1"),
        (1, "203.0.113.9:51000", "203.0.113.9"),
        (1, "::ffff:203.0.113.9", "203.0.113.9"),
        (1, "[2001:db8:0:1::beef]:51000", "2001:db8:0:1::/64"),
    ],
)
def test_the_client_is_counted_from_the_right(settings, proxies, forwarded, client):
    settings.PROXIES = proxies
    request = RequestFactory(REMOTE_ADDR="192.0.2.1").get(
        "/", headers={"X-Forwarded-For": forwarded}
    )
    assert client_address(request) == client


def test_a_limit_is_exact_across_processes(tmp_path):
    with Site(tmp_path, FAIRHAND_RATE_LIMITS="on", **PATIENT) as site, site.client() as client:

        def audit(_):
            anew = {"Connection": "close"}
            return client.post("/verify/audit/?format=json", headers=anew).status_code

        with ThreadPoolExecutor(8) as pool:
            assert sorted(pool.map(audit, range(80))) == [400] * 60 + [429] * 20
