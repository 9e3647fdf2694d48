import csv
import hashlib
import hmac
import io
import random
from itertools import pairwise

import pytest

from games.history import export
from games.rounds import seeds as seed_pairs
from tests.support.history import audited as audit_of
from tests.support.play import play_at_random
from verifier.audit.seeds import revealed_seeds

SEED = "ab12" * 16
HASH = hashlib.sha256(SEED.encode()).hexdigest()


def dice(nonce, client="mine", **changes):
    digest = hmac.digest(SEED.encode(), f"{client}:{nonce}:0".encode(), "sha256")
    roll = int.from_bytes(digest[:4]) * 10_001 >> 32
    pair = {"server_seed": SEED, "commitment": HASH, "client_seed": client, "nonce": nonce}
    claimed = f"{roll // 100}.{roll % 100:02}"
    return {"operator": "stake", "game": "dice", **pair, "claimed": claimed} | changes


def sheet(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", **dialect).writerows(
        [rows[0], *(r.values() for r in rows)]
    )
    return out.getvalue()


def audited(text, seeds=""):
    return audit_of(text.encode(), seeds=revealed_seeds(seeds))


def codes(audit):
    return [each.code for each in audit.findings]


ROWS = [dice(nonce) for nonce in range(3)]
CLEAN = sheet(ROWS)
SAVED = {
    "clean": CLEAN,
    "title": f'My "bets, 2026\n,,,\n\n{CLEAN}',
    "blank rows": CLEAN.replace("\n", "\n\n,,,,,,\n"),
    "decimal commas": sheet(ROWS, delimiter=";").replace(".", ","),
    "tabs": sheet(ROWS, delimiter="\t"),
    "sep line": "sep=~\n" + sheet(ROWS, delimiter="~"),
    "upper case": CLEAN.replace("operator,game", "OPERATOR, Game ").replace(
        "stake,dice", "Stake,DICE"
    ),
    "full width": CLEAN.replace("stake", "ｓｔａｋｅ").replace(",1,", ",１,"),
    "camel case": CLEAN.replace("_seed", "Seed"),
    "labels": CLEAN.replace("claimed", "Result you were shown"),
    "reversed": sheet([dict(reversed(row.items())) for row in ROWS]),
    "padded": CLEAN.replace(",", " , "),
    "padded quotes": sheet(ROWS, quoting=csv.QUOTE_ALL).replace(",", ", "),
    "header again": sheet(ROWS[:1]) + sheet(ROWS[1:]),
    "total": CLEAN + "Total,,,,,3,\n",
    "no last line end": CLEAN.rstrip(),
    "padded with NULs": CLEAN + "\0" * 100,
    "guarded": sheet([dice(n, "=1+1", client_seed="'=1+1") for n in range(3)]),
    "spaces in the seed": sheet([dice(n, " mine ") for n in range(3)]),
    "stray space": sheet([dice(n, client_seed="mine ") for n in range(3)]),
    "seed that looks damaged": sheet([dice(n, "1.2E+63") for n in range(3)]),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_verifies_however_it_was_saved(how):
    audit = audited(SAVED[how])
    assert (audit.verdict, audit.verified) == ("verified", 3)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"server_seed": "1.2E+63"}, "scientific notation"),
        ({"commitment": "1,2E+63"}, "scientific notation"),
        ({"claimed": "####"}, "error mark"),
        ({"client_seed": "#NAME?"}, "error mark"),
        ({"claimed": "04. Mai"}, "date"),
        ({"claimed": "45416"}, "date"),
        ({"client_seed": "2026-01-02"}, "date"),
        ({"server_seed": SEED[:50]}, "shortened"),
        ({"commitment": HASH[:50]}, "64 hex digits"),
        ({"client_seed": "1234567890123450000"}, "rounded"),
        ({"claimed": f"{float(dice(1)['claimed']):.0f}"}, "decimals hidden"),
        ({"client_seed": "m?ne"}, "lost a character"),
        ({"client_seed": "mi\0ne"}, "lost a character"),
        ({"client": "007", "client_seed": "7"}, "leading zeros"),
    ],
)
def test_a_destroyed_value_is_a_gap_that_says_so(changes, said):
    audit = audited(sheet([dice(0), dice(1, **changes)]))
    (finding,) = audit.findings
    assert (audit.verdict, audit.verified, finding.code, finding.line) == (
        "incomplete",
        1,
        "damaged",
        3,
    )
    assert said in finding.message


