import pytest
from django.core.management import call_command
from django.test import Client

from config.admin import site
from games.accounts.models import Player
from games.accounts.services import take_username
from games.crash import bets
from games.crash.models import Checkpoint, CrashBet, CrashRound
from games.rounds.models import Pair
from tests.support.pages import Visitor


@pytest.fixture
def operator(db):
    call_command("createsuperuser", "--no-input", "--username=boss", verbosity=0)
    return Visitor.signed_in(Player.objects.get(username="boss"))


@pytest.fixture
def ada(player):
    take_username(player=player, username="ada", password="an old password")
    return Visitor.signed_in(player)


def address(model):
    return f"/admin/{model._meta.app_label}/{model._meta.model_name}/"


def sign_in(username, password):
    data = {"username": username, "password": password}
    return Visitor(Client()).post("/account/sign-in/", data)


def test_only_an_operator_gets_in(operator, visitor, stranger):
    assert stranger.get("/admin/").path.startswith("/account/sign-in/")
    assert visitor.get("/admin/").status == 403
    assert "Wallets" in operator.get("/admin/").text
    assert operator.get("/").read("#balance") == "1,000.00"


def test_no_page_shows_a_secret_and_only_players_can_be_changed(operator, ada, player, pit):
    ada.get("/rps/")
    ada.press("start")
    pit.open(4_321)
    bets.place(player=player, slug="chain", stake=10**6, target=200)
    pit.fly(10)
    seen = ""
    for model in site._registry:
        pages = [f"{address(model)}{row.pk}/change/" for row in model.objects.all()]
        assert pages
        for path in (address(model), f"{address(model)}?q=ada", *pages):
            assert operator.get(path).status == 200
            seen += operator.page.html
        assert operator.get(f"{address(model)}add/").status == 403
        assert operator.post(pages[0].replace("change", "delete"), {"post": "yes"}).status == 403
        if model is not Player:
            assert operator.post(pages[0], {"balance": "5", "payout": "5"}).status == 403
    hidden = [row.secret for model in (Pair, CrashRound, Checkpoint) for row in model.objects.all()]
    assert [text for text in (*hidden, "43.21", player.password[-20:]) if text in seen] == []


@pytest.mark.parametrize(
    "path",
    [
        "rounds/pair/?secret__startswith=a",
        "rounds/round/?pair__secret__gt=8",
        "crash/crashround/?point__gt=200",
        "accounts/player/?password__contains=a",
    ],
)
def test_a_secret_cannot_be_spelled_out_with_filters(operator, path):
    assert operator.get(f"/admin/{path}").status == 400


def test_a_suspended_player_keeps_their_account_but_cannot_stake(operator, ada, player, pit):
    pit.open(4_321)
    operator.post(f"/admin/accounts/player/{player.pk}/change/", {"username": "ada"})
    for game in ("/dice/", "/crash/chain/"):
        ada.get(game)
        assert "suspended, so it cannot bet" in ada.press("start", stake="1").text
        assert ada.page.read("#balance") == "1,000.00"
    assert "suspended" in sign_in("ada", "an old password").read("#suspended")
    assert "suspended" not in sign_in("ada", "a wrong password").text


def test_a_suspended_operator_is_kept_out(operator):
    Player.objects.update(is_active=False)
    assert operator.get("/admin/").status == 403


def test_a_rename_keeps_the_rules_for_names(operator, ada, player):
    def rename(name):
        data = {"username": name, "is_active": "on", "is_staff": "on"}
        operator.post(f"/admin/accounts/player/{player.pk}/change/", data)
        player.refresh_from_db()
        return player.username

    assert [rename(name) for name in ("BOSS", "", "<b>", "grace")] == ["ada"] * 3 + ["grace"]
    assert not player.is_staff


def test_a_reset_password_signs_the_old_sessions_out(operator, ada, player):
    path = f"/admin/accounts/player/{player.pk}/password/"
    names = [field["name"] for field in operator.get(path).soup.select("input[type=password]")]
    operator.post(path, dict.fromkeys(names, "a new password"))
    assert "guest" in ada.get("/rps/").actions
    assert sign_in("ada", "a new password").read("#balance") == "1,000.00"


def test_a_guest_is_not_stranded_by_a_name_or_a_password(operator, visitor, player):
    path = f"/admin/accounts/player/{player.pk}/"
    assert "Reset the password" not in operator.get(f"{path}change/").text
    operator.post(f"{path}change/", {"username": "ada", "is_active": "on"})
    passwords = dict.fromkeys(["password1", "password2"], "a new password")
    assert "A guest has no password" in operator.post(f"{path}password/", passwords).text
    assert Player.objects.get(pk=player.pk).is_guest
    assert visitor.get("/rps/").read("#balance") == "1,000.00"
    operator.post(f"{path}change/", {})
    assert not Player.objects.get(pk=player.pk).is_active


def test_a_password_cannot_be_taken_away(operator, ada, player):
    path = f"/admin/accounts/player/{player.pk}/password/"
    operator.post(path, {"usable_password": "false", "unset-password": "1"})
    assert Player.objects.get(pk=player.pk).check_password("an old password")


def test_an_operator_cannot_suspend_themselves(operator):
    operator.post(
        f"/admin/accounts/player/{Player.objects.get().pk}/change/", {"username": "chief"}
    )
    assert list(Player.objects.values_list("username", "is_active")) == [("chief", True)]


def test_a_guest_is_found_by_the_name_shown_and_a_bet_shows_its_figures(operator, player, pit):
    Player.objects.filter(pk=player.pk).update(public_id="3fa9" + "0" * 28)
    pit.open(4_321)
    bets.place(player=player, slug="chain", stake=10**6, target=250)
    CrashBet.objects.update(cashed_at=137)
    for model in ("accounts/player", "accounts/wallet", "accounts/entry", "crash/crashbet"):
        assert not operator.get(f"/admin/{model}/?q=Guest+3fa8").soup.select("#result_list")
        found = operator.get(f"/admin/{model}/?q=Guest+3fa9").read("#result_list")
        assert "Guest 3fa9" in found
        assert "boss" not in found
        for name in ("Gast+3fa9", "+gAST%C2%A0+3FA9+"):
            assert operator.get(f"/admin/{model}/?q={name}").read("#result_list") == found
    assert "2.50×" in found
    assert "1.37×" in found


def test_a_nul_in_a_search_or_a_filter_is_refused(operator):
    for model in site._registry:
        for query in ("q=a%00", "kind=%00&kind=stake"):
            assert operator.get(f"{address(model)}?{query}").status == 400
