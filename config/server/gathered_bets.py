"""A batch of requests to bet, taken without Django's stack of middleware.

Only a bet that is placed, or whose batch fails, is answered here. Any other has changed nothing and
goes through the whole stack, so that every refusal has one source.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from csp.middleware import CSPMiddleware
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.csrf import CsrfViewMiddleware
from django.middleware.security import SecurityMiddleware
from django.utils import translation
from django_htmx.middleware import HtmxMiddleware

from config import views
from config.middleware import never_cached
from config.programs import tokens_alone
from games.accounts import storage_limits, tokens
from games.accounts.ledger import written_in_this_request
from games.accounts.models import Player
from games.accounts.sessions import players_by_session
from games.crash import bet_form, bets
from games.fair.refusal import Refusal
from games.rounds import reveal_mark
from games.ui.json_answers import BY_TOKEN, wants_json

log = logging.getLogger("fairhand.tables")

Headers = list[tuple[bytes, bytes]]
Answer = tuple[int, Headers, bytes]

JSON = "application/json"
_json_headers: dict[bool, Headers] = {}  # by whether the request came over HTTPS


class QuietCsrfCheck(CsrfViewMiddleware):
    def _reject(self, request: HttpRequest, reason: str) -> HttpResponse:
        return HttpResponse(status=403)  # the stack will log it, and say why


_CSRF = QuietCsrfCheck(HttpResponse)
_NOTE_TOKEN = tokens_alone(lambda _: None)  # type: ignore[arg-type, return-value]


def takes_json(request: HttpRequest) -> bool:
    """The page asks by its header alone, since it wants a refusal as a fragment of itself."""
    _NOTE_TOKEN(request)
    return request.META.get("HTTP_ACCEPT", "").startswith(JSON) or wants_json(request)


def answers(slug: str, requests: Sequence[HttpRequest]) -> list[Answer | None]:
    """None for a request that is left to Django."""
    written_in_this_request.set(False)
    admitted = [request for request in requests if _is_admitted(request)]
    try:
        answered = _take(slug, admitted)
    except Exception:
        log.exception("%d bets at the %s table have failed", len(admitted), slug)
        answered = {request: _failure(request) for request in admitted}
    finally:
        connection.close_if_unusable_or_obsolete()
    return [answered.get(request) for request in requests]


def _is_admitted(request: HttpRequest) -> bool:
    try:
        request.get_host()
    except DisallowedHost:
        return False
    if settings.SECURE_SSL_REDIRECT and not request.is_secure():
        return False
    if BY_TOKEN in request.META:
        return True
    with suppress(ValueError):
        return _CSRF.process_view(request, answers, (), {}) is None  # type: ignore[arg-type]
    return False


def _players(requests: Sequence[HttpRequest]) -> dict[HttpRequest, Player]:
    sent = {each: each.META[BY_TOKEN] for each in requests if BY_TOKEN in each.META}
    keys = {each: each.COOKIES.get(settings.SESSION_COOKIE_NAME, "") for each in requests}
    owners, signed_in = tokens.owners(sent.values()), players_by_session(keys.values())
    found = {
        each: owners.get(sent[each]) if each in sent else signed_in.get(keys[each])
        for each in requests
    }
    return {request: player for request, player in found.items() if player}


def _take(slug: str, requests: Sequence[HttpRequest]) -> dict[HttpRequest, Answer]:
    orders: dict[HttpRequest, bets.Order] = {}
    players = _players(requests)
    full = storage_limits.without_room({player: request for request, player in players.items()})
    for request, player in players.items():
        _speak_as(request)  # a stake is typed in the player's language
        with suppress(Refusal):
            if player not in full:
                orders[request] = bet_form.order_in(request, player, slug)
    if not orders:
        return {}
    taken = bets.take(slug, list(orders.values()))
    reveal_mark.follow_play()
    return {
        request: _success(request, bet_form.answer_to(placed, order.player))
        for (request, order), placed in zip(orders.items(), taken, strict=True)
        if isinstance(placed, bets.Accepted)
    }


def _speak_as(request: HttpRequest) -> None:
    translation.activate(translation.get_language_from_request(request))


def _success(request: HttpRequest, data: object) -> Answer:
    if (secure := request.is_secure()) not in _json_headers:
        _json_headers[secure] = _headers(request, HttpResponse(content_type=JSON))
    return _sized(200, _json_headers[secure], msgspec.json.encode(data))


def _failure(request: HttpRequest) -> Answer:
    """While the error is being handled."""
    _speak_as(request)
    response = HtmxMiddleware(views.server_error)(request)
    assert isinstance(response, HttpResponse)
    return _sized(response.status_code, _headers(request, response), response.content)


def _sized(status: int, headers: Headers, content: bytes) -> Answer:
    return status, [*headers, (b"content-length", b"%d" % len(content))], content


def _headers(request: HttpRequest, response: HttpResponseBase) -> Headers:
    """With those that the stack's own middleware gives every answer."""
    framed = XFrameOptionsMiddleware(lambda _: response)
    SecurityMiddleware(CSPMiddleware(never_cached(framed)))(request)  # type: ignore[arg-type]
    return [(name.lower().encode(), value.encode()) for name, value in response.items()]
