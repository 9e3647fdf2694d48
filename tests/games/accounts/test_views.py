import pytest

from games.accounts.models import Player
from games.accounts.services import create_guest, take_username
from tests.support.pages import Visitor

PASSWORD = "a long enough phrase"
ADA = {"username": "Ada", "password": PASSWORD}


@pytest.fixture
def ada(db):
    player = create_guest()
    take_username(player=player, **ADA)
    return player


def test_a_guest_stays_signed_in_for_a_year(stranger):
    stranger.get("/")
    stranger.press("guest")
    assert stranger.client.cookies["sessionid"]["max-age"] == 365 * 86_400


def test_a_guest_who_takes_a_username_keeps_everything(visitor, stranger):
    visitor.get("/rps/")
    visitor.press("start", stake="7")
    assert "You are now Ada" in visitor.post("/account/sign-up/", ADA).text
    stranger.post("/account/sign-in/", {**ADA, "username": "aDA"})
    page = stranger.get("/rps/")
    assert (page.read("#balance"), page.actions) == ("993.00", ["rock", "paper", "scissors"])


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"username": "ADA"}, "is taken"),
        ({"username": "<b>x</b>"}, "3 to 24 letters"),
        ({"username": "x" * 25}, "at most 24"),
        ({"username": "new", "password": "password"}, "too common"),
    ],
)
def test_a_bad_sign_up_says_why(ada, player, visitor, typed, message):
    assert message in visitor.post("/account/sign-up/", ADA | typed).text
    assert Player.objects.get(pk=player.pk).is_guest


@pytest.mark.parametrize("path", ["/account/sign-in/", "/account/sign-out/"])
def test_a_guest_is_warned_before_abandoning_their_history(ada, player, visitor, path):
    assert "abandons this guest's chips and history" in visitor.post(path, ADA).text
    assert visitor.client.session["_auth_user_id"] == str(player.pk)
    visitor.post(path, {**ADA, "abandon": "on"})
    assert visitor.client.session.get("_auth_user_id") != str(player.pk)


def test_a_changed_password_signs_other_devices_out(ada, stranger):
    here, there = Visitor.signed_in(ada), Visitor.signed_in(ada)
    new = "another long phrase"
    here.post(
        "/account/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    )
    assert (here.get("/rps/").actions, there.get("/rps/").actions) == (["start"] * 3, ["guest"])
    assert "do not match" in stranger.post("/account/sign-in/", ADA).text


def test_a_new_guest_is_never_sent_to_another_site(stranger):
    assert stranger.post("/account/guest/", {"next": "//elsewhere.example/"}).path == "/"


def test_signing_in_returns_to_the_game(ada, stranger):
    page = stranger.get(stranger.get("/limbo/").soup.select_one(".purse")["href"])
    then = page.soup.select_one("[name=next]")["value"]
    assert stranger.post("/account/sign-in/", ADA | {"next": then}).path == "/limbo/"


def test_only_the_right_password_passes_for_a_repeated_form(ada, stranger):
    wrong = {"username": "Ada", "password": "a guess", "new_password1": "a guess", "stamp": "old"}
    for path in ("/account/sign-up/", "/account/password/"):
        assert stranger.post(path, wrong).path == f"/account/sign-in/?next={path}"
    unchanged = {"username": "Ada", "new_password1": PASSWORD, "stamp": ada.password_stamp}
    assert Visitor.signed_in(ada).post("/account/password/", unchanged).soup.select(".error")


def test_a_stale_form_deletes_no_other_account(ada, visitor):
    form = Visitor.signed_in(ada).get("/account/delete/").form("delete", confirm="on")
    assert visitor.post(*form).path == "/account/delete/"
    assert Player.objects.count() == 2