def test_a_wrong_result_fails_with_a_hint_and_a_link():
    (finding,) = audited(sheet([dice(5, claimed=dice(6)["claimed"])])).findings
    assert (finding.level, finding.code) == ("failure", "outcome")
    assert "nonce" in finding.message.lower()
    assert finding.link.startswith("/verify/stake/dice/?")


def test_one_spelling_of_a_seed_must_fit_all_its_rows():
    assert audited(sheet([dice(0, "mine "), dice(1, client_seed="mine ")])).failed == 1


def test_a_missing_seed_is_looked_up_or_awaited():
    text = sheet([dice(0, server_seed="")])
    assert audited(text, SEED).verdict == "verified"
    assert audited(text).missing_seeds == {HASH: 1}


def test_rows_without_a_commitment_are_only_computed():
    audit = audited(sheet([dice(n, commitment="") for n in range(2)]))
    assert (audit.verdict, audit.unverified, audit.computed) == ("computed", 2, 2)


def test_an_unknown_game_is_said_once():
    audit = audited(sheet([dice(n, game="slots") for n in range(2)]))
    assert (audit.unverified, codes(audit)) == (2, ["unknown_game"])


def test_a_file_cut_anywhere_in_its_last_row_never_fails_or_verifies():
    for cut in range(2, len(CLEAN.splitlines()[-1]) + 1):
        assert audited(CLEAN[:-cut]).verdict in ("incomplete", "computed"), cut
    assert codes(audited(CLEAN[:-30])) == ["cut_short"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN.replace("operator", "where"), "column named operator"),
        (CLEAN.replace("claimed", "Nonce"), "both hold nonce"),
        (CLEAN.replace("mine", '"mine', 1), "never closes"),
    ],
)
def test_an_unclear_table_is_refused_with_the_cause(text, said):
    assert said in audited(text).errors["file"]


@pytest.fixture
def house(player):
    play_at_random(player, random.Random(1), rounds=5)
    seed_pairs.rotate(player=player, client_seed=" =é ")
    play_at_random(player, random.Random(2), rounds=10, rotate_every=10)
    with export.spooled(export.records(player.wallet.pk), export.write_csv) as file:
        return list(csv.DictReader(io.StringIO(file.read().decode())))


def test_the_house_csv_verifies_sorted_padded_or_with_decimal_commas(house):
    commas = [{name: cell.replace(".", ",") for name, cell in row.items()} for row in house]
    padded = [{name: f" {cell} " for name, cell in row.items()} for row in house]
    for text in (sheet(house), sheet(house[::-1]), sheet(commas, delimiter=";"), sheet(padded)):
        audit = audited(text)
        assert (audit.verdict, audit.verified) == ("verified", 15)


def test_in_the_house_csv_damage_is_a_gap_and_a_changed_payout_a_failure(house):
    for name in ("server_seed", "commitment", "client_seed", "nonce", "claimed", "stake", "payout"):
        audit = audited(sheet([row | {name: "1.2E+63"} for row in house[:5]]))
        assert audit.verdict == "incomplete", name
        assert "scientific notation" in audit.findings[0].message
    assert codes(audited(sheet([house[0] | {"payout": "77.77"}, *house[1:]]))) == ["payout"]


def test_in_the_house_csv_a_lost_column_or_a_garbled_word_is_never_a_failure(house):
    for name in house[0]:
        without = [{key: cell for key, cell in row.items() if key != name} for row in house]
        assert audited(sheet(without)).verdict != "mismatch", name
    with_moves = next(row for row in house if row["moves"])
    for name in ("moves", "claimed", "status"):
        assert codes(audited(sheet([with_moves | {name: "<b>"}]))) == ["damaged"], name


