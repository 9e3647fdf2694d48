"""Shuffle, BC.Game's seed pairs, Bustadice, 500 Casino, Skin.Club and the dice sites."""

import json
import re
import subprocess
from fractions import Fraction
from urllib.parse import parse_qsl

import pytest

from games.fair.fields import read_all
from tests.support.history import audited
from verifier import api
from verifier.schemes import OPERATORS

BC = "server_seed=0fc5c5447c5487c72a9ba12364dcb4f1e4b491f4839633c4773f8782a621d3d0&client_seed=fairhand&nonce=1"
SHUFFLE = "server_seed=def&client_seed=abc"
TABLE = f"""
    # Shuffle's help pages, as kept by github.com/ProvablyFair-org
    shuffle dice | {SHUFFLE}&nonce=1 | 43.05
    shuffle limbo | {SHUFFLE}&nonce=1 | 2.29
    shuffle plinko | {SHUFFLE}&nonce=0&rows=8 | 5
    shuffle keno | {SHUFFLE}&nonce=1 | 7,9,11,16,18,24,27,28,31,35
    shuffle mines | {SHUFFLE}&nonce=0&mines=3 | 4,20,21
    shuffle roulette | {SHUFFLE}&nonce=1 | 15
    shuffle wheel | {SHUFFLE}&nonce=1&segments=20 | 8
    shuffle blackjack | {SHUFFLE}&nonce=1&count=5 | 7S,10S,4H,9H,KD
    shuffle hilo | {SHUFFLE}&nonce=1&count=5 | 7S,10S,4H,9H,KD
    shuffle flip | {SHUFFLE}&nonce=1&count=20 | heads,tails,heads,tails,tails,heads,tails,heads,tails,heads,tails,heads,tails,heads,heads,tails,heads,heads,heads,tails
    shuffle tower | {SHUFFLE}&nonce=1&difficulty=easy | 0 1 2,0 2 3,0 2 3,0 1 2,0 1 3,0 1 2,1 2 3,0 1 3,0 1 3
    # github.com/ProvablyFair-org/bcgame-videopoker
    bcgame video-poker | server_seed=0fc5c5447c5487c72a9ba12364dcb4f1e4b491f4839633c4773f8782a621d3d0&client_seed=pfbcvp13nov2026pair1&nonce=9&commitment=8fb103888680341d72438318ada1087e675dc27f9f42afbe708510a38a7296ed&edge=2&held=10H,10C&multiplier=22 | 10H,5D,4D,10C,2H,10S,4S,10D,KC,AD
    bcgame baccarat | server_seed=a61537e0c99e75dac5a301df0ef9691b49d98a2e6c3b4959e25817686f41d82a&client_seed=pfbcbac16nov2026pair1&nonce=0&commitment=3260306b8019be20a6fee64c4c45d9b123ba291f22aba99ebf11e48f804f5156&count=5&spot=player&multiplier=1.9817 | KS,6H,4C,KC,3S
    # github.com/bcgame-project/verify
    bcgame blackjack | {BC}&count=8 | 10D,6D,4C,6C,6C,3C,8D,4H
    bcgame bullet | {BC} | 2
    bcgame chicken | {BC} | 17,15,22,12,9,18,21,10,23,7,5,3,25,19,4,2,24,14,13,11,20,6,8,1,16
    bcgame dice | {BC} | 21.65
    bcgame dice | {BC}&version=old | 30.82
    bcgame flip | {BC}&count=8 | 1,1,1,1,1,1,0,0
    bcgame hash-dice | {BC} | 69520
    bcgame hilo | {BC}&count=6 | 3D,KH,10H,KS,KS,7S
    bcgame keno | {BC} | 4,6,8,9,25,26,28,29,35,36
    bcgame limbo | {BC}&edge=1 | 1.43
    bcgame mines | {BC} | 17,15,22,12,9,18,21,10,23,7,5,3,25,19,4,2,24,14,13,11,20,6,8,1,16
    bcgame plinko | {BC}&rows=8 | 5
    bcgame ring | {BC} | 216
    bcgame roulette | {BC} | 8
    bcgame stellar-rush | {BC} | 17,15,22,12,9,18,21,10,23,7,5,3,25,19,4,2,24,14,13,11,20,6,8,1,16
    bcgame tower | {BC}&difficulty=easy | 1 3 4,2 3 4,1 2 3,1 3 4,2 3 4,1 2 3,1 2 3,1 2 3,2 3 4
    bcgame ultimate-dice | {BC} | 2165
    bcgame wheel | {BC}&segments=10&risk=low&edge=1&multiplier=1.2 | 3
    # github.com/bustadice/verifier
    bustadice dice | server_seed=e73bc3548830473a43431840c5bb63c7cf3e4ff15c3cf32b56ea841c602f79c2_f21c380b8b05cf3918178d5cbd96a9e273c2689b0d99b1685b2426ca7bbe0a06&client_seed=hospitable belligerent carriage&nonce=2&commitment=06b9e1baf5ff5e4d1fb01d7b8d7479a7e7c58941631f0c6811b47b67793fd42c | 1.30
    # github.com/ProvablyFair-org/500casino-towers
    500casino towers | server_seed=c32b9c845d43157bc420cfbadb408d28802b81ca3e90dca34a3e52d87bd0770f&client_seed=97BCXIhqj6&commitment=93cfceb2b5f17ff55b527a960984d1d0e74d671b57789bc7e14d5fd28351c522&game_seed=dcf579506c2552c9db4933e90e3466f3f6e01ac92162939a3882bc5fcf11d5f5&difficulty=hard&count=5 | 0 2,0 1,0 1,1 2,1 2
    # github.com/Seuntjie900/Gambler.Bot.Core
    primedice dice | server_seed=035b8940188140dcbbd39ddd9644978a5a208b73b435ae653cf1fde6e3445c3a&client_seed=yguityuityuiy&nonce=2705 | 26.24
    bitsler dice | server_seed=f98342c962759ec75d79fc89fb9a2c89b1bfa332f34568350ac45e42aa4c2b9e5d2c524b6015dcb729dfaa08c5881d220eb462aac9c4cf83ee1c1c26346f2e5f&client_seed=8U9Of8OXUFhGyYmJ&nonce=13 | 31.12
    bitsler limbo | server_seed=f98342c962759ec75d79fc89fb9a2c89b1bfa332f34568350ac45e42aa4c2b9e5d2c524b6015dcb729dfaa08c5881d220eb462aac9c4cf83ee1c1c26346f2e5f&client_seed=8U9Of8OXUFhGyYmJ&nonce=14 | 2.58
    bitsler twist | server_seed=f98342c962759ec75d79fc89fb9a2c89b1bfa332f34568350ac45e42aa4c2b9e5d2c524b6015dcb729dfaa08c5881d220eb462aac9c4cf83ee1c1c26346f2e5f&client_seed=8U9Of8OXUFhGyYmJ&nonce=15 | 10
    wolf-bet dice | server_seed=c56666ed3e6d69854fd2c5aa72377456b3f49253f25a8ddab8f935cacf0f3717&client_seed=b1da34d7006ccd399a58290287a715a1&nonce=5173 | 87.48
    wolf-bet limbo | server_seed=504f0640e546bb72d58bedb82dbe74a71ca3f53083fdf6ad7560eaa9ec65eabc&client_seed=b1da34d7006ccd399a58290287a715a1&nonce=1 | 1.53
    duckdice dice | server_seed=fcb11e45ceaeab9d9e683552eb354797e6ef21527568332a9324112c6aacc133&client_seed=wA4mXnm7DNOEzqR13sZOx0Vd4FfwrV&nonce=2 | 95.45
    windice dice | server_seed=z88Lr44PbhBOYFSGRblK52fda9lWTV934eLokE9cQclXMRf43OjwuYJ5jJoP8Ps3&client_seed=16931020091461886569&nonce=4698 | 62.00
    crypto-games dice | server_seed=HCJGZXS4OqQ7prp9UqrmUMQbCsT4uVx3J7licEKi&client_seed=PXfWSKXv6nzxKCnhI8n3RcwTs7L3WF2K | 24.895
    bitvest dice | server_seed=d11fd6b0780e97927611ed0741c7de9032a6b9a6921be75435d26f352553fe0b&client_seed=23d2a89515a8771c60f02e4cc6d2cf4309957dc7155cd80032731c27a&nonce=1 | 35.1417
    # github.com/VolosStorm/JD-Roll-Verifier
    just-dice dice | server_seed=5WroZwmskPG0rG9WHkTx0T4PyvPmTx5XOoGd.6Dr9Y6uhNOUTrvCVUkvFyWrltH9&client_seed=560224986152234798766370&nonce=4&commitment=0cea215b7fc312242c0c949e658ade7995e77484e45ee2e38629d0b18ce32321 | 49.0089
    # github.com/monk-afk/freebitco.in_roll-calculator
    freebitco-in dice | server_seed=monk&client_seed=knom&nonce=123456&commitment=9b550d15e298bd082ff0378694e05688e79f6a710a600ec00b834e8b15d6f6e4 | 8009
    # github.com/skinclub-tech/provably-fair-validator
    skin-club roll | server_seed=c4ca4238a0b92382&client_seed=my_seed&nonce=4&commitment=dc883b29588c1204fcad00984aaa2404c2251f9a0e5300106eb39aaebcc0f493&salt=0dcc509a6f75849b | 21752
    skin-club battle | server_seed=Tt5qAdTwoTeygDdghVlfEWtNJQkGYg5q&client_seed=12354,abgd&nonce=9 | 5415
"""
KNOWN = [
    (*game.split(), dict(parse_qsl(query)), outcomes)
    for game, query, outcomes in (line.split(" | ") for line in TABLE.splitlines() if " | " in line)
]


