"""Requests from programs: who a token stands for, and JSON for what Django would answer itself."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse

from config.middleware import Handler
from games.accounts import tokens
from games.accounts.access import is_open_to_tokens
from games.fair.messages import Message
from games.fair.refusal import NotSignedIn, Refusal
from games.ui.json_answers import BY_TOKEN, json_refusal, wants_json

FORM = "application/x-www-form-urlencoded"
NOT_FOR_TOKENS = Message(
    "not_for_tokens",
    "A token is for play, seeds, refills, exports and receipts. For this, sign in with a browser.",
)
NOT_A_FORM = Message(
    "not_a_form",
    "Send the fields as a form (application/x-www-form-urlencoded), such as action=start&stake=1.",
)


def tokens_alone(get_response: Handler) -> Handler:
    """A request with a token loses its cookies, so no view can take it for a session's."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        token = tokens.bearer(request.META.get("HTTP_AUTHORIZATION", ""))
        if token is not None:
            request.META[BY_TOKEN] = token  # a name that Django's error reports hide
            request.META["HTTP_AUTHORIZATION"], request.COOKIES = "Bearer", {}
        return get_response(request)

    return middleware


class Programs:
    """It comes before the CSRF check, which a token does not need: no browser sends one unasked."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if response.status_code == 405 and wants_json(request):
            allowed = response["Allow"]
            refusal = Refusal.of("wrong_method", "This address takes {methods}.", methods=allowed)
            response = json_refusal(refusal, 405)
            response["Allow"] = allowed
        elif BY_TOKEN in request.META and _asks_to_sign_in(response):
            response = json_refusal(NotSignedIn(NOT_FOR_TOKENS))
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        is_open = is_open_to_tokens(request)
        if (token := request.META.get(BY_TOKEN)) is not None:
            if (player := tokens.owner(token)) is None:
                return json_refusal(NotSignedIn(tokens.BAD_TOKEN))
            if is_open:
                vars(request).update(user=player, csrf_processing_done=True)
        if is_open and request.method == "POST" and wants_json(request) and not _is_form(request):
            return json_refusal(Refusal(NOT_A_FORM))
        return None


def _asks_to_sign_in(response: HttpResponseBase) -> bool:
    address = response.get("Location", "")
    return bool(address) and address.startswith((reverse("sign-in"), reverse("admin:login")))


def _is_form(request: HttpRequest) -> bool:
    """`curl -d` calls any body a form. An empty body is an empty form, whatever it is called."""
    if request.content_type == "multipart/form-data":
        return True
    body = request.body.strip()
    if body in (b"", b"{}"):
        return True
    return request.content_type == FORM and not body.startswith((b"{", b"["))
