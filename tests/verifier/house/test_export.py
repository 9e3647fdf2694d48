import copy
import hashlib
import hmac
from decimal import Decimal
from io import BytesIO
from random import Random

import pytest

from games.accounts.services import create_guest
from games.catalogue import GAMES
from games.history import export
from games.rounds import services
from tests.browser.doctoring import ONLY_IN_AN_EXPORT, forgeries, short_history
from tests.support.history import as_file, audited, play_everything
from tests.support.marks import slow
from verifier.engine.typed_json import typed
from verifier.engine.walker import Walker
from verifier.schemes.fairhand.export import KINDS


def of(records, kind, **where):
    return [r for r in records if r["type"] == kind and where.items() <= r.items()]


def codes(records, level="failure"):
    return {f.code for f in audited(as_file(records)).findings if f.level == level}


def test_an_honest_export_is_verified_and_adds_up(records):
    audit = audited(as_file(records))
    assert (audit.verdict, audit.verified, audit.rounds) == ("verified", 31, 31)
    assert (
        Decimal(audit.as_json()["amounts"]["chips"]["result"])
        == Decimal(records[-1]["balance"]) - 1000
    )
    assert audit.terminating_hashes == [of(records, "crash_bet")[0]["proof"]["terminating_hash"]]


@pytest.mark.one_in(6)
@pytest.mark.parametrize("seed", range(6))
def test_an_honest_export_is_never_a_mismatch_wherever_it_is_cut(pit, seed):
    player = create_guest()
    play_everything(player, pit, seed)
    services.start(player=player, rules=GAMES["hilo"], stake=10**6, params={"pricing": "flat"})
    whole = as_file(export.records(player.wallet.pk))
    assert {audited(whole[:end]).verdict for end in [*range(200, len(whole), 997), None]} == {
        "incomplete"
    }


def places(records):
    """Every value that the export's proof rests on."""
    for record in records:
        names = [
            "server_seed",
            "commitment",
            "nonce",
            "status",
            "multiplier",
            "payout",
            "crash_point",
            "balance",
        ]
        yield from ((record, name) for name in names if record.get(name) is not None)
        yield from ((record["outcomes"], n) for n in range(len(record.get("outcomes", ()))))
        proof = record.get("proof") or {}
        yield from (
            (proof, name)
            for name in ("hash", "server_seed", "commitment", "terminating_hash")
            if name in proof
        )


def altered(value, random):
    if isinstance(value, int):
        return value + random.choice([-1, 1, 1000])
    if value in ("won", "lost"):
        return random.choice([each for each in ("won", "lost", "open", "void") if each != value])
    if len(value) == 64:
        return hashlib.sha256(value.encode()).hexdigest()
    if "." in value:
        return str(Decimal(value) + random.choice([Decimal("0.01"), Decimal("-0.01"), 1]))
    return random.choice(
        [face for rules in GAMES.values() for face in rules.faces if face != value]
    )


@pytest.mark.one_in(7)
@pytest.mark.parametrize("part", range(7))
def test_no_single_change_leaves_an_export_verified(records, part):
    random, every_place = Random(7), list(places(records))
    assert len(every_place) >= 31 * 5
    for holder, name in every_place[part::7]:
        honest = holder[name]
        holder[name] = altered(honest, random)
        assert audited(as_file(records)).verdict != "verified", (name, honest, holder[name])
        holder[name] = honest
    assert audited(as_file(records)).verdict == "verified"


def last_chain_bet(records):
    return of(records, "crash_bet", table="chain")[-1]


CHEATS = {
    "announced": lambda r: of(r, "pair")[0].update(next_commitment="a" * 64),
    "round_count": lambda r: r.remove(of(r, "round")[7]),
    "nonce": lambda r: of(r, "round")[1].update(nonce=0),
    "terms": lambda r: of(r, "round")[0]["terms"].update(edge="5.01"),
    "repeated_bet": lambda r: r.insert(-1, last_chain_bet(r)),
    "chain": lambda r: last_chain_bet(r).update(round=last_chain_bet(r)["round"] + 1),
    "record_count": lambda r: r[-1].update(records=3),
    "balance": lambda r: of(r, "grant")[0].update(amount="999.00"),
}


@pytest.mark.parametrize("code", CHEATS)
def test_each_kind_of_cheat_is_named(records, code):
    CHEATS[code](records)
    assert code in codes(records)


