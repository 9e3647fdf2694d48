import hashlib
import io
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command

from games.crash import beacons, chains, tables
from games.crash.models import Chain, CrashRound

# drand quicknet's round 1000, from github.com/drand/drand-client.
SIGNATURE = "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39"
RANDOMNESS = "fe290beca10872ef2fb164d2aa4442de4566183ec51c56ff3cd603d930e54fdd"
DUE_MS = (1_692_803_367 + 999 * 3) * 1_000
BLOCK = "0" * 18 + "ab" * 23
# Bitcoin's genesis block: version, previous block, Merkle root, time, bits and nonce.
HEADER = (
    "01000000" + "00" * 32 + "3ba3edfd7a7b12b27ac72c3e67768f617fc81bc3888a51323a9fb8aa4b1e5e4a"
    "29ab5f49ffff001d1dac2b7c"
)
HEADER_HASH = "000000000019d6689c085ae165831e934ff763ae46a2a6c172b3f1b60a8ce26f"


def chain(*arguments):
    out = io.StringIO()
    call_command("chain", *arguments, stdout=out)
    return out.getvalue()


def shorten_first_chain(to):
    Chain.objects.update(length=to)


def test_each_rounds_hash_hashes_to_the_one_before_across_checkpoints(db):
    made = chains.make_chain(length=4_500, source="self")
    made.first_round = 11
    hashes = [chains.hash_of(made, 4_510)]
    for _ in range(4_500):
        hashes.append(hashlib.sha256(hashes[-1].encode()).hexdigest())
    assert (hashes[-1], made.checkpoints.count()) == (made.terminating_hash, 3)
    for position in (1, 500, 501, 2_500, 2_501):
        assert chains.hash_of(made, 10 + position) == hashes[4_500 - position]


def test_a_drand_salt_is_checked_and_taken_once(pit, stranger):
    pit.now = DUE_MS - 1
    assert "round 1000" in chain("new", "--length=10", "--drand=1000")
    for wrong in (
        RANDOMNESS,
        "0" * 96,
        "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92",
    ):
        with pytest.raises(CommandError, match="signature"):
            chain("salt", wrong)
    assert RANDOMNESS in chain("salt", SIGNATURE)
    assert RANDOMNESS in stranger.get("/crash/chains/").text
    with pytest.raises(CommandError, match="salted once"):
        chain("salt", SIGNATURE)


def test_a_block_is_taken_by_its_header_and_no_slip_in_one_passes(pit):
    chain("new", "--length=10", "--bitcoin=1")
    with pytest.raises(CommandError, match="mined at 2009-01-03 18:15:05 UTC, before"):
        chain("salt", HEADER)
    Chain.objects.update(published_at=datetime(2009, 1, 3, tzinfo=UTC))
    for wrong in ("0" * 64, "0" * 63 + "1", BLOCK[1:], "0" * 160, HEADER[:-1] + "d", HEADER[2:]):
        with pytest.raises(CommandError, match="header"):
            chain("salt", wrong)
    assert HEADER_HASH in chain("salt", HEADER.upper())
    assert Chain.objects.get(salt_source="bitcoin:1").salt == HEADER_HASH


def test_a_drand_round_that_is_due_is_refused(pit):
    pit.now = DUE_MS
    with pytest.raises(CommandError, match="already known"):
        chain("new", "--length=10", "--drand=1000")
    assert beacons.drand_round_after(datetime.fromtimestamp(DUE_MS // 1_000, UTC)) == 1001


def test_a_self_salted_table_makes_its_own_successor(pit):
    shorten_first_chain(2)
    assert "Warning: 2 salted rounds" in chain("status")
    for _ in range(3):
        pit.play_out()
    assert list(Chain.objects.order_by("id").values_list("first_round", flat=True)) == [1, 3]


def test_a_beacon_salted_table_closes_until_its_successor_is_salted(pit, visitor):
    shorten_first_chain(1)
    chain("new", "--length=2", "--bitcoin=2000000")
    chain("salt", BLOCK)
    chain("new", "--length=5", "--bitcoin=2000001")
    for _ in range(5):
        pit.play_out()
    assert "This table is closed" in visitor.get("/crash/chain/").read("#stage")
    assert "closed" in visitor.press("start").read(".notice:not([hidden])")
    with pytest.raises(CommandError, match="value of bitcoin:2000000"):
        chain("salt", BLOCK)
    chain("salt", BLOCK.replace("ab", "cd"))
    assert tables.advance("chain", watched=True).number == 4
    assert [
        r.chain.first_round for r in CrashRound.objects.filter(table="chain").order_by("number")
    ] == [1, 2, 2, 4, 4]
