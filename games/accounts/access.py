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

from games.accounts import patience
from games.accounts.models import Player

P = ParamSpec("P")
# Every page shows the balance, so it comes with the player.
_PLAYERS = Player.objects.select_related("wallet").defer("wallet__tally")


class PlayerBackend(AllowAllUsersModelBackend):
    """A suspended player still signs in, to prove and export their rounds. The ledger takes no stake."""

    def get_user(self, user_id: Any) -> Player | None:
        try:
            return _PLAYERS.get(pk=user_id)
        except Player.DoesNotExist:
            return None


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def shown_user(request: HttpRequest) -> dict[str, object]:
    """A template's `user`. A page whose view needed no player is shown without one in an outage."""

    def find() -> object:
        return patience.if_it_answers(lambda: current_player(request), None) or AnonymousUser()

    return {"user": SimpleLazyObject(find)}


def renew_session(request: HttpRequest) -> None:
    """Count the year of a session from the latest visit, at the cost of one write a day."""
    if request.session.get("renewed") != (today := date.today().isoformat()):
        request.session["renewed"] = today


def player_required(
    view: Callable[Concatenate[HttpRequest, Player, P], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if player := current_player(request):
            return view(request, player, *args, **kwargs)
        return redirect_to_login(request.get_full_path())

    return guarded
