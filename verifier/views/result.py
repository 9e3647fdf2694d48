"""One result, step by step. These pages read no round from the database."""

from collections.abc import Mapping
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from games.fair.refusal import Refusal
from games.ui.forms import bind
from games.ui.http import error_page, page_methods
from verifier.engine.report import Report
from verifier.schemes import OPERATORS, operator_named


def address(operator: str, game: str, inputs: Mapping[str, str]) -> str:
    query = urlencode({name: value for name, value in inputs.items() if value}, safe=",")
    return f"{reverse('verify-result', args=[operator, game])}?{query}"


def given(request: HttpRequest) -> dict[str, str]:
    return {name: str(value) for name, value in (*request.GET.items(), *request.POST.items())}


def json_answer(report: Report) -> JsonResponse:
    return JsonResponse(report.as_json(), status=400 if report.errors else 200)


@csrf_exempt  # it changes nothing, and scripts post to it
@page_methods
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "verifier/index.html", {"operators": OPERATORS.values()})


@csrf_exempt
@page_methods
def result(request: HttpRequest, operator: str, game: str) -> HttpResponse:
    inputs = given(request)
    as_json = inputs.get("format") == "json"
    try:
        house = operator_named(operator)
        scheme = house.scheme(game)
    except Refusal as refusal:
        if as_json:
            return json_answer(Report(errors={refusal.field: refusal.message}))
        return error_page(request, 400, f"Unknown {refusal.field}", refusal.message)

    asked = as_json or any(field.name in inputs for field in scheme.fields)
    report = scheme.verify(inputs) if asked else Report()
    if as_json:
        return json_answer(report)
    context = {
        "operator": house,
        "scheme": scheme,
        "form": bind(scheme.fields, inputs, report.errors).values(),
        "report": report if asked else None,
        "more_open": any(f.advanced and f.name in report.errors for f in scheme.fields),
    }
    return render(request, "verifier/result.html", context, status=400 if report.errors else 200)
