"""Long work as one streamed page, whose progress bar needs no JavaScript."""

import time
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext

from games.fair.work import Work
from games.ui.language import worded

PATIENCE_SECONDS = 0.4
_SLOT = "<template></template>"


def stopped(title: str, why: str) -> str:
    """The end of a streamed page whose work was stopped from outside."""
    return format_html(
        '</div><p class="notice error" role="alert">{}. {}</p>', worded(title), worded(why)
    )


def long_page(
    request: HttpRequest,
    template: str,
    part: str,
    context: Mapping[str, Any],
    work: Work[Mapping[str, Any]],
) -> HttpResponseBase:
    """`template` includes `part`, which shows what the work returns. It may return a `status`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    share = Fraction()
    try:
        while time.monotonic() < deadline:
            share = next(work)
    except StopIteration as done:
        page = render_to_string(template, {**context, **done.value, "part": part}, request)
        return HttpResponse(page, status=done.value.get("status", 200))

    shell = render_to_string(template, {**context, "part": "ui/progress.html"}, request)
    head, tail = shell.split(_SLOT)

    def pieces(share: Fraction) -> Iterator[str]:
        yield head + '<div class="working">'
        shown = -1
        try:
            while True:
                if (now := int(share * 100)) > shown:
                    # The stylesheet shows only the latest bar, and none once the answer follows.
                    yield format_html(
                        '<label>{}: {}%<progress max="100" value="{}"></progress></label>',
                        gettext("Working"),
                        now,
                        now,
                    )
                    shown = now
                share = next(work)
        except StopIteration as done:
            yield "</div>" + render_to_string(part, {**context, **done.value}, request) + tail

    return StreamingHttpResponse(pieces(share), headers={"X-Accel-Buffering": "no"})
