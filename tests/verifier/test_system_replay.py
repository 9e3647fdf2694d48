import hmac
import html
import json
import re
from fractions import Fraction
from hashlib import sha256
from itertools import count, islice, pairwise
from urllib.parse import parse_qsl, urlsplit

import pytest

from games.fair import budget
from games.systems.fields import read_sitting
from verifier import api
from verifier.cli import systems as command
from verifier.systems import bets
from verifier.systems.replay import playing, sources

SEED = "5f" * 32
PAIR = {"server_seed": SEED, "client_seed": "mine ", "nonce": 40}
SITTING = {"system": "martingale", "stake": 1, "bankroll": 63, "goal": 30, "rounds": 200}
STAKE_DICE = {"operator": "stake", "game": "dice", "target": "49.5", "condition": "below"}
STAKE_CRASH = {"operator": "stake", "game": "crash", "target": "2"}
STAKE_SALT = b"0000000000000000001b34dc6a1e86083f95500b096231436e9b25cbdd0075c4"


def replayed(**parameters):
    return api.systems(**SITTING | {"compare": "no"} | parameters)["replay"]


def martingale(wins):
    """The balances of `SITTING`, for a bet that pays 2."""
    balance, stake, balances = 63, 1, []
    for won in wins:
        balance += stake if won else -stake
        stake = 1 if won else 2 * stake
        balances.append(balance)
        if balance >= 93 or stake > balance:
            break
    return balances


def balances(replay):
    return [Fraction(row["balance"]) for row in replay["rounds"]]


def wins_at_stake(first):
    for nonce in count(first):
        digest = hmac.digest(SEED.encode(), f"mine :{nonce}:0".encode(), "sha256")
        yield int.from_bytes(digest[:4]) * 10_001 // 2**32 < 4_950


def test_runs_on_a_stake_pair_follow_its_hmacs_to_either_ending():
    endings = set()
    for nonce in range(0, 600, 100):
        replay = replayed(**STAKE_DICE, **PAIR | {"nonce": nonce})
        expected = martingale(wins_at_stake(nonce))
        assert balances(replay) == expected
        assert replay["ending"] == ("reach" if expected[-1] >= 93 else "broke")
        assert Fraction(replay["result"]) == expected[-1] - 63
        assert replay["rounds"][-1]["round"] == nonce + len(expected) - 1
        assert "says nothing about the next" in replay["summary"]
        endings.add(replay["ending"])
    assert endings == {"reach", "broke"}


def test_a_run_on_our_limbo_follows_its_hmacs():
    def won(nonce):
        digits = hmac.new(SEED.encode(), f"mine -{nonce}-0".encode(), "sha256").hexdigest()
        return Fraction(99, 100) / (1 - Fraction(int(digits[:13], 16), 2**52)) >= 2

    assert balances(replayed(game="limbo", target=2, **PAIR)) == martingale(map(won, count(40)))


def test_a_chain_is_played_forward_across_a_checkpoint():
    flat = {"system": "flat", "bankroll": 5_000, "goal": 5_000, "rounds": 1_100}
    rows = replayed(**STAKE_CRASH, **flat, round=9_500)["rounds"]
    assert [row["round"] for row in rows] == list(range(9_500, 10_600))
    hashes = [dict(parse_qsl(urlsplit(row["verifier"]).query))["hash"] for row in rows]
    assert all(sha256(later.encode()).hexdigest() == link for link, later in pairwise(hashes))
    link = hashes[0]
    for _ in range(9_500):
        link = sha256(link.encode()).hexdigest()
    assert link == "78a9757d3be42b74a3f70239078ad9317125fe9ee630d5bdada46de963e56752"
    words = [int.from_bytes(hmac.digest(h.encode(), STAKE_SALT, "sha256")[:4]) for h in hashes]
    wins = sum(Fraction(99 * 2**32, 100 * (word + 1)) >= 2 for word in words)
    assert Fraction(rows[-1]["balance"]) == 5_000 + wins - (1_100 - wins)


def test_how_unusual_a_run_was_is_the_chance_of_its_tail():
    pairs = ((nonce, wins_at_stake(nonce)) for nonce in count())
    nonce = next(n for n, wins in pairs if not any(next(wins) for _ in range(6)))
    replay = replayed(**STAKE_DICE, **PAIR | {"nonce": nonce}, goal=1)
    lost_six = (1 - 4_950 / 10_001) ** 6
    assert (replay["ending"], replay["result"]) == ("broke", "-63.00")
    assert replay["at_most"] == pytest.approx(lost_six)
    assert "That ending comes in 1 sitting of 60." in replay["summary"]


def test_a_run_that_uses_up_its_rounds_is_placed_among_all_results():
    nonce = next(n for n in count() if martingale(islice(wins_at_stake(n), 2)) == [62, 60])
    replay = replayed(**STAKE_DICE, **PAIR | {"nonce": nonce}, rounds=2)
    assert (replay["ending"], replay["result"]) == ("unfinished", "-3.00")
    assert "A result this low, or lower, comes in 26 sittings of 100." in replay["summary"]


def test_a_run_past_the_last_known_round_has_no_ending_and_no_odds():
    replay = replayed(**STAKE_CRASH, round=6_221_089)
    assert (replay["played"], replay["ending"], replay["at_most"]) == (2, None, None)
    assert "has not ended" in replay["summary"]


