import hashlib
import logging
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone

from config.logs import NoLocals, OneLine
from config.programs import tokens_alone
from games.accounts import services, tokens
from games.accounts.models import AccessToken, Player
from games.catalogue import GAMES
from games.fair.refusal import Stale
from games.maintenance import player_removal, restoring
from tests.support.pages import Visitor
from tests.support.programs import Program, refusal_of

pytestmark = pytest.mark.django_db
PASSWORD = "a long way round"


def test_only_a_tokens_hash_is_stored():
    token = tokens.issue(services.create_guest(), "bot")
    (row,) = AccessToken.objects.values()
    assert row["digest"] == hashlib.sha256(token.encode()).hexdigest()
    assert token[3:] not in str(row)


def test_many_tokens_are_looked_up_in_one_query(django_assert_num_queries):
    owned = {tokens.issue(player): player for player in (services.create_guest() for _ in "abc")}
    stored = AccessToken.objects.first().digest
    with django_assert_num_queries(1):
        found = tokens.owners([*owned, "", "\0\ud800", stored])
        assert {player.wallet.balance for player in found.values()} == {1_000_000_000}
    assert found == owned


def test_a_program_becomes_a_guest_without_a_cookie(visitor, player):
    for asking in (Program(None), Program(None, visitor.client), Program.of(player)):
        response = asking.post("/account/guest/")
        assert (response.json()["balance"], dict(response.cookies)) == ("1000.00", {})
        assert response["Cache-Control"] == "private, no-store"
        assert tokens.owner(response.json()["token"]) not in (None, player)


def test_another_sites_page_makes_no_guest():
    client = Client(enforce_csrf_checks=True)
    foreign = client.post("/account/guest/?format=json", headers={"Origin": "https://example.org"})
    assert (foreign.status_code, client.post("/account/guest/").status_code) == (401, 403)
    assert not Player.objects.exists()


@pytest.mark.parametrize("token", ["", "fh_" + "0" * 64, "é"])
@pytest.mark.parametrize("path", ["/dice/", "/account/export.csv", "/odds/"])
def test_a_bad_token_is_refused_even_beside_a_good_cookie(visitor, token, path):
    assert refusal_of(Program(token, visitor.client).get(path)) == (401, "bad_token", None)


def test_a_token_outranks_a_cookie_and_a_proxys_password_does_not(visitor, player):
    other = services.create_guest()
    Program(tokens.issue(other), visitor.client).post("/flip/", action="start", stake="1")
    assert (other.wallet.rounds.count(), player.wallet.rounds.count()) == (1, 0)
    behind_a_proxy = visitor.client.get("/account/seeds/", headers={"Authorization": "Basic eDp5"})
    assert behind_a_proxy.status_code == 200


def test_these_addresses_alone_are_open_to_tokens():
    def opened(patterns):
        for each in patterns:
            if hasattr(each, "url_patterns"):
                yield from opened(each.url_patterns)
            elif hasattr(each.callback, "open_to_tokens"):
                yield str(each.pattern)

    files = ["evidence.jsonl", "evidence.txt", "receipts.txt", "export.jsonl", "export.csv"]
    assert {each for each in opened(get_resolver().url_patterns) if "crash/" not in each} == {
        *(f"{slug}/" for slug in GAMES),
        *(f"account/{name}" for name in ["", "guest/", "seeds/", *files]),
    }


@pytest.mark.parametrize(
    "path",
    ["/account/password/", "/account/tokens/", "/account/delete/", "/account/history/", "/admin/"],
)
def test_even_an_operators_token_with_their_cookie_opens_nothing_else(path):
    operator = Player.objects.create_superuser("boss", PASSWORD)
    client = Client(enforce_csrf_checks=True)
    client.force_login(operator)
    client.get("/account/")
    bot = Program(tokens.issue(operator, "bot"), client)
    form = {"csrfmiddlewaretoken": client.cookies["csrftoken"].value, "name": "second"}
    for response in (bot.get(path), bot.post(path, **form, password=PASSWORD)):
        assert refusal_of(response) == (401, "not_for_tokens", None)
    assert operator.tokens.count() == 1
    assert bot.get("/fair/key").status_code == 200
    assert "boss" not in client.get("/", headers=bot.headers).text


