"""Answering truly when the database is down, locked or full."""

from collections.abc import Callable
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from config.middleware import Handler
from games.ui.http import error_page

_WROTE_LEDGER = "fairhand.wrote_ledger"


def watch_the_ledger(get_response: Handler) -> Handler:
    """Once a request has written an entry, a later failure cannot say whether it was committed."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        def watch(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            result = execute(sql, *rest)
            if sql.startswith('INSERT INTO "accounts_entry"'):
                request.META[_WROTE_LEDGER] = True
            return result

        with connection.execute_wrapper(watch):
            return get_response(request)

    return middleware


def unavailable(request: HttpRequest) -> HttpResponse:
    why = "Nothing was charged. Try again in a moment."
    if request.META.get(_WROTE_LEDGER):
        why = "Your request may or may not have gone through. Reload in a moment to see; a repeat never acts twice."
    response = error_page(request, 503, "The house's database is not answering", why)
    response["Retry-After"] = "2"
    return response
