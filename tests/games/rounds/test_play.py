from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.services import create_guest
from games.rounds.models import Pair, Round
from tests.support.known import COMMITMENT, balance, known, seat
from tests.support.pages import ACTIONS, HIDDEN, Page, Visitor
from tests.support.play import play_at_random

FULL = 1_000_000_000


def nonces_used():
    return sum(Pair.objects.values_list("round_count", flat=True))


def test_one_click_makes_a_guest_who_sees_the_commitment_before_betting(stranger):
    assert stranger.get("/rps/").actions == ["guest"]
    page = stranger.press("guest")
    assert page.read("#balance") == "1,000.00"
    shown = page.read(".commitment code")
    stranger.press("start", client_seed="mine")
    pair = Round.objects.get().pair
    assert (pair.commitment, pair.client_seed, pair.client_seed_source) == (shown, "mine", "player")


def test_with_no_client_seed_the_house_draws_one_and_says_so(visitor):
    visitor.get("/rps/")
    visitor.press("start")
    assert Round.objects.get().pair.client_seed_source == "house"
    assert "drawn by the house" in visitor.get("/account/seeds/").text


def test_a_known_round_is_played_and_paid_through_plain_forms(player, visitor):
    seat(player, nonce=20)
    visitor.get("/hilo/")
    visitor.press("start", stake="0,30")
    for move in known(20).moves.split(","):
        page = visitor.press(move)
    assert "×20.77 paid 6.23 " in page.text
    assert page.soup.select_one("#status .amount")["data-exact"] == "6.231"
    assert balance(player) == FULL - 300_000 + 6_231_000


def test_htmx_gets_a_fragment_with_the_new_balance(player, visitor):
    path, data = visitor.get("/rps/").form("start", stake="2")
    response = visitor.client.post(path, data, headers={"HX-Request": "true"})
    page = Page(response, path)
    assert (page.soup.html, page.read("#balance")) == (None, "998.00")
    assert "HX-Request" in response["Vary"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"stake": ""}, "Enter the stake"),
        ({"stake": "-1"}, "negative"),
        ({"stake": "NaN"}, "not a plain number"),
        ({"stake": "1e99"}, "no exponent"),
        ({"stake": "0.105"}, "2 decimals"),
        ({"stake": "1000.01"}, "more than your balance of 1,000.00"),
        ({"stake": "1,000"}, "ambiguous"),
        ({"pricing": "free"}, "classic, flat"),
        ({"client_seed": "x" * 65}, "at most 64 characters"),
        ({"client_seed": "a\0b"}, "control characters"),
    ],
)
def test_a_bad_bet_says_why_and_moves_nothing(player, visitor, typed, message):
    visitor.get("/hilo/")
    page = visitor.press("start", **typed)
    assert page.status == 400
    assert message in page.read(f"#error_{next(iter(typed))}")
    assert page.soup.select_one("#id_stake")["value"] == typed.get("stake", "1.00")
    assert (balance(player), nonces_used(), Pair.objects.get().stage) == (FULL, 0, "next")


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("same", "not open now"),
        ("cashout", "once you have a win"),
        ("rock", "not a move"),
        ("start", "already have"),
    ],
)
def test_a_move_that_is_not_open_changes_nothing(player, visitor, action, message):
    seat(player, nonce=20)
    visitor.get("/hilo/")
    visitor.press("start")
    assert message in visitor.press(action, stake="1").text
    assert (Round.objects.get().moves, balance(player), nonces_used()) == ([], FULL - 10**6, 21)


def test_someone_elses_round_cannot_be_moved(visitor):
    visitor.get("/rps/")
    path, data = visitor.press("start").form("rock")
    assert "not yours" in Visitor.signed_in(create_guest()).post(path, data).text
    assert Round.objects.get().moves == []


def test_a_form_sent_twice_acts_once_and_shows_the_present(player, visitor):
    seat(player, nonce=20)
    visitor.get("/hilo/")
    form = visitor.press("start").form("skip")
    visitor.post(*form)
    page = visitor.post(*form)
    assert (page.status, Round.objects.get().moves) == (409, ["skip"])
    assert "already sent" in page.text
    assert "5 of diamonds" in page.text


def test_a_bet_from_a_page_with_an_old_commitment_or_old_terms_is_not_placed(
    player, visitor, settings
):
    seat(player)
    form = visitor.get("/rps/").form("start")
    assert form[1]["commitment"] == COMMITMENT
    visitor.rotate()
    assert "rotated" in visitor.post(*form).text
    settings.MAX_PROFIT = 10**6
    assert "changed its terms" in visitor.press("start").text
    assert not Round.objects.exists()


