from collections.abc import Callable

from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from games.accounts.access import current_player
from games.accounts.models import Player
from games.fair.budget import Spent
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from games.ui.http import error_page

Handler = Callable[[HttpRequest], HttpResponseBase]


def never_cached(get_response: Handler) -> Handler:
    """Every page names its player or shows their balance, so none may be kept."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Cache-Control", "private, no-store")
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


class AccountGone(MiddlewareMixin):
    """A page is read without locks, so another tab can delete the account halfway through it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        player = isinstance(error, ObjectDoesNotExist | Refusal) and current_player(request)
        if not player or Player.objects.filter(pk=player.pk).exists():
            return None
        why = phrase("It was deleted a moment ago. Reload the page to start afresh.")
        return error_page(request, 410, phrase("This account no longer exists"), why)


class OverBudget(MiddlewareMixin):
    """For work that has no part of an answer to give."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if not isinstance(error, Spent):
            return None
        why = phrase("This takes more work than one request may do. Ask for less at a time.")
        return error_page(request, 422, phrase("Stopped at the limit"), why)
