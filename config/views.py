"""The health check and the error pages."""

import errno
import sys

from django.core.exceptions import (
    BadRequest,
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
)
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from config import health
from config.programs import NOT_FOR_TOKENS
from games.accounts import ledger
from games.accounts.access import NO_TOKEN, is_open_to_tokens
from games.fair.messages import phrase
from games.fair.refusal import NotSignedIn
from games.ui.http import error_page
from games.ui.json_answers import BY_TOKEN, json_refusal, wants_json


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        health.probe()
    except DatabaseError:
        return HttpResponse("the database does not answer\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if unavailable := _unavailable(request, exception):
        return unavailable
    why: str = phrase("The request could not be read. Go back, reload the page and try again.")
    if isinstance(exception, BadRequest):
        why = exception.args[0] if exception.args else why
    elif isinstance(exception, DisallowedHost):
        why = phrase(
            "This site does not answer to that name. Its operator can add it to FAIRHAND_HOSTS."
        )
    elif isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        why = phrase("That is more than a form here takes. Pasted text is limited to 64 KB.")
    return error_page(request, 400, phrase("That request cannot be used"), why)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, phrase("Not allowed"), phrase("Your account may not do that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    why = phrase(
        "There is nothing at this address. If it is a link to a round, check that it is whole."
    )
    return error_page(request, 404, phrase("No such page"), why)


def server_error(request: HttpRequest) -> HttpResponse:
    if unavailable := _unavailable(request, sys.exception()):
        return unavailable
    why = phrase("The fault is ours. Reload the game to see where your round and your chips stand.")
    return error_page(request, 500, phrase("Something went wrong"), why)


def _unavailable(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """Looks at the causes too: Django reports a session that it cannot save as a bad request."""
    while error:
        if health.is_outage(error):
            return _database_outage(request)
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            why = phrase("There is no room for this request. Try again later, or with less.")
            return error_page(request, 503, phrase("The server's disk is full"), why)
        error = error.__context__
    return None


def _database_outage(request: HttpRequest) -> HttpResponse:
    """The database is down, silent, locked, full or refusing to write."""
    why = phrase("Nothing was charged. Try again in a moment.")
    if ledger.written_in_this_request.get():
        why = phrase(
            "Your request may or may not have gone through. Reload in a moment to see; a repeat never acts twice."
        )
    response = error_page(request, 503, phrase("The house's database is not answering"), why)
    response["Retry-After"] = "2"
    return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if BY_TOKEN in request.META:
        return json_refusal(NotSignedIn(NOT_FOR_TOKENS))
    if wants_json(request) and is_open_to_tokens(request):
        return json_refusal(NotSignedIn(NO_TOKEN))
    why = phrase("Nothing was charged. Reload the page and try again; playing needs cookies.")
    return error_page(request, 403, phrase("That page has expired"), why)
