"""A casino that no one has listed. Each recipe here is written with hashlib alone."""

import hashlib
import hmac
import json
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.fair.budget import Budget
from tests.support.history import audited
from verifier import api
from verifier.cli import audit as command
from verifier.diagnosis.search import Search, Seeds

SERVER, CLIENT, E = hashlib.sha256(b"unlisted").hexdigest(), "lucky{0}", 2**52
COMMITMENT = hashlib.sha256(SERVER.encode()).hexdigest()
DICE = "hash=hmac-sha512 key=server message=client-nonce read=window result=0.00..99.99"


def mac(key, message, algorithm="sha512"):
    key = key if isinstance(key, bytes) else key.encode()
    return hmac.new(key, message.encode(), algorithm).hexdigest()


def sha(text):
    return hashlib.sha512(text.encode()).hexdigest()


def window(text):
    return next(n for at in range(0, 125, 5) if (n := int(text[at : at + 5], 16)) < 10**6)


def cents(number):
    return f"{number // 100}.{number % 100:02}"


def primedice(n):
    return cents(window(mac(SERVER, f"{CLIENT}-{n}")) % 10_000)


def classic(text):
    h = int(text[:13], 16)
    return cents(100 if int(text, 16) % 20 == 0 else (100 * E - h) // (E - h))


def sheet(results, before=""):
    head = "operator,game," * bool(before) + "server_seed,commitment,client_seed,nonce,result"
    rows = (f"{before}{SERVER},{COMMITMENT},{CLIENT},{n},{x}" for n, x in enumerate(results, 1))
    return "\n".join([head, *rows, ""]).encode()


def searched(results, game="dice"):
    return audited(sheet(results), operator="unknown", game=game)


CASINOS = {
    "duckdice": ("dice", 4, lambda n: cents(window(sha(f"{SERVER}{CLIENT}{n}")) % 10_000)),
    "bitvest": ("dice", 3, lambda n: f"{window(mac(f'{CLIENT}|{n}', SERVER)) / 10_000:.4f}"),
    "freebitco.in": (
        "dice",
        4,
        lambda n: round(int(mac(f"{n}:{CLIENT}:{n}", f"{n}:{SERVER}:{n}")[:8], 16) / 429496.7295),
    ),
    "limbo, one nonce behind": (
        "limbo",
        8,
        lambda n: cents(max(100, 97 * E // (E - int(sha(f"{n - 1}_{SERVER}_{CLIENT}")[:13], 16)))),
    ),
    "crash with busts": ("crash", 60, lambda n: classic(mac(SERVER, f"{CLIENT}:{n}", "sha256"))),
    "roulette, keyed by bytes": (
        "roulette",
        9,
        lambda n: int(mac(bytes.fromhex(SERVER), f"{n}:{CLIENT}:0")[:8], 16) % 37,
    ),
    "flip": ("flip", 40, lambda n: "TH"[int(mac(CLIENT, f"{SERVER},{n}")[0], 16) // 8]),
}


@pytest.mark.one_in(4)
@pytest.mark.parametrize("casino", CASINOS)
def test_the_recipe_found_foretells_other_bets(casino):
    game, count, result = CASINOS[casino]
    audit = searched(map(result, range(1, count + 1)), game)
    assert (audit.verdict, audit.verified) == ("verified", count)
    given = {"recipe": audit.as_json()["recipe"], "server_seed": SERVER, "client_seed": CLIENT}
    given |= {"commitment": COMMITMENT, "nonce": "777", "claimed": str(result(777))}
    assert api.verify("custom", game, **given)["verdict"] == "verified"
    other = next(x for n in range(9) if (x := str(result(n))) != given["claimed"])
    assert api.verify("custom", game, **given | {"claimed": other})["verdict"] == "mismatch"


def test_a_chain_is_searched_by_its_hashes_and_salt():
    hashes = [SERVER]
    for _ in range(8):
        hashes.append(hashlib.sha256(hashes[-1].encode()).hexdigest())
    rows = [f"Rocket,crash,{h},salty,{classic(mac(h, 'salty', 'sha256'))}\n" for h in hashes]
    audit = audited("".join(["operator,game,hash,salt,result\n", *rows]).encode())
    assert "key=server message=client read=top52" in audit.as_json()["recipe"]
    assert audit.coverage["outcomes"]["matched"] == 9


@pytest.mark.slow
def test_the_page_names_the_few_bets_that_do_not_fit(client, db):
    results = [primedice(n) for n in range(1, 21)]
    results[0] = results[11] = "99.99"
    results[5] = cents(int(results[5].replace(".", "")) + 1)
    sent = {"file": SimpleUploadedFile("b.csv", sheet(results)), "operator": "unknown"}
    answer = client.post("/verify/audit/?format=json", sent | {"game": "dice"}).json()
    assert (answer["verdict"], answer["recipe"]) == ("mismatch", DICE)
    found = [(each["code"], each["line"]) for each in answer["findings"]]
    assert found == [("outcome", 2), ("outcome", 13), ("near_recipe", 7)]
    assert client.get(answer["recipes"][0]["link"] + "&format=json").json()["verdict"] == "verified"


def test_two_bets_are_too_few_however_often_they_are_told(tmp_path, capsys):
    (file := tmp_path / "bets.csv").write_bytes(sheet(map(primedice, (1, 2))) * 5)
    command.main([str(file), "--operator", "unknown", "--game", "dice", "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert (answer["verdict"], answer["recipe"], answer["verified"]) == ("incomplete", None, 0)
    assert [each["code"] for each in answer["findings"]] == ["more_bets"]
    assert answer["recipes"][0]["recipe"] == DICE


def test_finding_none_accuses_no_one():
    audit = audited(sheet(["12.34"] * 4, "Some Casino,dice,"))
    assert (audit.verdict, [f.code for f in audit.findings]) == ("incomplete", ["no_recipe"])


def test_the_search_stops_with_its_budget():
    with Budget(seconds=0):
        audit = searched(map(primedice, range(1, 5)))
    assert (audit.recipes, [f.code for f in audit.findings]) == ([], ["limit"])


def test_a_covered_operator_can_be_named_beside_the_file():
    file = b"server_seed,client_seed,nonce,result\ndef,abc,1,43.05\ndef,abc,2,43.05\n"
    outcomes = audited(file, operator="Shuffle", game="dice").coverage["outcomes"]
    assert outcomes == {"matched": 1, "failed": 1, "unchecked": 0}
    assert "named game" in audited(file, operator="unknown").errors["file"]


@pytest.mark.slow
def test_a_thousand_files_of_random_results_give_no_recipe():
    random, search = Random(16), Search([Seeds(SERVER, CLIENT, n) for n in range(20)])
    files = {
        "dice": (900, lambda: cents(random.randrange(10_000))),
        "roulette": (80, lambda: str(random.randrange(37))),
        "limbo": (15, lambda: cents(max(100, int(99 / random.random())))),
        "flip": (5, lambda: random.choice(("heads", "tails"))),
    }
    for game, (count, result) in files.items():
        for _ in range(count):
            fit = search.best(game, [result() for _ in range(20)])
            assert not (fit and fit.is_sure), (game, fit)
    assert str(search.best("dice", [primedice(n) for n in range(20)]).recipe) == DICE


@pytest.mark.parametrize(
    ("old", "new", "part"),
    [
        ("hmac-sha512", "md5", "`hash`"),
        ("client-nonce", "{client.__class__}", "`message`"),
        ("key=server", "", "`key`"),
        ("key=server", "key=client", "server"),
        ("hmac-", "", "`key`"),
        ("window", "__import__('os')", "`read`"),
        ("0.00..99.99", "9..1", "`result`"),
        ("0.00..99.99", "0.99*N/h", "`result`"),
        ("read=", "reed=", "reed"),
        ("read=", "bust=33 read=", "`bust`"),
        ("read=", "shift=2 read=", "`shift`"),
    ],
)
def test_a_malformed_recipe_names_its_part(old, new, part):
    given = {"server_seed": SERVER, "client_seed": CLIENT, "nonce": "1"}
    assert (
        part
        in api.verify("custom", "dice", recipe=DICE.replace(old, new), **given)["errors"]["recipe"]
    )
