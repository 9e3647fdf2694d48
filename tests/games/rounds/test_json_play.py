import json
from fractions import Fraction
from random import Random

import pytest
from django.db import OperationalError
from django.test import Client

from games.accounts import limits, storage_limits
from games.accounts.models import Player, Usage, Wallet
from games.catalogue import GAMES
from games.rounds import services
from games.rounds.models import Pair
from tests.support.play import random_params
from tests.support.programs import Program, refusal_of
from verifier import api

BET = {"action": "start", "stake": "1", "target": "2"}
SEEDS = "/account/seeds/"


@pytest.fixture
def bot(player):
    return Program.of(player)


@pytest.mark.parametrize("slug", GAMES)
def test_what_a_game_answers_is_what_the_export_holds_and_verifies(bot, slug, tmp_path):
    random, path, shown, notes = Random(slug), f"/{slug}/", {}, []
    game = bot.get(path).json()
    assert (game["round"], game["moves"], game["balance"]) == (None, {}, "1000.00")
    while len(shown) < 5 or game["moves"]:
        action = random.choice(list(game["moves"]) or ["start"])
        form = {"action": action, "stake": "2.50", **random_params(GAMES[slug], random)}
        before, response = game, bot.post(path, **form, **game["seen"])
        assert not response.cookies
        assert refusal_of(bot.post(path, **form, **game["seen"])) == (409, "moved_on", None)
        game = response.json()
        if action == "cashout":
            assert game["round"]["payout"] == before["moves"]["cashout"]["payout"]
        shown[game["round"]["id"]] = game["round"]
        notes += game["receipts"]
    assert bot.get(path).json() | {"receipts": []} == game | {"receipts": []}

    revealed = bot.post(SEEDS, action="rotate").json()["revealed"]
    export = bot.get("/account/export.jsonl").getvalue()
    records = [json.loads(line) for line in export.splitlines()]
    assert [each for each in records if each["type"] == "round"] == list(shown.values())
    assert revealed in records
    receipts = bot.get("/account/receipts.txt").getvalue().decode()
    assert "".join(notes) in receipts
    (tmp_path / "export").write_bytes(export)
    assert api.audit(tmp_path / "export")["verdict"] == "verified"


def test_each_open_move_has_its_price(bot):
    moves = bot.post("/rps/", action="start", stake="10").json()["moves"]
    price = {"chance": "1/3", "tie": "1/3", "multiplier": "1.97", "payout": "19.70"}  # 3 × 0.99 − 1
    assert moves == dict.fromkeys(["rock", "paper", "scissors"], price | {"return": "197/200"})
    moves = bot.post("/hilo/", action="start", stake="10", pricing="flat").json()["moves"]
    assert (moves.pop("skip")["payout"], len(moves)) == ("10.00", 2)
    for price in moves.values():
        assert Fraction(price["chance"]) * Fraction(price["payout"]) / 10 == Fraction(
            price["return"]
        )
        assert Fraction("0.98") < Fraction(price["return"]) <= Fraction("0.99")


def test_a_repeated_rotation_answers_alike_and_no_live_seed_is_sent(bot):
    first = bot.get(SEEDS)
    assert first.json()["pair"]["client_seed"] is None
    assert bot.post(SEEDS, action="rotate", client_seed="a").json()["revealed"] is None
    bet = bot.post("/limbo/", **BET)
    form = {"action": "rotate", "client_seed": "b", **bot.get(SEEDS).json()["seen"]}
    once, again = bot.post(SEEDS, **form), bot.post(SEEDS, **form)
    assert once.json() == again.json()
    assert set(once.json()["pair"]) == set(first.json()["pair"])
    spent, *live = Pair.objects.order_by("id").values_list("secret", flat=True)
    assert (once.json()["revealed"]["server_seed"], len(live)) == (spent, 2)
    assert spent not in first.text + bet.text
    assert not any(secret in once.text for secret in live)
    assert not once.cookies


