import hashlib
import hmac
from decimal import Decimal

import pytest

from verifier.chains import checkpoints
from verifier.cli import checkpoints as command
from verifier.engine.walker import Walker
from verifier.schemes import OPERATORS
from verifier.verify import verify
from verifier.views import walks

# Operator, era, round, result and hash of real rounds. The manual credits their recorders.
ROUNDS = [
    line.split()
    for line in """
    bustabit v1 3294812 1.35 e81eb1091334da07780a63996a5ef5c0ee05da451e1a26c77f139c8541eeadc3
    bustabit v1 3294925 0.00 89c5f796eba5f1787d4a87a5ed03ca23e5624c3744370d14f28b4a28afe58010
    bustabit v2 2723196 8.88 d7a54c34a7e0d0d319fead7da1320960a5dd658778e23de2d75ac3c0641e6876
    bustabit vx 10022538 4.04 61729963ca9d3e3292a43c310444e530c62662bd1647e8158897ea7537bed229
    bustabit current 12424167 4.71 9d3bc0c5b47166a06311743240ab79fabf8da8acedc810787ca904c2cdb491f8
    stake first 1126614 2.35 5844bf329a6334074778ab8a5f0960e24f9eec43f83bbd98ac0a9f8bcd87184e
    bcgame 2020 - 109963.34 97acd80d34f2b65ed256a125a548e287e1cd194db7757873fec189aa02816a60
    bcgame 2022 - 875.34 eb1d7cd3bde481c00ff7728f0681930c8ba1dc2d689b28133dcbb46a6e0268cc
    roobet 2020-m33 391387 1.00 5b2caf79cbf2c7d89e0ea9f5366c2d6140f1d440997dcb09b4bec74118465e83
    roobet 2020-m25 876144 2.66 642eb660d32ed985377d2cf2cd7f1fdbf8d160f4125b9b54c37bb930ef04ddf3
    """.strip().splitlines()
]
HASH = {era: row[-1] for row in ROUNDS for era in row[1:2]}
AVIATOR = {
    "server_seed": "DtpP8vUjdiMfn4dVbJt8bZhsdKT1qAz7iZCwXvZ0",
    "client_seeds": "txcgzPAhctu2f4GzBUID,ZPISstqQiNNshsfrm12F,HLfMXKrqj4TOGYla5wcL",
    "claimed": "13.80",
}
SALT_V2 = "0000000000000000004d6ec16dafe9d8370958664c1dc422f452892264c59526"
SALT_2023 = "0000000000000000000301e2801a9a9598bfb114e574a91a887f2132f33047e6"


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


def check(slug, **inputs):
    operator = OPERATORS[slug]
    return verify(operator, operator.scheme("crash"), inputs, Walker(50_000))


@pytest.mark.one_in(3)
@pytest.mark.parametrize(("slug", "era", "number", "result", "round_hash"), ROUNDS)
def test_a_hash_alone_gives_its_operator_era_round_and_result(
    slug, era, number, result, round_hash
):
    found = check("any", hash=round_hash.upper()).as_json()
    assert (found["operator"], found["era"], found["outcomes"], found["verdict"]) == (
        slug,
        era,
        [result],
        "computed",
    )
    if number == "-":  # BC.Game's recorders give none, so count the links to a shipped checkpoint
        lines = (checkpoints.FOLDER / f"{slug}-{era}.txt").read_text().splitlines()
        known, link, links = {line.split()[1]: line.split()[0] for line in lines}, round_hash, 0
        while link not in known:
            link, links = sha(link), links + 1
        number = int(known[link]) + links
    assert found["round"] == int(number)
    own_anchor = slug in ("bustabit", "stake")
    assert check(slug, hash=round_hash, claimed=result).verdict == (
        "verified" if own_anchor else "computed"
    )
    assert check(slug, hash=round_hash, claimed="7.77").verdict == "mismatch"
    # A made-up hash, with the very result that it gives: only its place on a chain is wanting.
    forged = {"hash": sha("x" + round_hash), "era": era}
    report = check(slug, **forged, claimed=check(slug, **forged).outcomes[0])
    assert (report.result_of("outcomes"), report.result_of("chain")) == (True, None)
    assert report.verdict == ("incomplete" if own_anchor else "computed")


def test_the_previous_hash_ties_a_round_whose_operator_gave_no_anchor():
    inputs = {"hash": HASH["2022"], "claimed": "875,34x"}
    assert check("bcgame", **inputs, previous_hash=sha(HASH["2022"])).verdict == "verified"
    assert check("bcgame", **inputs, previous_hash=sha("other")).verdict == "mismatch"


