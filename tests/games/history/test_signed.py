"""Receipts, statements and signed exports, read here without the code that writes them."""

import hashlib
import json
import re
from base64 import b64decode
from decimal import Decimal
from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts import signing
from games.accounts.models import StoredReceipt, Wallet
from games.accounts.services import create_guest
from games.catalogue import GAMES
from games.crash import bets
from games.maintenance.player_removal import delete_account
from games.maintenance.restoring import make_safe
from games.rounds import services
from games.wallet.services import refill
from tests.support.play import play_at_random

NOTE = re.compile(r"(fairhand-receipt/1\n(.*)\n)\n— fairhand (\S+)\n")
RFC_8032_SEED = "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"
RFC_8032_PUBLIC = "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"


def opened(text, keys=None):
    """What each note says, once its signature is checked against the key that it names."""
    lines = re.findall(r"^fairhand\+(\w{8})\+(\S+)$", keys or text, re.MULTILINE)
    public = {bytes.fromhex(id_): b64decode(key)[1:] for id_, key in lines}
    for signed, _, signature in (found := NOTE.findall(text)):
        raw = b64decode(signature)
        Ed25519PublicKey.from_public_bytes(public[raw[:4]]).verify(raw[4:], signed.encode())
    return [json.loads(body) for _, body, _ in found]


def fetched(visitor, query=""):
    return opened(visitor.download(f"/account/receipts.txt{query}").decode())


def sent(visitor, action, path=None, **typed):
    path, form = path or visitor.page.form(action, **typed)
    response = visitor.client.post(path, form, headers={"HX-Request": "true"})
    facts = visitor._arrive(response, path).soup.select_one("#facts")["data-facts"]
    return json.loads(facts)["signed"]


def test_receipts_follow_every_change_and_end_as_the_export(player, visitor, pit):
    play_at_random(player, Random(3), rounds=12)
    for slug in ("chain", "crowd"):
        bets.place(player=player, slug=slug, stake=10**6, target=150)
        pit.play_out(slug)
    receipts = fetched(visitor)
    assert [each["serial"] for each in receipts] == list(range(1, len(receipts) + 1))

    def name(record):
        return record.get("id") or record.get("commitment")

    def total(field):
        return sum(Decimal(record.get(field) or 0) for record in last.values())

    last, announced = {}, None
    for receipt in receipts:
        record = receipt["record"]
        if record["type"] == "pair" and name(record) not in last:
            assert (record["commitment"], record["server_seed"]) == (announced, None)
        last[name(record)], announced = record, receipt["next_commitment"]
        assert Decimal(receipt["balance"]) == total("amount") - total("stake") + total("payout")
    _, *exported, _ = map(json.loads, visitor.download("/account/export.jsonl").splitlines())
    # A bet's own receipt tells of its nonce, so the pair in use was last signed when it opened.
    next(each for each in exported if each.get("server_seed", "") is None)["rounds"] = 0
    assert {name(record): record for record in exported} == last


def test_an_answer_carries_its_receipts_and_a_repeat_the_same(visitor):
    form = visitor.get("/hilo/").form("start", stake="2")
    first = sent(visitor, "start", form)
    receipts = opened("".join(first["receipts"]), first["key"])
    assert [(each["serial"], each["record"]["type"], each["balance"]) for each in receipts] == [
        (2, "pair", "1000.00"),
        (3, "round", "998.00"),
    ]
    again = sent(visitor, "start", form)
    assert (first["serial"], again["serial"], again["receipts"][1:]) == (3, 3, first["receipts"])
    assert fetched(visitor, "?after=1") == receipts
    assert fetched(visitor, "?after=3") == []


def test_a_receipt_that_was_rolled_back_is_never_sent(visitor):
    visitor.get("/hilo/")
    refused = sent(visitor, "start", stake="1001")  # its pair was opened and signed for first
    assert "more than your balance" in visitor.page.text
    assert (refused["serial"], len(refused["receipts"]), len(fetched(visitor))) == (1, 1, 1)


def test_a_refill_is_signed(player, visitor):
    Wallet.objects.update(balance=10**6)
    refill(player=player)
    first, second = fetched(visitor)
    assert (second["record"]["amount"], second["balance"]) == ("999.00", "1000.00")
    assert second["next_commitment"] == first["next_commitment"] is not None


