"""How play answers a program: `docs/reference/json-play.md`."""

from typing import NamedTuple

import msgspec
from django.http import HttpRequest, HttpResponse

from games.fair.refusal import Later, NotSignedIn, Refusal, Stale

BY_TOKEN = "fairhand.by_token"  # in the WSGI environment, where no header can put it
ERROR_CODES = {403: "forbidden", 404: "not_found", 422: "limit", 500: "fault", 503: "unavailable"}


def wants_json(request: HttpRequest) -> bool:
    """A token always does, so that it is never shown a page of its account."""
    query = request.META.get("QUERY_STRING", "")  # not `GET`, which can itself be the error
    return BY_TOKEN in request.META or "format=json" in query.split("&")


def json_answer(body: object) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body), "application/json")


class Refused(NamedTuple):
    status: int
    headers: dict[str, str]
    body: dict[str, str | None]


def refused(refusal: Refusal, status: int | None = None) -> Refused:
    """The one shape of a refusal, always in English. Its kind gives the status, unless one is named.

    >>> refused(Stale.of("moved_on", "Too late."))
    Refused(status=409, headers={}, body={'code': 'moved_on', 'message': 'Too late.', 'field': None})
    """
    usual, headers = 409 if isinstance(refusal, Stale) else 400, {}
    if isinstance(refusal, Later):
        usual, headers = 429, {"Retry-After": str(refusal.seconds)}
    if isinstance(refusal, NotSignedIn):
        usual, headers = 401, {"WWW-Authenticate": "Bearer"}
    body = {"code": refusal.code, "message": str(refusal.message), "field": refusal.field or None}
    return Refused(status or usual, headers, body)


def json_refusal(refusal: Refusal, status: int | None = None) -> HttpResponse:
    status, headers, body = refused(refusal, status)
    return HttpResponse(msgspec.json.encode(body), "application/json", status, headers=headers)


def json_error(status: int, why: str, code: str = "") -> HttpResponse:
    """In place of an error page. Where its text has no code, the status gives one."""
    body = refused(Refusal(why)).body | {"code": code or ERROR_CODES.get(status, "bad_request")}
    return HttpResponse(msgspec.json.encode(body), "application/json", status)
