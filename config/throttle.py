"""The answer past a rate limit."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from games.accounts.access import is_open_to_tokens
from games.accounts.limits import TooOften
from games.fair.messages import phrase
from games.ui.http import error_page


class Throttle(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooOften):
            return None
        if request.GET.get("format") == "json" and not is_open_to_tokens(request):
            response: HttpResponse = JsonResponse({"errors": {"rate": error.message}}, status=429)
        else:
            response = error_page(request, 429, phrase("Too many requests"), error.message)
        response["Retry-After"] = str(error.seconds)
        return response
