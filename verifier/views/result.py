"""One result, step by step. These pages read no seed-pair round from the database."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from games.accounts import limits
from games.fair.amounts import Figure
from games.fair.messages import Message, code_of, phrase
from games.fair.refusal import Refusal
from games.ui import pools
from games.ui.forms import Bound, bind
from games.ui.http import error_page, page_methods
from games.ui.sheets import Sheet, csv_response
from verifier import prices
from verifier.engine import pay
from verifier.engine.evidence import Evidence
from verifier.engine.report import Report
from verifier.engine.scheme import STRENGTHS, Scheme
from verifier.schemes import operator_named
from verifier.verify import report_on
from verifier.views import questions, share, walks

_ABOUT_THE_PAGE = ("format", "walked", "csrfmiddlewaretoken")
_UNKNOWN = {"operator": phrase("Unknown operator"), "game": phrase("Unknown game")}
_COLUMNS: dict[str, str] = {
    each: each for each in (phrase("nonce"), phrase("round"), phrase("outcomes"), phrase("hash"))
}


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
    request: HttpRequest,
    slug: str,
    game: str,
    inputs: Iterable[tuple[str, str]],
    amend: Callable[[Report], tuple[Report, dict[str, Any]]] | None = None,
) -> HttpResponse:
    """The verdict on these inputs, above a form filled in with them.

    `amend` gives the report to show in its place, and more for the page's context.
    """
    wanted = given(request).get("format")
    try:
        operator = operator_named(slug)
        scheme = operator.scheme(game)
    except Refusal as refusal:
        if wanted in ("json", "csv"):
            return json_answer(Report(errors={refusal.field: refusal.message}))
        return error_page(request, 400, _UNKNOWN[refusal.field], refusal.message)

    named = scheme.by_field(each for each in inputs if each[0].lower() not in _ABOUT_THE_PAGE)
    own = {field.name: named[field.name] for field in scheme.accepted if field.name in named}
    evidence, here = Evidence.of(slug, game, named), address(slug, game, own)
    walker = walks.resume(here, given(request).get("walked", ""))
    asked = own or wanted in ("json", "csv")
    report = report_on(evidence, walker) if asked else Report()
    report, more = amend(report) if amend else (report, {})
    if walker.cut_short:
        limits.spend_on_work(request, limits.LONG)
        report.extra["walk_on"] = f"{here}&walked={walks.bookmark(here, walker)}"
    is_no_table = report.errors or (report.listing and report.has_broken_tie)
    if wanted == "json" or (wanted == "csv" and is_no_table):
        return json_answer(report)
    listing = report.listing or [{"outcomes": ",".join(report.outcomes)}]
    if wanted == "csv":
        return csv_response(f"{slug}-{game}", [listing[0], *(row.values() for row in listing)])

    form = list(bind(scheme.accepted, own, report.errors).values())
    strength = str(report.extra.get("strength", scheme.strength) or "")
    if code_of(report.extra.get("evidence") or scheme.evidence) == "rated":
        strength = ""  # the evidence opens with that word itself
    context = {
        "operator": operator,
        "scheme": scheme,
        "form": form,
        "report": report if asked or amend else None,
        "asking": questions.on_its_page(report, slug, game, own) if asked and not amend else None,
        "here": here,
        "link": share.link(slug, game, own) if own and not report.errors else "",
        "hints": [
            (hint.message, hint.fix and _corrected(slug, game, own, hint.fix))
            for hint in report.hints
        ],
        "listing": report.listing and _sheet(report.listing),
        "walker": walker,
        **_grouped(scheme, form),
        "strength": strength and STRENGTHS[strength],
        "odds_address": _odds_address(slug, scheme, own),
        **more,
    }
    return render(request, "verifier/result.html", context, status=400 if report.errors else 200)


def _sheet(listing: list[dict[str, str]]) -> Sheet:
    """A list gets spaces, or the outcomes 122,128 would be respelled as one number."""
    rows = [
        [
            cell if isinstance(cell, Message) else Figure(cell.replace(",", ", "))
            for cell in row.values()
        ]
        for row in listing
    ]
    return Sheet(
        phrase("Round by round"), {key: _COLUMNS.get(key, key) for key in listing[0]}, rows
    )


def _corrected(slug: str, game: str, inputs: Mapping[str, str], fix: Mapping[str, str]) -> str:
    fixed = {**inputs, **fix}
    return address(fixed.pop("operator", slug), fixed.pop("game", game), fixed)


def _grouped(scheme: Scheme, form: Iterable[Bound]) -> dict[str, object]:
    """The round's own inputs stay in view. A folded group opens when it holds something."""
    of_the_bet = {*scheme.pay_choices, *(field.name for field in pay.FIELDS)}
    groups: dict[str, list[Bound]] = {"round": [], "bet": [], "more": []}
    for bound in form:
        is_bet = bound.field.name in of_the_bet and scheme.checks_pay
        groups["bet" if is_bet else "more" if bound.field.advanced else "round"].append(bound)
    opened = [
        name
        for name, group in groups.items()
        if any(bound.error or bound.value not in ("", bound.field.default) for bound in group)
    ]
    return {"groups": groups, "opened": opened}


def _odds_address(slug: str, scheme: Scheme, own: Mapping[str, str]) -> str:
    if slug == "fairhand":
        return reverse("odds-game", args=[scheme.game])
    if slug in ("any", "custom"):
        return ""
    terms = {f.name: own[f.name] for f in prices.fields_of(scheme) if own.get(f.name)}
    return reverse("odds-operator", args=[slug, scheme.game], query=terms)
