import hashlib
import io
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command

from games.crash import beacons, chains, tables
from games.crash.models import Chain, CrashRound
from tests.support.crash import DUE_MS, HEADER, HEADER_HASH, RANDOMNESS, SIGNATURE

MINED_MS = 1_713_571_767_000  # HEADER's time
# The header of Bitcoin's first block, of 2009.
GENESIS = (
    "01000000" + "00" * 32 + "3ba3edfd7a7b12b27ac72c3e67768f617fc81bc3888a51323a9fb8aa4b1e5e4a"
    "29ab5f49ffff001d1dac2b7c"
)
HOUR = 3_600_000


def chain(*arguments):
    out = io.StringIO()
    call_command("chain", *arguments, stdout=out)
    return out.getvalue()


def waiting_for(source):
    return Chain.objects.get(salt_source=source).pk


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


def test_a_block_is_taken_only_by_a_header_with_todays_work(pit):
    pit.now = 0
    chain("new", "--length=10", "--bitcoin=840000")
    pit.now = MINED_MS
    for wrong in (HEADER_HASH, "0" * 64, HEADER[2:]):
        with pytest.raises(CommandError, match="160 hex digits"):
            chain("salt", wrong, "--yes")
    for wrong in (GENESIS, "0" * 160, HEADER[:-1] + "d"):
        with pytest.raises(CommandError, match="less work"):
            chain("salt", wrong, "--yes")
    assert HEADER_HASH in chain("salt", HEADER.upper(), "--yes")
    assert Chain.objects.get(salt_source="bitcoin:840000").salt == HEADER_HASH


@pytest.mark.parametrize(
    ("published", "why"),
    [(1_000, "mined at 2024-04-20 00:09:27 UTC, before"), (-3 * HOUR, "still to come")],
)
def test_a_block_is_mined_between_its_chains_publication_and_now(pit, published, why):
    pit.now = MINED_MS + published
    chain("new", "--length=10", "--bitcoin=840000")
    with pytest.raises(CommandError, match=why):
        chain("salt", HEADER, "--yes")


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
    pit.now = DUE_MS - 1
    chain("new", "--length=2", "--bitcoin=840000")
    chain("new", "--length=5", "--drand=1000")
    chain("new", "--length=5", "--bitcoin=840001")
    pit.now = MINED_MS
    chain("salt", HEADER, "--yes", f"--chain={waiting_for('bitcoin:840000')}")
    for _ in range(5):
        pit.play_out()
    assert "This table is closed" in visitor.get("/crash/chain/").read("#stage")
    assert "closed" in visitor.press("start").read(".notice:not([hidden])")
    with pytest.raises(CommandError, match="value of bitcoin:840000"):
        chain("salt", HEADER, f"--chain={waiting_for('bitcoin:840001')}")
    chain("salt", SIGNATURE, f"--chain={waiting_for('drand:1000')}")
    assert tables.advance("chain", watched=True).number == 4
    assert [
        r.chain.first_round for r in CrashRound.objects.filter(table="chain").order_by("number")
    ] == [1, 2, 2, 4, 4]
