import hashlib
import hmac
import io
import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from verifier.audit import engine
from verifier.audit.findings import Audit
from verifier.audit.opening import Allowance
from verifier.schemes import OPERATORS

SEED, CLIENT = "ab12" * 16, "mine"
HASH = hashlib.sha256(SEED.encode()).hexdigest()
GEMS = ["green", "purple", "yellow", "red", "cyan", "pink", "blue"]
GAMES = ["dice", "limbo", "hilo", "mines", "keno", "plinko", "wheel", "roulette", "diamonds"]


def state(game, nonce):
    """Worked out in floats, as the operator's own code does."""
    data = b"".join(
        hmac.digest(SEED.encode(), f"{CLIENT}:{nonce}:{b}".encode(), "sha256") for b in (0, 1)
    )
    u = [int.from_bytes(data[at : at + 4]) / 2**32 for at in range(0, 64, 4)]

    def take(size, count):
        left = list(range(size))
        return [left.pop(int(each * len(left))) for each in u[:count]]

    return {
        "dice": {"result": int(u[0] * 10_001) * 0.01, "target": 50.5, "condition": "above"},
        "limbo": {"result": 2**24 / (int(u[0] * 2**24) + 1) * 0.99, "multiplierTarget": 2},
        "hilo": {"startCard": int(u[0] * 52), "rounds": [{"card": int(x * 52)} for x in u[1:10]]},
        "mines": {"_mines": take(25, 3), "minesCount": 3},
        "keno": {"drawnNumbers": take(40, 10)},
        "plinko": {"path": ["LR"[x >= 0.5] for x in u[:12]], "rows": 12},
        "wheel": {"result": int(u[0] * 30), "segments": 30},
        "roulette": {"result": int(u[0] * 37)},
        "diamonds": {"hand": [GEMS[int(x * 7)] for x in u[:5]]},
    }[game]


def bet(game="dice", nonce=1, drawn_at=None, **changes):
    drawn = state(game, nonce if drawn_at is None else drawn_at)
    won = drawn.get("result", 0) > {"dice": 50.5, "limbo": 2}.get(game, 99)
    return {
        "id": f"{game}-{nonce}", "type": "casino", "gameName": game, "nonce": nonce,
        "clientSeed": CLIENT, "serverSeedHash": HASH, "currency": "btc",
        "amount": 0.1, "payout": 0.2 * won, "payoutMultiplier": 2 * won,
        "ip": "192.0.2.9", "userId": "someone", f"state{game.capitalize()}": drawn,
    } | changes  # fmt: skip


def audited(*files, seeds=SEED):
    audit = Audit(engine.revealed_seeds(seeds))
    texts = [file if isinstance(file, str) else json.dumps(file) for file in files]
    list(engine.run(audit, [io.BytesIO(text.encode()) for text in texts], Allowance()))
    return audit


def followed(finding):
    address = urlsplit(finding.link)
    scheme = OPERATORS["stake"].scheme(address.path.split("/")[3])
    return scheme.verify(dict(parse_qsl(address.query))).verdict


@pytest.mark.parametrize("game", GAMES)
def test_honest_bets_verify_in_both_layouts_and_as_floats(game):
    bets = [bet(game, nonce) for nonce in range(120)]
    wrapped = [{"id": n, "user_id": "someone", "data": each} for n, each in enumerate(bets)]
    for file in (bets, wrapped, "\n".join(map(json.dumps, bets))):
        audit = audited(file)
        assert (audit.verdict, audit.verified, audit.findings) == ("verified", 120, [])


@pytest.mark.parametrize("game", GAMES)
def test_another_nonces_result_fails_here_and_at_its_link(game):
    (finding,) = audited([bet(game, 1, drawn_at=3)]).findings
    assert (finding.level, finding.code, followed(finding)) == ("failure", "outcome", "mismatch")


@pytest.mark.parametrize("game", GAMES)
def test_a_second_bet_on_a_nonce_fails_though_its_draw_is_right(game):
    audit = audited([bet()], [bet(game, id="other")])
    (finding,) = audit.findings
    assert (audit.failed, finding.code, finding.file, followed(finding)) == (
        1,
        "nonce",
        2,
        "verified",
    )


def test_overlaps_are_dropped_and_missing_nonces_are_a_note():
    audit = audited([bet(nonce=5), bet(nonce=6)], [bet(nonce=6), bet(nonce=9)])
    (note,) = audit.findings
    assert (audit.verdict, audit.rounds, note.level, note.file) == ("verified", 3, "note", 1)
    assert "lack 2" in note.message


def test_a_missing_seed_is_listed():
    audit = audited([bet(nonce=1), bet(nonce=2)], seeds="")
    assert (audit.verdict, audit.missing_seeds) == ("incomplete", {HASH: 2})


def test_other_types_and_games_get_one_finding_a_kind():
    sports = [{"id": n, "type": "sportsbook"} for n in range(3)]
    audit = audited([*sports, bet(nonce=1), bet(nonce=2, gameName="slots"), bet(nonce=3)])
    assert (audit.verdict, audit.verified, audit.unverified) == ("incomplete", 2, 4)
    assert [each.code for each in audit.findings] == ["other_type", "unknown_game"]


@pytest.mark.parametrize("game", ["dice", "limbo"])
@pytest.mark.parametrize("changes", [{"payout": 0}, {"payout": 0.1}, {"payoutMultiplier": 0}])
def test_a_win_must_be_paid_as_one(game, changes):
    win = next(each for n in range(50) if (each := bet(game, n))["payout"])
    assert [each.code for each in audited([win | changes]).findings] == ["payout"]


def test_a_start_card_mismatch_says_its_place_is_unconfirmed():
    start, later = bet("hilo"), bet("hilo")
    start["stateHilo"]["startCard"] ^= 1
    later["stateHilo"]["rounds"][0]["card"] ^= 1
    assert "unconfirmed" in audited([start]).findings[0].message
    assert "unconfirmed" not in audited([later]).findings[0].message


def test_amounts_add_up_by_currency_and_only_known_edges_are_priced():
    money = audited([bet(), bet("keno", 2), bet("limbo", 3, currency="eth")]).as_json()["amounts"]
    assert (money["btc"]["staked"], money["btc"]["expected_result"]) == ("0.20", "-0.001")
    assert (money["btc"]["rounds_priced"], money["eth"]["rounds"]) == (1, 1)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "junk", [None, True, -1, 1e300, float("nan"), [[]], {"ip": "192.0.2.9"}, ""]
)
def test_a_malformed_field_is_never_a_failure_and_nothing_personal_is_shown(game, junk):
    honest, key = bet(game, 2), f"state{game.capitalize()}"
    broken = [honest | {name: junk} for name in honest]
    broken += [honest | {key: honest[key] | {name: junk}} for name in honest[key]]
    for each in broken:
        audit = audited([bet(), each])
        assert (audit.rounds, audit.failed, audit.errors) == (2, 0, {})
        assert "192.0.2.9" not in repr(audit)
        assert "someone" not in repr(audit)
    assert [each.code for each in audited([honest | {key: junk}]).findings] == ["damaged"]