def test_two_downloads_joined_are_one_history_though_the_first_lacks_a_seed(house):
    earlier = [row | {"server_seed": ""} for row in house[:9]]
    earlier[-1] |= {"status": "open", "payout": ""}
    audit = audited(sheet(earlier) + sheet(house))
    assert (audit.verdict, audit.rounds, audit.money["chips"].rounds) == ("verified", 15, 15)


def test_claims_in_a_sheet_with_no_rules_column_are_checked(house):
    bare = [{name: cell for name, cell in row.items() if name != "rules"} for row in house]
    lost = next(row for row in bare if row["status"] == "lost")
    assert codes(audited(sheet([lost | {"status": "won"}])))[0] == "status"


def test_rows_are_compared_with_each_other():
    assert audited(sheet([dice(1, id="a"), dice(1, id="b")])).failed == 1
    assert audited(sheet([dice(1), dice(1)])).rounds == 1


def test_the_headline_says_when_no_payout_was_checked_and_an_unread_column_is_named():
    audit = audited(sheet([dice(1, Balance="5")]))
    assert "No payout was given" in audit.summary
    assert "Balance" in audit.findings[0].message


@pytest.mark.parametrize(
    ("true", "saved", "verdict"),
    [
        ("café", "cafe\u0301", "verified"),
        ("café", "cafÃ©", "verified"),
        ("my seed", "my\xa0seed", "verified"),
        ("12.50", "12.5", "incomplete"),
        ("mine ", "mine", "incomplete"),
        ("日本", "“ú–{", "incomplete"),
    ],
)
def test_a_client_seed_that_saving_changed_accuses_no_one_and_excuses_no_one(true, saved, verdict):
    rows = [dice(nonce, true, client_seed=saved) for nonce in range(12)]
    assert audited(sheet(rows)).verdict == verdict
    rows = [dice(nonce, saved) for nonce in range(12)]
    rows[0]["claimed"] = rows[1]["claimed"]
    assert audited(sheet(rows)).failed == 1


def crash_rows(top, count, first=1):
    """Rounds of an unknown chain, each tied to the one before."""
    hashes = [top]
    for _ in range(count):
        hashes.insert(0, hashlib.sha256(hashes[0].encode()).hexdigest())
    for number, (before, link) in enumerate(pairwise(hashes), first):
        h = int(hmac.new(b"salt", bytes.fromhex(link), "sha256").hexdigest()[:13], 16)
        point = max(100, 99 * 2**52 // (2**52 - h))
        proof = {"hash": link, "previous_hash": before, "salt": "salt", "round": number}
        yield {"operator": "custom", "game": "crash", **proof, "claimed": f"{point / 100:.2f}"}


def test_crash_rows_must_link_as_their_numbers_say():
    rows, stranger = list(crash_rows(SEED, 8)), next(crash_rows(HASH[::-1], 1, first=4))
    assert audited(sheet(rows[::-2])).verdict == "verified"
    assert codes(audited(sheet([*rows[:3], stranger, *rows[4:]]))) == ["link", "link"]
    assert codes(audited(sheet([*rows[:-1], rows[-1] | {"round": 9}]))) == ["link"]
    unnumbered = [row | {"round": ""} for row in (*rows[:3], stranger, *rows[4:])]
    assert set(codes(audited(sheet(unnumbered)))) == {"unlinked"}


def test_a_point_that_may_mark_thousands_accuses_no_one():
    def paid(stake, payout):
        won = dice(0, condition="above", target="1,00", stake=stake, payout=payout)
        return audited(sheet([won], delimiter=";"))

    assert paid("1000", "1000").verdict == paid("1.000", "1.000").verdict == "verified"
    for audit in paid("1000", "1.000"), paid("1.000", "1.000,00"):
        assert (audit.verdict, codes(audit)) == ("incomplete", ["damaged"])
    assert paid("1000", "1.001").verdict == "mismatch"
