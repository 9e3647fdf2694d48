"""Who is asking."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.utils.functional import SimpleLazyObject

from games.accounts import db_timeouts
from games.accounts.models import Player, Wallet
from games.accounts.prepared_reads import PreparedRead
from games.fair.messages import Message
from games.fair.refusal import NotSignedIn
from games.ui.json_answers import json_refusal, wants_json
from games.ui.pools import View

P = ParamSpec("P")
NO_TOKEN = Message(
    "not_signed_in",
    "Send a token as `Authorization: Bearer TOKEN`, or a session's cookie with its CSRF token. "
    "A POST to /account/guest/?format=json gives a token.",
)
# Every page shows the balance, so it comes with the player.
_WITH_WALLET = (
    "accounts_player JOIN accounts_wallet ON accounts_wallet.player_id = accounts_player.id"
)
_BY_ID = PreparedRead(
    Player, Wallet, source=f"{_WITH_WALLET} WHERE accounts_player.id = %s", without="tally"
)
_BY_DIGEST = PreparedRead(
    Player,
    Wallet,
    source=f"{_WITH_WALLET} WHERE accounts_player.id ="
    " (SELECT player_id FROM accounts_accesstoken WHERE digest = %s)",
    without="tally",
)


class PlayerBackend(AllowAllUsersModelBackend):
    """A suspended player still signs in, to prove and export their rounds. The ledger takes no stake."""

    def get_user(self, user_id: Any) -> Player | None:
        return _with_wallet(*_BY_ID.first(user_id))


def player_by_digest(digest: str) -> Player | None:
    return _with_wallet(*_BY_DIGEST.first(digest))


def _with_wallet(player: Player | None = None, wallet: Wallet | None = None) -> Player | None:
    if player and wallet:
        player.wallet = wallet
    return player


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def open_to_tokens(view: View) -> View:
    """To every other view, whoever sends a token is nobody: see `config/programs.py`."""
    vars(view)["open_to_tokens"] = True
    return view


def is_open_to_tokens(request: HttpRequest) -> bool:
    return hasattr(request.resolver_match and request.resolver_match.func, "open_to_tokens")


def shown_user(request: HttpRequest) -> dict[str, object]:
    """A template's `user`. A page whose view needed no player is shown without one in an outage."""

    def find() -> object:
        return db_timeouts.query_or(lambda: current_player(request), None) or AnonymousUser()

    return {"user": SimpleLazyObject(find)}


def renew_session(request: HttpRequest) -> None:
    """Count the year of a session from the latest visit, at the cost of one write a day."""
    today = date.today().isoformat()
    if request.session.session_key and request.session.get("renewed") != today:
        request.session["renewed"] = today


def player_required(
    view: Callable[Concatenate[HttpRequest, Player, P], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if player := current_player(request):
            return view(request, player, *args, **kwargs)
        if wants_json(request) and is_open_to_tokens(request):
            return json_refusal(NotSignedIn(NO_TOKEN))
        return redirect_to_login(request.get_full_path())

    return guarded
