import pytest

from tests.support.known import COMMITMENT, SEED
from verifier import api
from verifier.engine.walker import Walker
from verifier.schemes import OPERATORS

# Worked rounds from the rules' specification.
CHAIN = {
    "hash": "64861b421bfc1558edbc533609ba66851496e2e157b29d256cefb8e7ced6335d",
    "salt": "1497024640332b0612d4050771d7b14eb6c004cc3b8367dc3f2bb31efe9934ad",
    "claimed": "1.06",
}
PREVIOUS = {"previous_hash": "6bb3ffa92d37a1c326e0e13b3082a13ce3afb612b55283ef429c9c75fa85d3fb"}
ANCHOR = {"commitment": "918c4bb594c941a261a4a5dfcb0859812de73b65dcb5dd8b195170f81f219174"}
CROWD = {
    "commitment": "8525c728d72c08855bbce1f0126ca8a131d29f0ca4d0e7a65571767d23bcc9fb",
    "server_seed": "167b75dfb948f82a8317cba01c75f67e290535d868a24b7f627f285509167d41",
    "client_seeds": "1aeffafc3b45402ac026,8918b6824f4a353e7430,35cbc4d3f68ed036c2b1",
    "claimed": "1.93",
}


@pytest.mark.parametrize(
    ("inputs", "verdict"),
    [
        (CHAIN, "computed"),
        (CHAIN | PREVIOUS, "verified"),
        (CHAIN | {"previous_hash": "ab" * 32}, "mismatch"),
        (CHAIN | ANCHOR, "verified"),
        (CHAIN | ANCHOR | {"claimed": "1.07"}, "mismatch"),
        (CHAIN | ANCHOR | {"round": "4", "first_round": "1"}, "verified"),
        (CHAIN | ANCHOR | {"round": "5", "first_round": "1"}, "mismatch"),
        (CHAIN | ANCHOR | {"round": "3", "first_round": "1"}, "mismatch"),
        (CHAIN | {"commitment": "ab" * 32}, "incomplete"),
        (CHAIN | {"commitment": CHAIN["hash"]}, "incomplete"),
        (CHAIN | {"salt": ""}, "invalid"),
        (CHAIN | ANCHOR | {"round": "1", "first_round": "5"}, "invalid"),
        (CHAIN | ANCHOR | {"round": "4", "first_round": "1", "last_round": "4"}, "verified"),
        (CHAIN | ANCHOR | {"round": "4", "first_round": "1", "last_round": "3"}, "mismatch"),
        (CHAIN | ANCHOR | {"round": "4"}, "computed"),
        (CHAIN | PREVIOUS | {"round": "4", "first_round": "1"}, "computed"),
        (CHAIN | ANCHOR | {"last_round": "4"}, "computed"),
        ({"table": "chain", "status": "void", "payout": "1"}, "incomplete"),
        (ANCHOR | {"target": "0.5"}, "invalid"),
        (CROWD | {"stake": "10000", "target": "1000000", "payout": "0"}, "invalid"),
        (CROWD | {"cashed_at": "1.50", "max_profit": "0.10"}, "invalid"),
        (CROWD | {"client_seeds": CROWD["client_seeds"].replace(",", "")}, "invalid"),
        (CROWD, "verified"),
        (CROWD | PREVIOUS, "invalid"),
        (CROWD | {"cashed_at": "500"}, "mismatch"),
        (CROWD | {"target": "0.5", "payout": "0"}, "invalid"),
        (CROWD | {"client_seeds": "1aeffafc3b45402ac026"}, "mismatch"),
        (CROWD | {"commitment": "ab" * 32}, "mismatch"),
        (CROWD | {"target": "1.93", "payout": "1.93"}, "verified"),
        (CROWD | {"target": "1.93", "payout": "0"}, "mismatch"),
        (CROWD | {"target": "5", "cashed_at": "1.94", "payout": "1.94"}, "mismatch"),
    ],
)
def test_a_crash_round_gets_its_verdict(inputs, verdict):
    assert OPERATORS["fairhand"].scheme("crash").verify(inputs, Walker(1_000)).verdict == verdict


@pytest.mark.parametrize("seed", [CROWD["commitment"], CROWD["server_seed"][:20] + "…"])
def test_a_crowd_round_has_no_result_without_its_whole_seed(seed):
    report = OPERATORS["fairhand"].scheme("crash").verify(CROWD | {"server_seed": seed})
    assert (report.verdict, report.outcomes) == ("incomplete", [])


def test_a_crowd_round_without_its_bettors_seeds_asks_for_them_and_accuses_no_one():
    told = {"server_seed": SEED, "commitment": COMMITMENT, "claimed": "5.08"}
    assert list(api.verify("fairhand", "crash", **told)["errors"]) == ["client_seeds"]
    verdicts = [
        api.verify("fairhand", "crash", **told, client_seeds=seeds)["verdict"]
        for seeds in ("a" * 20, "b" * 20)
    ]
    assert verdicts == ["verified", "mismatch"]
