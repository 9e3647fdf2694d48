from collections.abc import Callable

from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from games.accounts.access import current_player
from games.accounts.ledger import NO_ACCOUNT
from games.accounts.models import Player
from games.fair.budget import Spent
from games.fair.messages import phrase
from games.fair.refusal import NotSignedIn, Refusal
from games.ui.http import error_page
from games.ui.json_answers import BY_TOKEN, json_refusal, wants_json

Handler = Callable[[HttpRequest], HttpResponseBase]
ErrorPage = tuple[int, str, str]  # a status, a title and why

REFUSED = "fairhand.refused"  # in the WSGI environment, where no header can put it
AT_THE_LIMIT = (
    422,
    phrase("Stopped at the limit"),
    phrase("This takes more work than one request may do. Ask for less at a time."),
)
NO_PROCESS = (503, phrase("The server is busy"), phrase("Try again in a moment."))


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
        if wants_json(request):
            return json_refusal(NotSignedIn(NO_ACCOUNT))
        why = phrase("It was deleted a moment ago. Reload the page to start afresh.")
        return error_page(request, 410, phrase("This account no longer exists"), why)


class OverBudget(MiddlewareMixin):
    """For work that has no part of an answer to give, or whose process gave none."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        return _refusal(request, *request.META[REFUSED]) if REFUSED in request.META else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if not isinstance(error, Spent | MemoryError):
            return None
        return _refusal(request, *AT_THE_LIMIT)


def _refusal(request: HttpRequest, status: int, title: str, why: str) -> HttpResponseBase:
    asks_for_json = "json" in (request.GET.get("format"), request.POST.get("format"))
    if asks_for_json and BY_TOKEN not in request.META:
        return JsonResponse({"errors": {"limit": why}}, status=status)
    return error_page(request, status, title, why)
