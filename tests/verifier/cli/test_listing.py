import csv
import hmac
import json
import subprocess
import sys
from hashlib import sha256
from itertools import islice

import pytest

from games.fair.chain import walk
from tests.support.site import clean_environment
from verifier.chains.eras import ChainGame
from verifier.cli import verify
from verifier.engine.walker import Walker
from verifier.schemes import OPERATORS
from verifier.verify import first_checked

SEED = "5f" * 32
PAIR = ["--server-seed", SEED, "--client-seed", "my {seed}", "--nonce", "7"]
LISTED = [
    pytest.param(operator.slug, scheme, id=f"{operator.slug}-{scheme.game}")
    for operator in OPERATORS.values()
    for scheme in operator.schemes
    if any(field.name == "rounds" for field in scheme.fields)
]


def run(capsys, *arguments):
    code = verify.main(list(arguments))
    return code, *capsys.readouterr()


def stake_roll(nonce):
    digest = hmac.digest(SEED.encode(), f"my {{seed}}:{nonce}:0".encode(), "sha256")
    return "{}.{:02}".format(*divmod(int.from_bytes(digest[:4]) * 10_001 >> 32, 100))


def test_a_listing_goes_past_the_pages_limit_with_the_rolls_of_the_recipe(capsys):
    code, out, err = run(capsys, "stake", "dice", *PAIR, "--rounds", "2500", "--csv")
    rows = [[str(nonce), stake_roll(nonce)] for nonce in range(7, 2_507)]
    assert list(csv.reader(out.splitlines())) == [["nonce", "outcomes"], *rows]
    assert code == 0
    assert err.startswith("computed: Nothing shows yet that this server seed was fixed")


@pytest.mark.parametrize("game", ["dice", "keno"])
def test_text_json_and_csv_hold_what_one_verification_holds(capsys, game):
    given = {"server_seed": SEED, "client_seed": "my {seed}", "nonce": "7", "rounds": "3"}
    whole = OPERATORS["stake"].scheme(game).verify(given).listing
    arguments = ["stake", game, *PAIR, "--rounds", "3"]
    assert list(csv.DictReader(run(capsys, *arguments, "--csv")[1].splitlines())) == whole
    text = run(capsys, *arguments)[1]
    assert "\n".join("  ".join(row.values()) for row in whole) in text
    assert text.splitlines()[-1].startswith("computed: ")
    printed = run(capsys, *arguments, "--json")[1]
    assert json.loads(printed)["rounds"] == whole
    assert printed == json.dumps(json.loads(printed), indent=2) + "\n"


def test_json_of_many_batches_is_one_document(capsys):
    answer = json.loads(run(capsys, "stake", "dice", *PAIR, "--rounds", "2001", "--json")[1])
    assert [row["outcomes"] for row in answer["rounds"]] == list(map(stake_roll, range(7, 2_008)))


def test_a_seed_that_fails_its_commitment_gives_no_table(capsys, client):
    arguments = ["stake", "dice", *PAIR, "--rounds", "3", "--csv", "--commitment"]
    code, out, err = run(capsys, *arguments, "ab" * 32)
    assert (code, out) == (1, "")
    assert err.splitlines()[-1].startswith("mismatch: This server seed is not the one")
    assert run(capsys, *arguments, sha256(SEED.encode()).hexdigest())[1].count("\n") == 4
    query = f"server_seed={SEED}&client_seed=a&nonce=1&rounds=3&commitment={'ab' * 32}"
    assert client.get(f"/verify/stake/dice/?format=csv&{query}").json()["verdict"] == "mismatch"


@pytest.mark.parametrize("rounds", ["0", "many", str(2**63 - 1)])
def test_a_count_that_cannot_be_listed_is_refused_before_any_row(capsys, rounds):
    code, out, err = run(capsys, "stake", "dice", *PAIR, "--rounds", rounds, "--csv")
    assert (code, out) == (2, "")
    assert "error rounds: " in err


def test_a_chain_is_listed_back_to_its_first_round_and_says_so(capsys):
    code, out, err = run(capsys, "stake", "crash", "--round", "2100", "--rounds", "9999", "--csv")
    rows = list(csv.DictReader(out.splitlines()))
    assert [int(row["round"]) for row in rows] == list(range(2_100, 0, -1))
    anchor = "78a9757d3be42b74a3f70239078ad9317125fe9ee630d5bdada46de963e56752"
    assert sha256(rows[-1]["hash"].encode()).hexdigest() == anchor
    assert code == 0
    assert "no further: 2,100 rounds" in err


def test_rounds_that_count_back_from_0_cannot_run_in_a_spreadsheet(capsys):
    flags = ["--hash", SEED, "--salt", "s", "--rounds", "9", "--commitment", walk(SEED, 2), "--csv"]
    out = run(capsys, "fairhand", "crash", *flags)[1]
    assert [row[0] for row in csv.reader(out.splitlines())] == ["round", "0", "'-1"]


def test_a_range_with_no_round_in_it_is_still_json(capsys):
    flags = ["--hash", SEED, "--salt", "s", "--rounds", "9", "--commitment", SEED, "--round", "1"]
    answer = json.loads(run(capsys, "fairhand", "crash", *flags, "--first-round", "1", "--json")[1])
    assert (answer["verdict"], answer.get("rounds")) == ("mismatch", None)


def test_a_reader_that_leaves_ends_an_endless_listing_without_a_word():
    command = [sys.executable, "manage.py", "verify", "fairhand", "limbo", *PAIR, "--csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": clean_environment()}
    with subprocess.Popen([*command, "--rounds", str(10**15)], **pipes) as process:
        assert process.stdout.readline() == b"nonce,outcomes\r\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def starts(scheme):
    """Inputs to list from: on each known chain, just past each change of era."""
    given = {f.name: f.example or next(iter(f.choices), SEED) for f in scheme.fields if f.required}
    if scheme.is_on_pair:
        seed = SEED if scheme.seed_form.fullmatch(SEED) else f"{SEED}_{SEED}"
        return [given | {"server_seed": seed, "client_seed": "é{0}", "nonce": "98"}]
    if not (isinstance(scheme, ChainGame) and scheme.chains):
        is_any = isinstance(scheme, type(OPERATORS["any"].schemes[0]))
        known = OPERATORS["stake"].scheme("crash").eras[0].chain.latest[1]
        return [{"hash": known} if is_any else {"hash": SEED, "salt": "pepper"}]
    return [
        {"hash": era.chain.at(number)[1]}
        for era in scheme.eras
        if era.chain
        for number in (era.chain.latest[0], era.rounds.start + 2, era.rounds.stop + 2)
        if era.chain.offset + 9 < number <= era.chain.latest[0]
    ]


@pytest.mark.one_in(5)
@pytest.mark.parametrize(("operator", "scheme"), LISTED)
def test_every_games_stream_is_its_one_round_checker(operator, scheme):
    for given in starts(scheme):
        report = first_checked(operator, scheme.game, given, Walker())
        assert report.rounds, report.errors
        count = 40 if scheme.game in ("dice", "limbo") else 4
        rows = list(islice(report.rounds.rows(10**9), count))
        assert len(rows) == count
        for number, outcomes, *link in rows:
            alone = scheme.verify(given | ({"hash": link[0]} if link else {"nonce": number}))
            results = alone.extra.get("candidates", {"": ",".join(alone.outcomes)}).values()
            assert outcomes == " or ".join(dict.fromkeys(results))
            assert alone.extra.get("round") in (None, int(number))