def test_a_target_finer_than_the_listed_result_is_settled_by_the_hidden_decimals():
    digest = hmac.digest(SEED.encode(), b"mine :40:0", "sha256")
    uncut = Fraction(99 * 2**24, 100 * (int.from_bytes(digest[:3]) + 1))
    under = Fraction(int(uncut * 10_000), 10_000)
    assert uncut > 1
    assert (under * 100).denominator > 1
    for target, pays in ((under, under), (under + Fraction(1, 10_000), 0)):
        replay = replayed(operator="stake", game="limbo", target=float(target), rounds=1, **PAIR)
        assert Fraction(replay["rounds"][0]["multiplier"]) == pays


def test_a_seed_is_only_called_tied_with_its_commitment():
    assert "Without its commitment" in replayed(**STAKE_DICE, **PAIR)["notes"][0]
    tied = replayed(**STAKE_DICE, **PAIR, commitment=sha256(SEED.encode()).hexdigest())
    assert tied["notes"] == []


@pytest.mark.parametrize(
    ("parameters", "field", "why"),
    [
        (STAKE_DICE | PAIR | {"commitment": "ab" * 32}, "server_seed", "had committed to"),
        (STAKE_DICE | PAIR | {"commitment": SEED}, "server_seed", "is its hash"),
        (STAKE_DICE | {"server_seed": SEED, "client_seed": "a"}, "nonce", "first nonce"),
        (STAKE_DICE | PAIR | {"nonce": 2**63 - 1}, "nonce", "highest nonce"),
        (STAKE_CRASH | {"round": 7_000_000}, "round", "rounds 1 to 6,221,090"),
        (STAKE_CRASH | {"round": 5, "era": "us"}, "round", "Choose one of: first"),
        (PAIR, "server_seed", "cannot be replayed"),
    ],
)
def test_what_cannot_be_replayed_is_refused_beside_its_field(parameters, field, why):
    with pytest.raises(api.Refusal, match=why) as refused:
        replayed(**parameters)
    assert refused.value.field == field


def sitting_on(bet):
    terms = {name: str(value) for name, value in SITTING.items()}
    return read_sitting(terms | {"system": "flat", "goal": "10000000", "rounds": "8"}, bet.table)[0]


def test_a_replay_past_the_budget_is_refused_whole():
    bet = bets.choose(STAKE_DICE, {})
    start = {name: str(value) for name, value in PAIR.items()}
    with budget.Budget(seconds=0):
        assert playing.replay(bet, sitting_on(bet), start) == (None, {"rounds": playing.TOO_LONG})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("operator", "schemes"), [pytest.param(o, games, id=o.slug) for o, games in bets.offered()]
)
def test_each_rounds_address_confirms_its_result_and_its_pay(operator, schemes):
    for scheme in schemes:
        bet = bets.choose({"operator": operator.slug, "game": scheme.game}, {})
        if not (bet.table and sources.fields_of(scheme)):
            continue
        if scheme.is_on_chain:
            start = {"round": str(sources.known_rounds(scheme.eras[0])[-8])}
        else:
            seed = SEED if scheme.seed_form.fullmatch(SEED) else f"{SEED}_{SEED}"
            start = {"server_seed": seed, "client_seed": "mine", "nonce": "1"}
        replay, errors = playing.replay(bet, sitting_on(bet), start)
        assert not errors, scheme.game
        assert len(replay.rounds) == 8
        for played in replay.rounds:
            query = dict(parse_qsl(urlsplit(replay.address(played)).query))
            checked = api.verify(operator.slug, scheme.game, **query)
            assert {check["name"]: check["ok"] for check in checked["checks"]}["outcomes"]
            assert checked["verdict"] in ("computed", "verified")
            assert Fraction(checked["multiplier"]) == round(played.settled.multiplier, 8)
            off = min(abs(played.settled.multiplier - pays) for pays, _ in bet.table.pays)
            assert off < Fraction(1, 10**6), scheme.game  # a house may cut what it pays


def test_the_command_gives_what_the_api_gives(capsys):
    given = SITTING | STAKE_DICE | PAIR | {"compare": "no"}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in given.items()]
    assert command.main([*flags, "--json"]) == 0
    replay = replayed(**STAKE_DICE, **PAIR)
    assert json.loads(capsys.readouterr().out)["replay"] == replay
    assert command.main(flags) == 0
    assert replay["summary"] in " ".join(capsys.readouterr().out.split())


def test_the_apis_stream_is_lazy_and_refuses_a_false_seed_at_the_call():
    rows = api.rounds("stake", "dice", **PAIR, rounds=10**15)
    below = [Fraction(next(rows)["outcomes"]) < Fraction("49.5") for _ in range(50)]
    assert below == [won for _, won in zip(range(50), wins_at_stake(40), strict=False)]
    with pytest.raises(api.Refusal, match="had committed to"):
        api.rounds("stake", "dice", **PAIR, rounds=5, commitment="ab" * 32)


def test_the_page_draws_the_run_and_links_its_rounds(client):
    page = client.get("/odds/systems/", SITTING | STAKE_DICE | PAIR | {"compare": "no"}).text
    assert "your replay" in page
    assert "says nothing about the next" in page
    links = re.findall(r'href="(/verify/stake/dice/\?[^"]+)"', page)
    assert len(links) == len(martingale(wins_at_stake(40)))
    checked = client.get(html.unescape(links[-1]) + "&format=json").json()
    assert [check["ok"] for check in checked["checks"]] == [True]


def test_the_page_keeps_a_false_seed_in_its_field_and_replays_nothing(client):
    response = client.get("/odds/systems/", SITTING | STAKE_DICE | PAIR | {"commitment": "ab" * 32})
    assert response.status_code == 400
    assert 'id="error_server_seed"' in response.text
    assert f'value="{SEED}"' in response.text
    assert "your replay" not in response.text