def test_a_refill_acts_once(bot):
    assert refusal_of(bot.post("/account/", action="refill"))[:2] == (400, "too_rich_to_refill")
    while Fraction(balance := bot.get("/account/").json()["balance"]) >= 10:
        bot.post(
            "/dice/",
            action="start",
            stake=min(Fraction(balance) // 1, 1000),
            target=1,
            side="under",
        )
    once, again = (bot.post("/account/", action="refill").json() for _ in "12")
    assert once == again
    assert once["balance"] == "1000.00"


@pytest.mark.parametrize(
    ("path", "form", "code", "field"),
    [
        ("/limbo/", {}, "unknown_action", "action"),
        ("/limbo/", {"action": "guest"}, "unknown_action", "action"),
        ("/limbo/", {"action": "start", "stake": "1"}, "required", "target"),
        ("/limbo/", BET | {"stake": "1001"}, "over_balance", "stake"),
        ("/hilo/", {"action": "cashout"}, "no_open_round", None),
        (SEEDS, {"action": "start"}, "unknown_action", "action"),
        ("/account/", {}, "unknown_action", "action"),
    ],
)
def test_a_wrong_request_names_its_cause(bot, path, form, code, field):
    assert refusal_of(bot.post(path, **form)) == (400, code, field)
    assert bot.get("/account/").json()["balance"] == "1000.00"


@pytest.mark.parametrize("kind", ["application/json", "application/x-www-form-urlencoded"])
def test_a_json_body_is_refused_as_one(bot, kind):
    response = bot.client.post("/limbo/", json.dumps(BET), kind, headers=bot.headers)
    assert refusal_of(response) == (400, "not_a_form", None)


def test_what_django_would_answer_itself_is_json_too(bot):
    response = bot.client.put("/limbo/?format=json", headers=bot.headers)
    assert (refusal_of(response), response["Allow"]) == (
        (405, "wrong_method", None),
        "GET, HEAD, POST",
    )
    assert refusal_of(Program(None).get("/account/guest/"))[:2] == (405, "wrong_method")
    assert refusal_of(bot.get("/roulette/"))[:2] == (404, "not_found")
    assert refusal_of(bot.post("/limbo/", stake="1" * 3_000_000))[:2] == (400, "bad_request")


@pytest.mark.parametrize("path", ["/limbo/", SEEDS, "/account/", "/account/receipts.txt"])
def test_nobody_is_told_so_and_never_redirected(db, path):
    for response in (Program(None).get(path), Program(None).post(path, **BET)):
        assert refusal_of(response) == (401, "not_signed_in", None)
        assert response["WWW-Authenticate"] == "Bearer"


def test_a_cookie_serves_only_with_its_csrf_token(player):
    client = Client(enforce_csrf_checks=True)
    client.force_login(player)
    client.get("/limbo/")
    assert refusal_of(Program(None, client).post("/limbo/", **BET))[:2] == (401, "not_signed_in")
    form = BET | {"csrfmiddlewaretoken": client.cookies["csrftoken"].value}
    assert Program(None, client).post("/limbo/", **form).json()["round"]["nonce"] == 0


def test_figures_and_messages_are_english_in_any_language(bot):
    bot.headers["Accept-Language"] = "nl"
    assert bot.post("/limbo/", **BET | {"stake": "1.000"}).json()["round"]["stake"] == "1.00"
    assert bot.post("/limbo/", action="start").json()["message"] == "Enter the stake."


def test_a_suspended_player_cannot_bet_and_can_still_prove(bot):
    bot.post("/limbo/", **BET)
    Player.objects.update(is_active=False)
    assert refusal_of(bot.post("/limbo/", **BET))[:2] == (400, "suspended")
    assert bot.post(SEEDS, action="rotate").json()["revealed"]["rounds"] == 1


@pytest.mark.parametrize(
    ("limit", "path", "code"),
    [
        (storage_limits.ADDRESS, "/limbo/", "no_room_today"),
        (limits.GUESTS, "/account/guest/", "too_often"),
    ],
)
def test_the_limits_hold(bot, settings, limit, path, code):
    settings.RATE_LIMITS = True
    limits.spend(limit, "127.0.0.1", limit.most)
    Wallet.objects.update(room=0)
    response = bot.post(path, **BET)
    assert refusal_of(response) == (429, code, None)
    assert int(response["Retry-After"]) > 3_000
    Usage.objects.all().delete()
    assert bot.post(path, **BET).status_code == 200


def test_an_outage_is_a_503(bot, monkeypatch):
    def fail(**_):
        raise OperationalError("database is locked")

    monkeypatch.setattr(services, "start", fail)
    bot.client.raise_request_exception = False
    response = bot.post("/limbo/", **BET)
    assert (refusal_of(response), response["Retry-After"]) == ((503, "unavailable", None), "2")
    assert "Nothing was charged" in response.json()["message"]
