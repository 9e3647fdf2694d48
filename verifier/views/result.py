"""One result, step by step. These pages read no seed-pair round from the database."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from games.accounts import limits
from games.fair.refusal import Refusal
from games.ui import pools
from games.ui.forms import bind
from games.ui.http import error_page, page_methods
from games.ui.sheets import Sheet, csv_response
from verifier.engine.evidence import Evidence
from verifier.engine.report import Report
from verifier.schemes import operator_named
from verifier.verify import report_on
from verifier.views import walks

_ABOUT_THE_PAGE = ("format", "walked", "csrfmiddlewaretoken")


def address(operator: str, game: str, inputs: Mapping[str, str]) -> str:
    return Evidence.of(operator, game, inputs).address


def given(request: HttpRequest) -> dict[str, str]:
    return {name: str(value) for name, value in (*request.GET.items(), *request.POST.items())}


def json_answer(report: Report) -> JsonResponse:
    return JsonResponse(report.as_json(), status=400 if report.errors else 200)


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@csrf_exempt  # it changes nothing, and scripts post to it
@page_methods
def result(request: HttpRequest, operator: str, game: str) -> HttpResponse:
    lists = (*request.GET.lists(), *request.POST.lists())
    return answer(
        request, operator, game, [(name, text) for name, texts in lists for text in texts]
    )


def answer(
    request: HttpRequest, slug: str, game: str, inputs: Iterable[tuple[str, str]], **more: Any
) -> HttpResponse:
    """The verdict on these inputs, above a form filled in with them. `more` joins the context."""
    wanted = given(request).get("format")
    try:
        operator = operator_named(slug)
        scheme = operator.scheme(game)
    except Refusal as refusal:
        if wanted in ("json", "csv"):
            return json_answer(Report(errors={refusal.field: refusal.message}))
        return error_page(request, 400, f"Unknown {refusal.field}", refusal.message)

    named = scheme.by_field(each for each in inputs if each[0].lower() not in _ABOUT_THE_PAGE)
    own = {field.name: named[field.name] for field in scheme.accepted if field.name in named}
    evidence, here = Evidence.of(slug, game, named), address(slug, game, own)
    walker = walks.resume(here, given(request).get("walked", ""))
    asked = own or wanted in ("json", "csv")
    report = report_on(evidence, walker) if asked else Report()
    if walker.cut_short:
        limits.spend_on_work(request, limits.LONG)
        report.extra["walk_on"] = f"{here}&walked={walks.bookmark(here, walker)}"
    if wanted == "json" or (wanted == "csv" and report.errors):
        return json_answer(report)
    listing = report.listing or [{"outcomes": ",".join(report.outcomes)}]
    if wanted == "csv":
        return csv_response(f"{slug}-{game}", [listing[0], *(row.values() for row in listing)])

    context = {
        "operator": operator,
        "scheme": scheme,
        "form": bind(scheme.accepted, own, report.errors).values(),
        "report": report if asked else None,
        "here": here,
        "hints": [
            (hint.message, hint.fix and _corrected(slug, game, own, hint.fix))
            for hint in report.hints
        ],
        "listing": report.listing
        and Sheet(
            "Round by round", {c: c for c in listing[0]}, [list(row.values()) for row in listing]
        ),
        "walker": walker,
        "more_open": any(
            f.advanced and (f.name in report.errors or own.get(f.name, "") not in ("", f.default))
            for f in scheme.accepted
        ),
        **more,
    }
    return render(request, "verifier/result.html", context, status=400 if report.errors else 200)


def _corrected(slug: str, game: str, inputs: Mapping[str, str], fix: Mapping[str, str]) -> str:
    fixed = {**inputs, **fix}
    return address(fixed.pop("operator", slug), fixed.pop("game", game), fixed)