def test_an_open_round_resumes_on_another_device_under_its_own_terms(player, visitor, settings):
    seat(player, nonce=20)
    visitor.get("/hilo/")
    visitor.press("start")
    settings.EDGES = {**settings.EDGES, "hilo": 500}
    phone = Visitor.signed_in(player)
    phone.get("/hilo/")
    phone.press("lower")
    assert "×1.28 paid 1.28" in phone.press("cashout").text


def test_an_ended_session_says_so(visitor, stranger):
    assert "session has ended" in stranger.post(*visitor.get("/rps/").form("start")).text


def test_a_game_page_refuses_other_methods(visitor):
    assert visitor.client.put("/rps/").status_code == 405


@pytest.mark.parametrize("history", [0, 40])
def test_a_move_takes_at_most_ten_queries_and_one_for_its_receipt(player, visitor, history):
    visitor.get("/hilo/")
    play_at_random(player, Random(1), rounds=history, among=["hilo"], rotate_every=100)
    visitor.rotate()
    seat(player, nonce=20)
    visitor.get("/hilo/")
    visitor.press("start")
    for move in ("lower", "skip", "cashout"):
        path, data = visitor.get("/hilo/").form(move)
        with CaptureQueriesContext(connection) as queries:
            visitor.client.post(path, data, headers={"HX-Request": "true"})
        receipts = sum("accounts_storedreceipt" in query["sql"] for query in queries)
        assert receipts == 1
        assert len(queries) - receipts <= 10
    assert Round.objects.latest("id").status == "won"


@pytest.mark.parametrize(
    ("game", "typed", "message"),
    [
        ("dice", {"target": "98.02"}, "from 0.01 to 98.01"),
        ("dice", {"target": ""}, "Enter the target"),
        ("dice", {"side": "through"}, "under, over"),
        ("limbo", {"target": "1"}, "from 1.01 to 1,000,000.00"),
        ("limbo", {"target": "1000000", "stake": "2"}, "largest stake that fits is 1.00"),
    ],
)
def test_a_bad_target_is_refused_and_nothing_is_charged(player, visitor, game, typed, message):
    visitor.get(f"/{game}/")
    assert message in visitor.press("start", **typed).read(".field .error")
    assert (balance(player), nonces_used()) == (FULL, 0)


def test_all_games_share_one_nonce(visitor):
    games = ["dice", "hilo", "limbo", "flip", "rps"]
    for game in games:
        visitor.get(f"/{game}/")
        visitor.press("start")
    assert list(Round.objects.order_by("id").values_list("nonce", "game")) == list(enumerate(games))


def test_a_client_seed_that_comes_too_late_is_not_dropped_in_silence(player, visitor):
    form = visitor.get("/dice/").form("start", client_seed="mine")
    visitor.get("/limbo/")
    visitor.press("start", client_seed="first")
    assert "already set your client seed" in visitor.post(*form).text
    assert "at most 64" in visitor.press("start", client_seed="x" * 65).text
    assert nonces_used() == 1


def test_a_first_throw_places_the_bet_and_is_made_once(player, visitor):
    seat(player, nonce=11)
    page = visitor.get("/rps/")
    form = page.soup.select_one("#move-paper")["formaction"], page.form("start", stake="2")[1]
    visitor.post(*form)
    assert visitor.post(*form).status == 409
    played = Round.objects.get()
    assert (played.stake, played.moves, len(played.outcomes)) == (2_000_000, ["paper"], 1)


@pytest.mark.parametrize("throw", ["cashout", "heads"])
def test_a_bet_whose_throw_is_refused_is_not_placed(player, visitor, throw):
    visitor.get("/rps/")
    assert visitor.press("start", throw=throw).status == 400
    assert (balance(player), nonces_used(), Pair.objects.get().stage) == (FULL, 0, "next")


def test_a_move_alone_never_places_a_bet(player, visitor):
    visitor.get("/rps/")
    assert "no round open" in visitor.press("rock", throw="rock").text
    assert (balance(player), nonces_used()) == (FULL, 0)


def test_a_throw_cannot_ask_about_a_card_that_is_not_yet_dealt(player, visitor):
    seat(player, nonce=20)  # 10S, on which "same" would be refused
    visitor.get("/hilo/")
    assert visitor.press("start", throw="same").status == 200
    assert Round.objects.get().moves == []


@pytest.mark.parametrize("path", ["/hilo/", "/rps/", "/flip/", "/dice/", "/limbo/"])
def test_the_soak_and_the_benchmark_read_the_form_that_a_parser_reads(visitor, path):
    for page in (visitor.get(path), visitor.press("start")):
        hidden = {each["name"]: each["value"] for each in page.soup.select("input[type=hidden]")}
        assert dict(HIDDEN.findall(page.html)).keys() == hidden.keys()
        assert ACTIONS.findall(page.html) == page.actions