def ask(operator, game, **changes):
    """About the game's first known answer."""
    inputs = next(row[2] for row in KNOWN if row[:2] == (operator, game))
    return api.verify(operator, game, **inputs | changes)


def passed(answer):
    return {check["name"]: check["ok"] for check in answer["checks"]}


@pytest.mark.parametrize(
    ("operator", "game", "inputs", "outcomes"), KNOWN, ids=[f"{o}-{g}" for o, g, *_ in KNOWN]
)
def test_a_known_answer_passes_and_another_rounds_result_fails(
    client, operator, game, inputs, outcomes
):
    answer = api.verify(operator, game, **inputs, claimed=outcomes)
    assert answer["outcomes"] == outcomes.split(",")
    assert passed(answer)["outcomes"]
    assert all(passed(answer).values())
    assert not answer["unchecked"]
    assert answer["verdict"] == ("verified" if "commitment" in inputs else "computed")
    for step in answer["steps"][:2]:
        if step["command"]:
            printed = subprocess.check_output(["bash", "-c", step["command"]], text=True)
            assert printed.split()[-1] in step["values"].values()

    others = (api.verify(operator, game, **inputs | {"client_seed": str(n)}) for n in range(9))
    wrong = next(each["outcomes"] for each in others if each["outcomes"] != answer["outcomes"])
    twin = client.get(f"/verify/{operator}/{game}/", inputs | {"claimed": ",".join(wrong)})
    assert twin.context["report"].verdict == "mismatch"
    if "multiplier" in inputs:
        assert (
            ask(operator, game, multiplier=f"{float(inputs['multiplier']) * 0.991:.8f}")["verdict"]
            == "mismatch"
        )