def test_an_era_that_cannot_be_told_lists_each_candidate():
    assert list(check("bcgame", hash=sha("unknown")).extra["candidates"]) == [
        "2023",
        "2026",
        "2022",
        "2020",
    ]


def test_a_float_cut_twice_is_a_variant_only_where_floats_really_do_that():
    listed = check("roobet", hash=checkpoints_hash("roobet-2020", 900_000), rounds="2000").listing
    for result, shown, verdict in (("1.15", "1.14", "computed"), ("1.25", "1.24", "mismatch")):
        round_hash = next(row["hash"] for row in listed if row["outcomes"] == result)
        report = check("roobet", hash=round_hash, claimed=shown)
        assert (report.verdict, "rounding variant" in " ".join(report.notes)) == (
            verdict,
            verdict == "computed",
        )


def checkpoints_hash(key, number):
    lines = (checkpoints.FOLDER / f"{key}.txt").read_text().splitlines()
    return dict(map(str.split, lines))[str(number)]


def test_aviator_and_custom():
    commitment = sha(AVIATOR["server_seed"])
    assert check("aviator", **AVIATOR).verdict == "computed"
    assert check("aviator", **AVIATOR, commitment=commitment).verdict == "verified"
    assert (
        check("aviator", **AVIATOR | {"claimed": "13.70"}, commitment=commitment).verdict
        == "mismatch"
    )
    copy = {
        "hash": HASH["v2"],
        "salt": SALT_V2,
        "claimed": "8.88",
        "previous_hash": sha(HASH["v2"]),
    }
    assert [check("custom", **copy, rtp=rtp).verdict for rtp in ("99", "97", "101")] == [
        "verified",
        "mismatch",
        "invalid",
    ]
    assert list(check("custom", **copy, formula="modulus").errors) == ["modulus"]


@pytest.mark.parametrize(
    ("slug", "inputs", "cause"),
    [
        ("bcgame", {"hash": HASH["2022"], "salt": SALT_2023, "claimed": "875.34"}, "2022 salt"),
        ("roobet", {"hash": HASH["v2"], "claimed": "8.88"}, "Bustabit, second chain"),
        ("bustabit", {"hash": sha(HASH["v2"]), "previous_hash": HASH["v2"]}, "wrong way round"),
        ("bustabit", {"hash": HASH["v1"], "claimed": "1.00"}, "by luck"),
        ("stake", {"hash": HASH["first"], "claimed": "2.36"}, "rounded to the nearest"),
        ("custom", {"hash": HASH["v2"], "salt": SALT_V2.upper(), "claimed": "8.88"}, "upper case"),
        (
            "aviator",
            AVIATOR | {"client_seeds": ",".join(AVIATOR["client_seeds"].split(",")[::-1])},
            "another order",
        ),
    ],
)
def test_a_mismatch_names_its_innocent_cause(slug, inputs, cause):
    report = check(slug, **inputs)
    assert report.verdict == "mismatch"
    assert cause in " ".join(hint.message for hint in report.hints)


def test_a_crowd_rounds_seed_with_a_stray_space_gets_its_correction():
    seed = AVIATOR["server_seed"]
    report = check("aviator", **AVIATOR | {"server_seed": seed + " ", "commitment": sha(seed)})
    assert (report.verdict, report.hints[0].fix) == ("incomplete", {"server_seed": seed})


def test_a_crowd_rounds_hash_given_as_its_seed_gives_no_result():
    report = check("aviator", **AVIATOR | {"server_seed": sha("a"), "commitment": sha("a")})
    assert (report.verdict, report.outcomes, report.summary.code) == (
        "incomplete",
        [],
        "hash_as_seed",
    )


def ratio52(round_hash, salt):
    h = int(hmac.new(salt.encode(), bytes.fromhex(round_hash), "sha256").hexdigest()[:13], 16)
    return f"{Decimal(max(100, 99 * 2**52 // (2**52 - h))) / 100:.2f}"


@pytest.mark.parametrize(
    ("slug", "era", "salt", "verdict"),
    [
        ("any", "v2", "made up", "mismatch"),
        ("bustabit", "v2", "made up", "mismatch"),
        ("bcgame", "2022", SALT_2023, "mismatch"),
        ("bcgame", "v2", "made up", "computed"),
        ("custom", "v2", "made up", "computed"),
    ],
)
def test_a_known_chain_fixes_its_salt(slug, era, salt, verdict):
    inputs = {"hash": HASH[era], "previous_hash": sha(HASH[era]), "salt": salt}
    assert check(slug, **inputs, claimed=ratio52(HASH[era], salt)).verdict == verdict


