"""Which requests count against which rate limit, and the answer past one."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from games.accounts import limits
from games.accounts.models import Player
from games.ui.http import error_page

WITH_A_PASSWORD = {"sign-in", "sign-up", "password", "delete-account"}
LONG_WORK = {"audit-own", "export-jsonl", "export-csv", "odds-replay"}
CALCULATED = ("/verify/", "/odds/", "/outs/", "/account/evidence.")


class Throttle(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        try:
            _count(request)
        except limits.TooOften as refusal:
            return self.process_exception(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, limits.TooOften):
            return None
        if request.GET.get("format") == "json":
            response: HttpResponse = JsonResponse({"errors": {"rate": str(error)}}, status=429)
        else:
            response = error_page(request, 429, "Too many requests", str(error))
        response["Retry-After"] = str(error.seconds)
        return response


def _count(request: HttpRequest) -> None:
    page, posted = getattr(request.resolver_match, "url_name", ""), request.method == "POST"
    if posted and page in WITH_A_PASSWORD:
        limits.spend(limits.PASSWORDS, limits.client_address(request))
        if page == "sign-in":
            limits.spend(limits.USERNAME, _plain_username(request.POST.get("username", "")))
    elif page in LONG_WORK or (posted and page in ("audit", "odds-crash")):
        limits.spend_on_work(request, limits.LONG)
    elif request.path.startswith(CALCULATED):
        limits.spend_on_work(request, 1)


def _plain_username(typed: str) -> str:
    """One spelling for all that sign in to the same account."""
    return Player.normalize_username(typed.strip()).lower()