@pytest.mark.parametrize("game", ["baccarat", "blitz"])
def test_shuffle_checks_only_the_ranks_of_two_games(game):
    pair = dict(parse_qsl(SHUFFLE), nonce="1")  # blackjack's example: 7S, 10S, 4H
    answer = api.verify("shuffle", game, **pair, claimed="7D,10C,4")
    assert passed(answer) == {"outcomes": True}
    assert "no suits" in answer["notes"][0]
    assert api.verify("shuffle", game, **pair, claimed="7S,JS")["verdict"] == "mismatch"


def test_shuffles_chicken_dies_in_the_lowest_lane_drawn():
    pair = dict(parse_qsl(SHUFFLE), nonce="1", difficulty="easy")  # the wheel's example: 8 of 20
    assert passed(api.verify("shuffle", "chicken", **pair, claimed="8")) == {"outcomes": True}
    assert api.verify("shuffle", "chicken", **pair, claimed="9")["verdict"] == "mismatch"


@pytest.mark.parametrize(
    ("operator", "game", "chosen", "paid", "ok"),
    [
        ("shuffle", "tower", "0", {"multiplier": "1.31"}, True),  # its chart
        ("shuffle", "tower", "0", {"multiplier": "1.30666667"}, True),
        ("shuffle", "tower", "0,0,0,0,0,0,1,0,0", {"multiplier": "13.05"}, True),
        ("shuffle", "tower", "0", {"multiplier": "1.2949"}, False),
        ("shuffle", "tower", "0,1", {"multiplier": "1.74"}, False),
        ("500casino", "towers", "1,2", {"stake": "1000", "payout": "8122"}, True),  # of 8122.5
        ("500casino", "towers", "1,2", {"stake": "1000", "payout": "8121"}, False),
        ("500casino", "towers", "1,0", {"stake": "1000", "payout": "0"}, True),
        ("500casino", "towers", "1,0", {"multiplier": "8.1225"}, False),
    ],
)
def test_a_tower_pays_by_the_rows_climbed(operator, game, chosen, paid, ok):
    assert passed(ask(operator, game, chosen=chosen, **paid))[list(paid)[-1]] is ok


