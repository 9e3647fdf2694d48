"""The paste box, above the list of what is covered."""

from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import validate_host
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from games.accounts import limits
from games.crash.models import CrashRound
from games.fair.fields import Field
from games.fair.messages import Message, code_of, phrase
from games.fair.refusal import Refusal
from games.rounds.models import Round
from games.ui import language, pools
from games.ui.forms import bind
from games.ui.http import page_methods, see_other
from verifier import partial
from verifier.engine.inputs import is_personal
from verifier.engine.report import Report
from verifier.engine.scheme import Scheme
from verifier.intake.paste import labels, reading, routing
from verifier.intake.paste.found import RoundLink
from verifier.intake.paste.paste import Paste
from verifier.schemes import OPERATORS
from verifier.views import audit, coverage, result

BOX = Field("q", phrase("Paste what you have"))
GAMES = {scheme.game: scheme.name for each in OPERATORS.values() for scheme in each.schemes}


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@csrf_exempt  # it changes nothing, and scripts post to it
@page_methods
def index(request: HttpRequest) -> HttpResponseBase:
    given = _typed(request)
    text, as_json = given.get("q", ""), given.get("format") == "json"
    paste = reading.read(text, given)
    if paste.round_link:
        try:
            return see_other(request, _record(paste.round_link) + "?format=json" * as_json)
        except Refusal as refusal:
            paste.errors["q"] = refusal.message
    if paste.history:
        limits.spend_on_work(request, limits.LONG)
        return audit.of_text(request, paste.history, paste.operator, paste.game)
    if paste == Paste():
        if not (as_json or "q" in given):
            return _page(request, "", paste, {})
        paste.errors["q"] = Message("required", "Paste a fairness dialog, JSON, a link or a hash.")
    understood = reading.understood(paste) if text else paste.notes
    shared = {name: value for name, value in paste.inputs.items() if not is_personal(name, value)}
    known = {"operator": paste.operator, "game": paste.game, **shared}

    def amend(report: Report) -> None:
        partial.qualify(report, paste)
        for name, why in report.errors.items():
            if code_of(why) == "ambiguous_number" and not given.get(name):
                report.errors[name] = _as_pasted(why)
        report.extra = {
            "operator": paste.operator or None,
            "game": paste.game or None,
            **report.extra,
            "read": shared,
            "understood": understood,
        }
        if as_json and paste.wish:
            report.notes.insert(0, paste.wish)

    shown = {"understood": understood, "wish": "" if paste.wish is paste.obstacle else paste.wish}
    if (scheme := routing.scheme_of(paste)) and not paste.lacking:
        return result.answer(
            request,
            paste.operator,
            paste.game,
            paste.inputs.items(),
            amend,
            read=_read(scheme, paste) if text else [],
            choices=_choices(known, {}),
            **shown,
        )

    report = partial.check(paste)
    amend(report)
    report.extra |= {"inputs": {k: v for k, v in known.items() if v}}
    if as_json:
        return result.json_answer(report)
    form = bind(partial.FIELDS, paste.inputs, report.errors)
    answer = {
        "report": report,
        "no_recipe": code_of(paste.obstacle) == "no_recipe",
        **shown,
        "form": form.values(),
        "carried": [(name, value) for name, value in paste.inputs.items() if name not in form],
        "hints": [
            (hint.message, hint.fix and f"{reverse('verify')}?{urlencode(known | hint.fix)}")
            for hint in report.hints
        ],
        "choices": _choices(known, report.errors),
    }
    return _page(request, text, paste, answer, status=400 if report.errors else 200)


def _typed(request: HttpRequest) -> dict[str, str]:
    """The form that corrects a reading is posted, so no redirect has respelled it."""
    given = result.given(request)
    for marker, plain in (("local_figure", language.plain), ("local_terms", language.plain_terms)):
        given |= {
            name: plain(given[name]) for name in request.POST.getlist(marker) if name in given
        }
    return given


def _as_pasted(ambiguous: str) -> Message:
    """A paste is not in the page's language, so its number is quoted as it stands."""
    assert isinstance(ambiguous, Message)
    return Message(
        "ambiguous_number",
        "“{text!s}” is ambiguous: write {whole} or {decimal}.",
        **ambiguous.values,
    )


def _read(scheme: Scheme, paste: Paste) -> list[tuple[str, str, str, str]]:
    """Each input's name, title and value, and what of it follows the language."""
    kinds = {f.name: "figure" if f.numeric else f.shown_as for f in scheme.accepted}
    shown_as = kinds if language.active() else {}
    return [
        (name, labels.title(name), value, shown_as.get(name, ""))
        for name, value in paste.inputs.items()
    ]


def _choices(known: dict[str, str], errors: dict[str, str]) -> list[tuple[object, ...]]:
    operators = [(slug, each.name) for slug, each in OPERATORS.items()]
    games = sorted(GAMES.items(), key=lambda game: language.worded(game[1]))
    return [
        ("operator", phrase("Operator"), operators, known["operator"], errors.get("operator")),
        ("game", phrase("Game"), games, known["game"], errors.get("game")),
    ]


def _page(
    request: HttpRequest, text: str, paste: Paste, answer: dict[str, Any], status: int = 200
) -> HttpResponse:
    box = bind([BOX], {"q": text}, paste.errors)["q"]
    context = {
        "box": box,
        "search": bind([coverage.SEARCH], request.GET, {})["find"],
        "covered": list(coverage.rows(request.GET.get("find", ""))),
        "shared_games": coverage.shared_games(),
        **answer,
    }
    return render(request, "verifier/index.html", context, status=status)


def _record(link: RoundLink) -> str:
    """The address of a linked round on this site."""
    if not link.table and Round.objects.filter(public_id=link.key).exists():
        return reverse("round", args=[link.key])
    # Every site numbers its crash rounds from 1, so only the host tells whose this one is.
    ours = link.table and (not link.host or validate_host(link.host, settings.ALLOWED_HOSTS))
    if ours and CrashRound.objects.filter(table=link.table, number=link.key).exists():
        return reverse("crash-round", args=[link.table, link.key])
    raise Refusal.of(
        "foreign_round",
        "That round is not one of this site's, and links are never fetched. "
        "Open it yourself, and paste the seeds or the hash that it shows.",
    )
