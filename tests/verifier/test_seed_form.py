"""Text in place of a server seed accuses no one, and a wrong seed still does."""

import hashlib
import hmac
import json

import pytest

from tests.support.history import as_file, audited
from verifier import api
from verifier.audit.seeds import revealed_seeds
from verifier.schemes import OPERATORS

SEED = "5c0e1a" * 10 + "7b3d"
WORDS = [
    "The seed hasn't been revealed yet",
    "Hidden",
    "N/A",
    "まだ公開されていません",
    "Скрыт",
    "-",
]
ON_PAIRS = [
    (operator.slug, scheme)
    for operator in OPERATORS.values()
    for scheme in [each for each in operator.schemes if each.is_on_pair][:1]
]


def dice(seed=SEED, nonce=7, **changes):
    digest = hmac.digest(seed.encode(), f"lucky:{nonce}:0".encode(), "sha256")
    roll = int.from_bytes(digest[:4]) * 10_001 >> 32
    return {
        "server_seed": seed,
        "commitment": hashlib.sha256(seed.encode()).hexdigest(),
        "client_seed": "lucky",
        "nonce": str(nonce),
        "claimed": f"{roll // 100}.{roll % 100:02}",
    } | changes


def sheet(*rows):
    lines = [["operator", "game", *rows[0]], *(["stake", "dice", *row.values()] for row in rows)]
    return "\n".join(map(",".join, lines)).encode()


@pytest.mark.parametrize("words", WORDS)
@pytest.mark.parametrize("more", [{}, {"commitment": ""}])
def test_words_for_a_seed_leave_a_round_and_a_sheet_incomplete(words, more):
    given = dice(server_seed=words, **more)
    answer = api.verify("stake", "dice", **given)
    assert (answer["verdict"], answer["outcomes"]) == ("incomplete", [])
    audit = audited(sheet(dice(nonce=6), given, dice("cd" * 32, server_seed=words, **more)))
    assert (audit.verdict, audit.verified, audit.failed) == ("incomplete", 1, 0)


@pytest.mark.parametrize(("operator", "scheme"), ON_PAIRS, ids=[slug for slug, _ in ON_PAIRS])
def test_no_operator_takes_words_for_a_seed(operator, scheme):
    assert not any(map(scheme.seed_form.fullmatch, WORDS))
    given = dice(server_seed="Not revealed yet", claimed="")
    assert api.verify(operator, scheme.game, **given)["verdict"] in ("incomplete", "invalid")


def test_words_are_incomplete_where_the_seed_is_read_as_bytes_too():
    assert api.verify("duel", "dice", **dice(server_seed="Hidden"))["verdict"] == "incomplete"


@pytest.mark.parametrize(
    "copied",
    [SEED.replace("0", "O", 1), SEED.replace("0", "o"), SEED.replace("1", "l"), SEED + "\\"],
)
def test_a_misread_seed_gets_its_correction_and_a_sheet_makes_it(copied):
    answer = api.verify("stake", "dice", **dice(server_seed=copied))
    assert (answer["verdict"], answer["corrections"]) == ("incomplete", [{"server_seed": SEED}])
    assert audited(sheet(dice(server_seed=copied))).verdict == "verified"
    assert audited(sheet(dice(server_seed=copied, claimed="100.00"))).verdict == "mismatch"


def test_a_look_alike_accuses_no_one_where_seeds_have_any_letters():
    given = dice("5WroZwmskPG0rG9WHkTx", server_seed="5WroZwmskPGOrG9WHkTx", claimed="")
    assert api.verify("just-dice", "dice", **given)["verdict"] == "incomplete"


def test_whatever_hashes_to_the_commitment_is_a_seed():
    assert api.verify("stake", "dice", **dice("Hidden"))["verdict"] == "verified"
    assert api.verify("stake", "dice", **dice("Hidden", claimed="100.00"))["verdict"] == "mismatch"


def test_a_short_seed_with_no_commitment_is_drawn_from():
    assert api.verify("stake", "dice", **dice("my seed", commitment=""))["verdict"] == "computed"


def test_a_well_formed_wrong_seed_is_a_mismatch():
    given = dice(server_seed="cd" * 32)
    assert api.verify("stake", "dice", **given)["verdict"] == "mismatch"
    assert audited(sheet(given)).verdict == "mismatch"


def test_a_seed_given_beside_a_sheet_takes_the_place_of_words():
    audit = audited(sheet(dice(server_seed="Hidden")), seeds=revealed_seeds(SEED))
    assert audit.verdict == "verified"


def test_in_the_houses_own_export_words_for_a_seed_are_its_failure(records):
    seeds = {each["server_seed"] for each in records if each.get("server_seed")}
    assert seeds
    for seed in seeds:
        spoiled = json.loads(json.dumps(records).replace(seed, "Hidden"))
        assert audited(as_file(spoiled)).verdict == "mismatch"