@pytest.mark.parametrize(
    ("operator", "game", "changes"),
    [
        ("shuffle", "tower", {"chosen": "4"}),
        ("shuffle", "tower", {"chosen": "0," * 10}),
        ("500casino", "towers", {"game_seed": "abc"}),
        ("500casino", "towers", {"count": "11"}),
        ("bcgame", "wheel", {"segments": "15"}),
        ("bcgame", "ring", {"edge": "2"}),
        ("bustadice", "dice", {"commitment": "", "server_seed": "one half"}),
        ("skin-club", "roll", {"salt": ""}),
    ],
)
def test_bad_input_names_its_field(operator, game, changes):
    assert list(ask(operator, game, **changes)["errors"]) == list(changes)[-1:]


@pytest.mark.parametrize(
    ("operator", "game", "verdict"),
    [
        ("bustadice", "dice", "mismatch"),
        ("skin-club", "roll", "mismatch"),
        ("just-dice", "dice", "mismatch"),
        ("primedice", "dice", "computed"),
    ],
)
def test_a_wrong_commitment_fails_only_where_its_form_is_confirmed(operator, game, verdict):
    assert ask(operator, game, commitment="ab" * 32)["verdict"] == verdict


def test_bcgame_tries_both_versions_unless_told_which():
    assert "earlier pages" in ask("bcgame", "ring", claimed="308")["notes"][0]
    assert ask("bcgame", "ring", claimed="308", version="new")["verdict"] == "mismatch"
    assert ask("bcgame", "ring", claimed="216", version="old")["verdict"] == "mismatch"


@pytest.mark.parametrize(
    "game", ["mines", "chicken", "stellar-rush", "keno", "video-poker", "baccarat"]
)
def test_bcgames_shuffle_is_called_biased(game):
    assert "shuffle is biased" in ask("bcgame", game)["notes"][0]


def test_what_bcgame_has_not_confirmed_never_fails_a_bet():
    for game, given in [
        ("mines", {"claimed": "1,2,3"}),
        ("limbo", {"target": "1.2", "multiplier": "1.1000"}),
        ("ring", {"band": "0", "multiplier": "1.5000"}),
    ]:
        answer = ask("bcgame", game, **given)
        assert answer["verdict"] == "computed"
        assert [each["field"] for each in answer["unchecked"]] == list(given)[-1:]


@pytest.mark.parametrize(
    ("operator", "game", "choices", "stated"),
    [
        ("bcgame", "wheel", "segments=50&risk=high", "0.99"),
        ("bcgame", "wheel", "segments=30&risk=medium&edge=4", "0.9557"),
        ("bcgame", "ring", "band=0", "0.992"),
        ("bcgame", "ring", "band=3&edge=4", "0.864"),
        ("bcgame", "limbo", "target=2&edge=2", "0.98"),
        ("bcgame", "baccarat", "spot=banker", "0.9814"),
        ("bcgame", "baccarat", "spot=player-pair", "0.8081"),
        ("shuffle", "tower", "difficulty=master&chosen=0,1,2", "0.98"),
        ("500casino", "towers", "difficulty=easy&chosen=0,1", "0.9025"),
        ("bustadice", "dice", "target=10", "0.99"),
        ("bitsler", "limbo", "target=10", "0.98"),
        ("wolf-bet", "limbo", "target=10", "0.99"),
    ],
)
def test_the_computed_return_is_the_stated_one(operator, game, choices, stated):
    scheme = OPERATORS[operator].scheme(game)
    cases = scheme.cases(read_all(scheme.accepted, dict(parse_qsl(choices)))[0])
    assert round(sum(case.chance * case.multiplier for case in cases), 4) == Fraction(stated)


def test_an_account_id_is_in_no_link_or_report(client):
    account = "5f1e2d3c4b5a69788796a5b4"
    bet = dict(parse_qsl(SHUFFLE), game_seed=account, difficulty="easy", claimed="0 1")
    page = client.post("/verify/500casino/towers/", bet)
    assert page.context["report"].verdict == "mismatch"
    assert account not in re.sub("<input[^>]*>", "", page.text)  # but for the forms that take it
    assert account not in json.dumps(api.verify("500casino", "towers", **bet))
    audit = audited(
        f"operator,game,{','.join(bet)}\n500casino,towers,{','.join(bet.values())}\n".encode()
    )
    assert audit.verdict == "mismatch"
    assert "/verify/500casino/towers/" in (report := json.dumps(audit.as_json()))
    assert account not in report
