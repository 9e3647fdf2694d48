"""A site with a public name never salts a chain itself, and drand's signature goes with each proof."""

import json
import re
import shlex
import subprocess
import time

import pytest

from config.environment import is_public
from games.crash import chains, tables
from games.crash.models import Chain, CrashRound
from games.history import signed
from games.maintenance.restoring import make_safe
from tests.support.crash import DUE_MS, RANDOMNESS, SIGNATURE
from tests.support.history import audited, play_crash
from tests.support.site import Site
from verifier.schemes import OPERATORS

HOUR = 3_600_000
ANSWER = json.dumps({"round": 1000, "signature": SIGNATURE}, separators=(",", ":"))
OF_ROUND_123 = "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92"


def sources():
    return list(Chain.objects.order_by("id").values_list("salt_source", flat=True))


@pytest.fixture
def restored(pit, settings):
    """A public site with no chain to play, an hour before drand's round 1000."""
    settings.IS_PUBLIC, pit.now = True, DUE_MS - HOUR - 1
    make_safe()
    tables.advance("chain", watched=True)
    return pit


@pytest.fixture
def played(restored, player):
    restored.now = DUE_MS
    chains.salt_chain(value=ANSWER)
    play_crash(player, restored, "chain", 101)
    return player.wallet.crash_bets.get().round


def notes(audit):
    return {each.code for each in audit.findings if each.level == "note"}


@pytest.mark.parametrize(
    ("hosts", "public"),
    [
        ("localhost 127.0.0.1 [::1]", False),
        ("LOCALHOST. .localhost play.localhost 127.0.0.2", False),
        ("localhost play.example.org", True),
        ("localhost.example.org", True),
        ("127.example.org", True),
        ("192.168.1.2", True),
        ("*", True),
    ],
)
def test_any_name_but_loopbacks_makes_a_site_public(hosts, public):
    assert is_public(hosts.split()) == public


def test_a_public_table_says_when_it_opens_and_then_does(restored, visitor):
    assert sources() == ["self", "drand:1000"]
    assert "closed until 2023-08-23 15:59:24 UTC" in visitor.get("/crash/chain/").read("#stage")
    assert "15:59:24" in visitor.press("start").read(".notice:not([hidden])")
    restored.now = DUE_MS + HOUR
    tables.advance("chain", watched=True)
    assert len(sources()) == 2  # a late operator gets no second draw
    chains.salt_chain(value=ANSWER)
    assert visitor.get("/crash/chain/").read("#stage") == "Taking bets"
    assert restored.round("chain").chain.salt == RANDOMNESS


def test_a_chain_in_play_finishes_and_its_successor_is_committed_to_in_time(
    pit, settings, monkeypatch, caplog, django_capture_on_commit_callbacks
):
    settings.IS_PUBLIC = True
    monkeypatch.setattr(chains, "RUNNING_OUT", 2)
    Chain.objects.update(length=4)
    pit.now = DUE_MS - 48 * HOUR
    pit.play_out()
    assert sources() == ["self"]
    pit.now = DUE_MS - 24 * HOUR - 1
    with django_capture_on_commit_callbacks(execute=True):
        pit.play_out()
    assert sources() == ["self", "drand:1000"]
    assert "From 2023-08-23 15:59:24 UTC, run" in caplog.text
    for _ in range(5):
        pit.play_out()
    assert CrashRound.objects.filter(table="chain", stage="crashed").count() == 4
    assert sources() == ["self", "drand:1000"]


def test_a_rounds_page_and_its_link_check_the_signature(played, stranger):
    assert SIGNATURE in stranger.get(played.get_absolute_url()).read(".panel .facts")
    assert SIGNATURE in stranger.get("/crash/chains/").text
    record = stranger.client.get(f"{played.get_absolute_url()}?format=json").json()
    walked = stranger.client.get(f"{record['verifier']}&format=json").json()
    assert record["proof"]["salt_signature"] == SIGNATURE
    for answer in (record, walked):
        assert answer["verdict"] == "verified"
        assert [c["ok"] for c in answer["checks"] if c["name"] == "salt_signature"] == [True]


