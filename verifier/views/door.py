"""One form takes a paste or files. It has two addresses, since only files need the upload pool."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt

from games.accounts import limits
from games.ui import pools
from games.ui.http import page_methods
from verifier.views import audit, examples, paste, result


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@csrf_exempt  # it changes nothing, and scripts post to it
@page_methods
def index(request: HttpRequest) -> HttpResponseBase:
    name = request.GET.get("example", "")
    if name in examples.ROUNDS:
        _say_made_up(request)
        shown = {"link": f"{request.path}?example={name}"}  # which keeps the label
        inputs = examples.ROUNDS[name].items()
        return result.answer(request, "fairhand", "dice", inputs, lambda report: (report, shown))
    if name in examples.FILES:
        _say_made_up(request)
        return audit.of_example(request, *examples.FILES[name]())
    return paste.answer(request)


@pools.runs_in(pools.LONG_WORK, posted=audit.UPLOADS)
@limits.costs(1, posted=limits.LONG)
@csrf_exempt  # it changes nothing, and scripts post to it
@page_methods
def upload(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "verifier/audit.html")
    files = audit.uploaded(request)
    if files == [] and request.POST.get("q", "").strip():  # the form, sent without its script
        return paste.answer(request)
    return audit.of_upload(request, files)


def _say_made_up(request: HttpRequest) -> None:
    if "format" not in request.GET:  # no page would show it, so it would wait for the next
        said = gettext("A made-up example: nobody played this. The check of it is real.")
        messages.warning(request, said)