def made(visitor, name):
    visitor.get("/account/")
    return visitor.press("token", name=name)


def test_a_token_is_shown_once_and_works_until_it_is_revoked(visitor):
    page = made(visitor, "<b>night</b>")
    token = page.read("#new-token code")
    assert page.response["Cache-Control"] == "private, no-store"
    assert token not in str(page.response.cookies) + str(page.response.headers)
    assert Program(token).get("/dice/").status_code == 200
    again = made(visitor, "<b>night</b>")
    assert (again.status, token in again.html) == (409, False)
    assert [row[0] for row in again.rows("#tokens")] == ["<b>night</b>"]

    form = {"revoke": again.soup.select_one("[name=revoke]")["value"]}
    Visitor.signed_in(services.create_guest()).post("/account/tokens/", form)
    assert Program(token).get("/dice/").status_code == 200
    for _ in "12":
        assert "That token is revoked" in visitor.post("/account/tokens/", form).text
    assert refusal_of(Program(token).get("/dice/"))[:2] == (401, "bad_token")


def test_a_player_has_ten_tokens_at_most_each_with_a_plain_name(visitor, player):
    for name in ("", " ", "a\0", "x" * 41):
        assert made(visitor, name).soup.select_one("#error_name")
    for number in range(10):
        tokens.make(player=player, name=str(number))
    assert made(visitor, "more").read("#error_name") == "You can have 10 tokens. Revoke one first."
    assert player.tokens.count() == 10


def test_a_first_password_keeps_tokens_and_a_new_one_revokes_them(player):
    token = tokens.make(player=player, name="bot")
    services.take_username(player=player, username="ada", password=PASSWORD)
    assert tokens.owner(token) == player
    under_the_old_password = Player.objects.get(pk=player.pk)
    services.change_password(player=player, password=PASSWORD + "!")
    assert tokens.owner(token) is None
    with pytest.raises(Stale):
        tokens.make(player=under_the_old_password, name="late")


def test_a_password_reset_in_the_admin_revokes_tokens():
    ada = Player.objects.create_with_wallet(PASSWORD, username="ada")
    token = tokens.make(player=ada, name="bot")
    operator = Visitor.signed_in(Player.objects.create_superuser("boss", PASSWORD))
    form = dict.fromkeys(["password1", "password2"], PASSWORD + "!")
    operator.post(f"/admin/accounts/player/{ada.pk}/password/", form)
    assert tokens.owner(token) is None


def test_tokens_go_with_a_deleted_account_and_a_lapsed_guest():
    (deleted, _), (_, _), (_, plays) = (services.create_guest_with_token() for _ in "123")
    Program(plays).post("/flip/", action="start", stake="1")
    player_removal.delete_account(player=deleted)
    Player.objects.update(joined_at=timezone.now() - timedelta(days=31))
    assert player_removal.tidy() == 1
    assert AccessToken.objects.get().player == tokens.owner(plays)


def test_a_restore_revives_no_revoked_token_and_locks_no_guest_out(pit, player):
    named, (guest, only_key) = (
        tokens.make(player=player, name="bot"),
        services.create_guest_with_token(),
    )
    restoring.make_safe()
    assert tokens.owners([named, only_key]) == {only_key: guest}


def test_a_token_reaches_no_log_and_no_error_report(player, rf):
    token = tokens.issue(player)
    assert token[3:] not in OneLine().format(logging.makeLogRecord({"msg": f"sent {token}"}))
    request = rf.get("/", headers={"Authorization": f"Bearer {token}"})
    tokens_alone(lambda _: None)(request)
    assert token not in str(NoLocals().get_safe_request_meta(request))
