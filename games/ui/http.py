"""How pages answer."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from games.fair.messages import code_of
from games.fair.refusal import Later, Refusal, Stale
from games.ui.json_answers import json_error, wants_json
from games.ui.language import worded

page_methods = require_http_methods(["GET", "HEAD", "POST"])


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def see_other(request: HttpRequest, address: str) -> HttpResponse:
    if is_htmx(request):
        return HttpResponseClientRedirect(address)
    return HttpResponseRedirect(address, status=303)


def tell_once(request: HttpRequest, level: int, text: str, tags: str = "") -> None:
    """For the answer to a double tap: the browser may or may not have kept the first one's notice."""
    waiting = messages.get_messages(request)
    told = any((str(each), each.extra_tags or "") == (text, tags) for each in waiting)
    waiting.used = False  # type: ignore[union-attr]
    if not told:
        messages.add_message(request, level, text, tags)


def refusal_status(request: HttpRequest, refusal: Refusal | None) -> int:
    # htmx swaps only a success, and a refusal's fragment is how the player learns of it.
    if refusal is None or is_htmx(request):
        return 200
    if isinstance(refusal, Later):
        return 429
    return 409 if isinstance(refusal, Stale) else 400


def answer(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Refusal | None
) -> HttpResponse:
    """A page whose form may just have been refused."""
    response = render(request, template, context, status=refusal_status(request, refusal))
    if isinstance(refusal, Later):
        response["Retry-After"] = str(refusal.seconds)
    return response


def error_page(request: HttpRequest, status: int, title: str, why: str) -> HttpResponse:
    if wants_json(request):
        return json_error(status, f"{title}. {why}", code_of(why))
    title, why = worded(title), worded(why)
    if is_htmx(request):
        return HttpResponse(f"{title}. {why}", "text/plain; charset=utf-8", status)
    # Without the request, so that it needs no session and no database.
    page = render_to_string("error.html", {"status": status, "title": title, "why": why})
    return HttpResponse(page, status=status)


def layout(request: HttpRequest) -> dict[str, str]:
    """A template that extends `layout` gives htmx its content alone."""
    return {"layout": "fragment.html" if is_htmx(request) else "base.html"}
