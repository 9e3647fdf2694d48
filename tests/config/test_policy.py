"""The pool and the rate limit of every address, as the deployment manual states them."""

import pytest
from django.test import Client

from config.server.entry import pool_for
from games.accounts import limits
from games.ui.pools import Limits

PLAY, UPLOADS = (8, 2 << 20, None), (4, 100 << 20, Limits(60, 75))
LONG_WORK, OWN_RECORDS = (4, 2 << 20, Limits(5, 30)), (4, 2 << 20, Limits(1_800, 3_600))
FREE, ONE, TEN = [], [(limits.WORK, 1)], [(limits.WORK, 10)]
PASSWORD = [(limits.PASSWORDS, 1)]
NOT_LIMITED = "/ /hilo/ /crash/chains/ /fair/ /account/ /account/seeds/ /healthz /none"
CALCULATED = (
    "/verify/ /verify/offline.html /verify/stake/dice/ /odds/ /odds/flip/ /outs/ /outs/drill/"
)
EVIDENCE = "/account/evidence.jsonl /account/evidence.txt /account/receipts.txt"
EXPORTS = "/account/export.csv /account/export.jsonl /account/history/audit/"
LONG = "/odds/none/replay/"
WITH_A_PASSWORD = "/account/sign-up/ /account/password/ /account/delete/"


@pytest.mark.parametrize(
    ("method", "paths", "pool", "spent"),
    [
        ("GET", f"{NOT_LIMITED} {WITH_A_PASSWORD} /account/sign-in/", PLAY, FREE),
        ("POST", NOT_LIMITED, PLAY, FREE),
        ("POST", WITH_A_PASSWORD, PLAY, PASSWORD),
        ("POST", "/account/sign-in/", PLAY, [*PASSWORD, (limits.USERNAME, 1)]),
        ("GET", EVIDENCE, OWN_RECORDS, ONE),
        ("GET", EXPORTS, OWN_RECORDS, TEN),
        ("GET", "/rounds/0/", LONG_WORK, FREE),
        ("GET", f"{CALCULATED} /verify/audit/ /odds/crash/", LONG_WORK, ONE),
        ("POST", CALCULATED, LONG_WORK, ONE),
        ("GET", f"{LONG} /odds/systems/", LONG_WORK, TEN),
        ("POST", f"{LONG} /odds/crash/", LONG_WORK, TEN),
        ("POST", "/verify/audit/", UPLOADS, TEN),
    ],
)
def test_each_address_takes_its_pool_and_its_limit(db, monkeypatch, method, paths, pool, spent):
    counted = []
    monkeypatch.setattr(limits, "spend", lambda limit, who, n=1: counted.append((limit, n)))
    for path in paths.split():
        counted.clear()
        Client().generic(method, path)
        taken = pool_for(path, method)
        assert (path, (taken.at_once, taken.largest_body, taken.limits), counted) == (
            path,
            pool,
            spent,
        )