def test_a_known_chain_fixes_its_era_and_its_round_numbers():
    inputs = {"hash": HASH["2022"], "previous_hash": sha(HASH["2022"]), "era": "2023"}
    assert check("bcgame", **inputs, claimed=ratio52(HASH["2022"], SALT_2023)).verdict == "mismatch"
    for number, verdict in (("2723196", "verified"), ("2723197", "mismatch")):
        assert check("any", hash=HASH["v2"], claimed="8.88", round=number).verdict == verdict


def test_the_salt_of_an_unknown_chain_is_said_to_be_taken_on_trust():
    inputs = {"hash": sha("x"), "previous_hash": sha(sha("x")), "salt": "theirs"}
    report = check("custom", **inputs, claimed=ratio52(sha("x"), "theirs"))
    assert (report.verdict, [note.code for note in report.notes]) == ("verified", ["salt_on_trust"])


def test_with_no_cause_it_says_what_to_keep():
    report = check("bustabit", hash=HASH["v2"], claimed="77.77")
    assert "keep dated screenshots" in report.answer.step
    assert report.notes[-1].code == "no_cause"


def test_the_rounds_before_a_hash_come_as_csv(stranger):
    text = stranger.download(
        "/verify/bustabit/crash/?format=csv&rounds=3&hash=4488d92d89d0ed7fbb2ea23b219d569f63207e32fc44b957858838835c1719f1"
    )
    assert text.decode().splitlines()[::3] == [
        "round,outcomes,hash",
        f"12424167,4.71,{HASH['current']}",
    ]


def test_a_hash_beyond_the_checkpoints_walks_on_in_signed_steps(stranger, monkeypatch):
    known = {
        bytes.fromhex(checkpoints_hash("bustabit-second", 2_600_000)): (
            "bustabit-second",
            2_600_000,
        )
    }
    monkeypatch.setattr(checkpoints, "_index", lambda: known)
    monkeypatch.setattr(walks, "WEB_LINKS", 100_000)
    address, verdicts = f"/verify/any/crash/?hash={HASH['v2']}&claimed=8.88", []
    while address and len(verdicts) < 5:
        answer = stranger.client.get(f"{address}&format=json").json()
        verdicts.append(answer["verdict"])
        last, address = address, answer.get("walk_on")
    assert (verdicts, answer["round"]) == (["incomplete", "incomplete", "verified"], 2_723_196)
    borrowed = stranger.get(last.replace("claimed=8.88", "claimed=8.87"))
    assert "on no known chain" in borrowed.text
    assert borrowed.soup.select_one("#walk progress")


def test_the_houses_own_hashes_are_found_only_once_played(pit, stranger, monkeypatch):
    monkeypatch.setattr(walks, "WEB_LINKS", 1_000)
    pit.play_out()
    played = pit.round("chain")
    pit.play_out()
    ask = lambda h: stranger.client.get("/verify/any/crash/", {"hash": h, "format": "json"}).json()  # noqa: E731
    found = ask(played.secret)
    assert (found["operator"], found["round"], found["checks"][0]["ok"]) == ("fairhand", 1, True)
    forged = {
        "hash": played.secret,
        "salt": "made up",
        "claimed": ratio52(played.secret, "made up"),
    }
    assert stranger.post("/verify/any/crash/", forged).read("#verdict h2") == "Mismatch"
    assert ask(played.chain.rounds.get(stage="next").secret)["operator"] is None


def test_the_checkpoint_command_finds_a_wrong_file_and_a_wrong_anchor(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "FOLDER", tmp_path)
    chain = checkpoints.Chain("a-b", (2, sha("top")), anchor=sha(sha(sha("top"))))
    monkeypatch.setattr(command, "known_chains", lambda: [chain])
    assert (command.main(["--write"]), command.main([])) == (0, 0)
    chain.path.write_text(chain.path.read_text().replace("2 ", "3 "))
    assert command.main([]) == 1
    chain = checkpoints.Chain("a-b", (2, sha("top")), anchor=sha("else"))
    assert command.main(["--write"]) == 1


def test_roobet_is_found_by_its_domain(stranger):
    rows = stranger.get("/verify/?find=https://roobet.com/crash").soup.select(".coverage tbody tr")
    assert [row["id"] for row in rows] == ["roobet"]