def chain_bet(number, secret, salt, anchor, first=1, **changes):
    """A lost bet, worked out from the stated formula."""

    h = int(hmac.new(salt.encode(), bytes.fromhex(secret), "sha256").hexdigest()[:13], 16)
    proof = {"hash": secret, "salt": salt, "terminating_hash": anchor, "first_round": first}
    point = f"{Decimal(max(100, 99 * 2**52 // (2**52 - h))) / 100:.2f}"
    terms = {"rules": 1, "edge": "1.00", "max_profit": "1000000.00"}
    bet = {"type": "crash_bet", "table": "chain", "round": number, "terms": terms, "stake": "1.00"}
    return (
        bet
        | {
            "target": "9999.00",
            "crash_point": point,
            "status": "lost",
            "payout": "0.00",
            "proof": proof,
        }
        | changes
    )


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_cheats_that_leave_each_crash_round_consistent_are_named():
    header = {"type": "header", "format": "fairhand-export", "version": 1}
    second, first = sha("x"), sha(sha("x"))
    one, two = chain_bet(1, first, "s", sha(first)), chain_bet(2, second, "s", sha(first))
    assert codes([header, two, one]) == set()
    assert codes([header, one, chain_bet(2, second, "t", sha(first))]) == {"salt"}
    assert codes([header, two, chain_bet(1, sha("y"), "s", sha(sha("y")))]) == {"chain_overlap"}
    assert codes([header, one | {"target": one["crash_point"]}]) == {"payout"}
    assert audited(as_file([header, two]), walker=Walker(1)).findings[0].code == "limit"


def test_a_dropped_crowd_seed_is_named(records):
    of(records, "crash_bet", table="crowd")[0]["seed"] = "0" * 20
    assert codes(records) == {"seed"}


def test_a_round_left_open_under_a_revealed_seed_fails(records):
    run = next(r for r in of(records, "round") if r["moves"])
    first_card = run["outcomes"][:1] if run["game"] == "hilo" else []
    run.update(moves=[], outcomes=first_card, status="open", payout=None, multiplier="1.00")
    assert "open_round" in codes(records)
    run.update(status="void", payout=run["stake"])
    assert (codes(records) - {"balance", "void"}, codes(records, "gap")) == (set(), {"void"})


def test_each_forgery_gets_its_verdict_in_the_export_and_in_its_csv(pit, player):
    for name, forged, *due in forgeries(short_history(player, pit, list(GAMES), Random(1))):
        assert [audited(as_file(forged)).verdict, codes(forged)] == due, name
        if name not in ONLY_IN_AN_EXPORT:
            export.write_csv(
                [typed(each, KINDS[each["type"]]) for each in forged], rows := BytesIO()
            )
            assert audited(rows.getvalue()).verdict == due[0], name


def test_what_is_worth_a_note_is_no_failure(records):
    first, second, *_, last = of(records, "pair")
    first["client_seed_source"], last["client_seed"] = "house", second["client_seed"]
    last_chain_bet(records)["terms"]["max_profit"] = "2000000.00"
    last_chain_bet(records)["added_later"] = [1]
    assert codes(records, "note") == {
        "house_client_seed",
        "reused_client_seed",
        "terms_changed",
        "self_salted",
    }
    assert audited(as_file(records)).verdict == "verified"


def test_a_secret_seed_leaves_its_rounds_unverified_until_it_is_given(records):
    pair = of(records, "pair")[0]
    seeds, pair["server_seed"] = {pair["commitment"]: pair["server_seed"]}, None
    audit = audited(as_file(records))
    assert (audit.verdict, audit.missing_seeds, audit.money["chips"].priced) == (
        "incomplete",
        {pair["commitment"]: 8},
        31,
    )
    assert audited(as_file(records), seeds=seeds).verdict == "verified"


def test_a_newer_format_is_refused(records):
    records[0]["version"] = 2
    assert "format version 2" in audited(as_file(records)).errors["file"]


@pytest.mark.parametrize(
    "junks",
    [(None, -1), slow((None, "", "1e9", "\ud800", -1, 1.5, [[]], {"a": {}}, ..., "9" * 25))],
    ids=["two kinds", "every kind"],
)
def test_no_value_of_the_wrong_kind_crashes_the_audit(records, junks):
    kinds = [
        of(records, "pair")[0],
        of(records, "round", game="dice")[0],
        of(records, "round", game="hilo")[0],
    ]
    kinds += [last_chain_bet(records), of(records, "crash_bet", table="crowd")[0]]
    verdicts = set()
    for honest in kinds:
        for inner in (None, *(name for name, value in honest.items() if isinstance(value, dict))):
            for name in honest[inner] if inner else honest:
                for junk in junks:
                    record = copy.deepcopy(honest)
                    holder = record[inner] if inner else record
                    holder.pop(name) if junk is ... else holder.update({name: junk})
                    audit = audited(as_file([records[0], kinds[0], record]))
                    as_file([audit.as_json()])
                    verdicts.add(audit.verdict)
    assert verdicts == {"invalid", "mismatch", "incomplete"}


def test_a_garbled_type_is_damage_and_not_cheating(records):
    of(records, "round")[0]["type"] = "Round "
    audit = audited(as_file(records))
    assert (audit.verdict, audit.verified, codes(records, "gap")) == (
        "incomplete",
        30,
        {"unknown_record"},
    )
    of(records, "round")[0]["type"] = 7
    assert audited(as_file(records)).verdict == "invalid"