@pytest.mark.parametrize("name", ["export.jsonl", "export.csv"])
def test_an_export_carries_the_signature_to_the_audit(played, visitor, name):
    text = visitor.client.get(f"/account/{name}").getvalue().decode()
    honest = audited(text.encode())
    assert (honest.verified, honest.failed, "salt_date" in notes(honest)) == (1, 0, True)
    text = re.sub(r',"signature":".*"', "", text)  # the house's, which would give an edit away
    forged = audited(text.replace("drand:1000", "drand:1001").encode())
    assert [each.code for each in forged.findings if each.level == "failure"] == ["salt"]
    bare = audited(text.replace(SIGNATURE, "").encode())
    assert (bare.verified, "salt_unchecked" in notes(bare)) == (1, True)


def judged(player):
    receipts = "".join(signed.receipts(player.wallet.pk, None)).encode()
    return audited(receipts, key=next(signed.key_lines()))


def test_receipts_carry_it_too(played, player):
    assert "salt_date" in notes(judged(player))


def test_a_house_that_signs_drands_name_on_its_own_salt_is_proven_a_cheat(pit, player):
    Chain.objects.update(salt_source="drand:1000", salt_signature=SIGNATURE)
    play_crash(player, pit, "chain", 101)
    assert judged(player).proof


@pytest.mark.parametrize(
    ("changes", "verdict", "note"),
    [
        ({}, "computed", ["salt_date"]),
        (
            {"salt_source": "DRAND:1000", "salt_signature": SIGNATURE.upper()},
            "computed",
            ["salt_date"],
        ),
        ({"salt": "5a" * 32}, "mismatch", []),
        ({"salt_source": "drand:123"}, "mismatch", []),
        ({"salt_source": "drand:123", "salt_signature": OF_ROUND_123}, "mismatch", []),
        ({"salt_signature": "0" * 96}, "mismatch", []),
        ({"salt_signature": "c" + "0" * 95}, "mismatch", []),  # the point at infinity
        ({"salt_signature": SIGNATURE[:-2]}, "invalid", []),
        ({"salt_source": "self"}, "invalid", []),
        ({"salt_source": "drand:" + "9" * 30}, "invalid", []),
        ({"salt_signature": ""}, "computed", ["salt_unchecked"]),
        ({"salt_signature": "", "salt_source": "bitcoin:1"}, "computed", ["salt_unchecked"]),
    ],
)
def test_the_verifier_checks_a_salts_signature_or_says_that_it_did_not(changes, verdict, note):
    given = {"hash": "ab" * 32, "salt": RANDOMNESS, "salt_source": "drand:1000"}
    scheme = OPERATORS["fairhand"].scheme("crash")
    report = scheme.verify(given | {"salt_signature": SIGNATURE} | changes)
    assert (report.verdict, [each.code for each in report.notes]) == (verdict, note)


@pytest.mark.slow
def test_the_command_that_a_new_public_site_prints_opens_its_table(tmp_path):
    hosts = "play.example.org,127.0.0.1"
    with Site(tmp_path, workers=1, fresh=True, FAIRHAND_HOSTS=hosts) as site:
        ((source, salt),) = site.sql("SELECT salt_source, salt FROM crash_chain")
        number = int(source.removeprefix("drand:"))
        assert salt is None
        assert 3_000 < 1_692_803_367 + 3 * (number - 1) - time.time() < 3_604
        (command,) = re.findall(r"fairhand (chain salt .*)", site.log)
        assert f"quicknet/rounds/{number})" in command
        assert command in site.run("chain", "status").stdout
        visitor = site.guest("/crash/chain/")
        assert "closed until" in visitor.get("/crash/chain/").read("#stage")

        site.sql("UPDATE crash_chain SET salt_source = 'drand:1000'")  # a round that is out
        script = f"curl() {{ echo {shlex.quote(ANSWER)}; }}; {shlex.join(site.command)} {command}"
        subprocess.run(["sh", "-c", script], env=site.env, check=True)
        assert visitor.get("/crash/chain/").read("#stage") == "Taking bets"