def test_a_crash_bet_is_signed_at_each_step_and_proved_only_after_the_crash(player, visitor, pit):
    pit.open(300)
    by_hand, by_target, gone = player, create_guest(), create_guest()
    bets.place(player=by_hand, slug="chain", stake=10**6, target=None)
    bets.withdraw(player=by_hand, slug="chain")
    for who, target in ((by_hand, None), (by_target, 101), (gone, 101)):
        bets.place(player=who, slug="chain", stake=10**6, target=target)
    pit.fly(2_000)
    bets.cash_out(player=by_hand, slug="chain")
    delete_account(player=gone)
    pit.play_out()

    def steps(receipts):
        records = [each["record"] for each in receipts[1:]]
        return [(each["status"], each["crash_point"], bool(each["proof"])) for each in records]

    flown = [("open", None, False), ("won", None, False), ("won", "3.00", True)]
    assert steps(fetched(visitor)) == [("open", None, False), ("withdrawn", None, False), *flown]
    other = "".join(signing.stored(by_target.wallet))
    assert steps(opened(other, visitor.download("/fair/key").decode())) == flown
    assert StoredReceipt.objects.count() == 6 + 4


def test_a_crash_settles_any_number_of_bets_in_the_same_statements(pit):
    def statements(players):
        for each in players:
            bets.place(player=each, slug="chain", stake=10**6, target=10**6)
        pit.fly(0)
        with CaptureQueriesContext(connection) as queries:
            pit.play_out()
        assert not players[0].wallet.crash_bets.filter(payout=None).exists()
        return len(queries)

    players, counts = [create_guest() for _ in range(6)], []
    for some in (players[:1], players):
        pit.open(300)
        counts.append(statements(some))
    assert counts[0] == counts[1]


def test_statements_and_the_export_are_signed_and_use_no_serial(player, visitor):
    play_at_random(player, Random(1), rounds=5)
    serial = fetched(visitor)[-1]["serial"]
    *body, end = visitor.download("/account/export.jsonl").splitlines(keepends=True)
    (signature,) = opened(json.loads(end)["signature"], json.loads(body[0])["keys"][0])
    digest = hashlib.sha256(b"".join(body)).hexdigest()
    assert signature["record"] == {"type": "export", "sha256": digest}

    query = f"?pair={json.loads(body[2])['commitment']}"
    stated = opened(visitor.download(f"/account/evidence.txt{query}").decode())
    assert [each["record"] for each in stated] == [json.loads(line) for line in body[2:8]]
    assert {(each["serial"], each["statement"]) for each in [signature, *stated]} == {
        (serial, True)
    }
    assert fetched(visitor)[-1]["serial"] == serial


def test_a_restore_is_announced_in_a_new_epoch(player, visitor, pit):
    services.start(player=player, rules=GAMES["hilo"], stake=10**6, params={"pricing": "flat"})
    before = fetched(visitor)
    make_safe()
    restore, void, *pairs = fetched(visitor, "?after=0")
    assert restore["record"] == {
        "type": "restore",
        "previous_epoch": before[0]["epoch"],
        "last_serial": 3,
    }
    assert (restore["serial"], restore["epoch"] == before[0]["epoch"]) == (1, False)
    assert (void["record"]["status"], void["balance"]) == ("void", "1000.00")
    assert [bool(each["record"]["server_seed"]) for each in pairs] == [True, False, True]
    assert fetched(visitor, "?after=99") == [restore]
    assert fetched(visitor) == [*before, restore, void, *pairs]


def test_a_new_key_signs_from_then_on_and_the_old_one_stays_listed(player, visitor, settings):
    old, before = visitor.download("/fair/key"), fetched(visitor)
    settings.SIGNING_KEY = bytes.fromhex(RFC_8032_SEED)
    new = visitor.download("/fair/key")
    assert b64decode(new.split(b"+", 2)[2]).hex() == "01" + RFC_8032_PUBLIC
    assert visitor.download("/fair/keys") == new + old
    visitor.get("/dice/")
    assert len(opened("".join(sent(visitor, "start")["receipts"]), new.decode())) == 2
    assert fetched(visitor)[:1] == before


@pytest.mark.parametrize("after", ["", "-1", "x", "9" * 19, "1%00"])
def test_a_bad_serial_is_named(visitor, after):
    page = visitor.get(f"/account/receipts.txt?after={after}")
    assert (page.status, "serial of a receipt" in page.text) == (400, True)
