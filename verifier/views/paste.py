"""The answer to a paste."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import validate_host
from django.shortcuts import render
from django.urls import reverse

from games.accounts import limits
from games.crash.models import CrashRound
from games.fair.messages import Message, code_of, phrase
from games.fair.refusal import Refusal
from games.rounds.models import Round
from games.ui import language
from games.ui.forms import bind
from games.ui.http import see_other
from verifier.engine.inputs import is_personal
from verifier.engine.report import Report
from verifier.engine.scheme import Scheme
from verifier.intake.opening import PICTURE
from verifier.intake.paste import labels, reading
from verifier.intake.paste.links import RoundLink
from verifier.intake.paste.paste import Paste
from verifier.schemes import OPERATORS
from verifier.views import (
    audit,
    coverage,
    partial_verdict,
    questions,
    result,
    share,
    unlisted,
    walks,
)
from verifier.views.questions import AskedField, Asking

GAMES = {scheme.game: scheme.name for each in OPERATORS.values() for scheme in each.schemes}
_OF_A_RECIPE = ("recipe", "formula")  # with one, "Another casino" has a page of its own
_NOT_CARRIED = {"format", "local_figure", "local_terms", "csrfmiddlewaretoken"}
_A_FILE = Message("file", "The box takes text. Upload a file to the audit instead.")
# What a picture leaves in a text box: its address as data, its first bytes, or its file's name.
_A_PICTURE = re.compile(
    r"data:image/|.?PNG\s+\x1a|.{4,6}(JFIF|Exif)\0|RIFF.{1,4}WEBP|.{4}ftyp"
    r"|(?!.*[0-9a-f]{32})[^\n]{1,300}\.(png|jpe?g|hei[cf]|webp|gif|avif)\Z|\ufffc+\Z",
    re.IGNORECASE | re.DOTALL,
)


def answer(request: HttpRequest) -> HttpResponseBase:
    given = _typed(request)
    text, as_json = given.get("q", ""), given.get("format") == "json"
    is_unlisted = given.get("operator") == "custom" and not any(map(given.get, _OF_A_RECIPE))
    if problem := _not_text(request, text):
        text, paste = "", Paste(errors={"q": problem})
    else:
        paste = reading.read(text, given | {"operator": ""} if is_unlisted else given)
    if paste.round_link:
        try:
            record = _record(paste.round_link)
            return see_other(request, f"{record}?format=json" if as_json else record)
        except Refusal as refusal:
            paste.errors["q"] = refusal.message
    if paste.history:
        limits.spend_on_work(request, limits.LONG)
        return audit.of_text(request, paste.history, paste.operator, paste.game)
    if paste.rounds:
        limits.spend_on_work(request, limits.LONG)
        return audit.of_rounds(request, paste.rounds)
    if paste == Paste():
        if not (as_json or "q" in given):
            return _page(request, "", paste, {})
        paste.errors["q"] = Message(
            "required", "Paste a fairness dialog, JSON, a link or a hash, or choose files."
        )
    if paste.unlisted or is_unlisted:
        paste.operator = ""
        return _unfinished(request, given, paste, *_of_unlisted(request, given, paste))
    if paste.errors or paste.obstacle or not (paste.operator and paste.game):
        report = partial_verdict.check(paste)
        return _unfinished(request, given, paste, report, _asking(report, given, paste))

    def amend(report: Report) -> tuple[Report, dict[str, Any]]:
        verdict, failed = report.verdict, len(report.failures)
        report = partial_verdict.qualify(report, paste)
        # A link states its values, so it would turn a guess into a pass or an accusation.
        is_held_back = verdict == "verified" and report.verdict != "verified"
        is_guess = is_held_back or len(report.failures) < failed
        scheme = OPERATORS[paste.operator].scheme(paste.game)
        return report, {
            "asking": _asking(report, given, paste),
            **_describe(report, given, paste),
            "link": "" if is_guess or report.errors else _link(paste.operator, given, paste),
            "read": _read(scheme, paste) if text else [],
            "choices": _choices(paste.operator, paste.game, {}),
        }

    return result.answer(request, paste.operator, paste.game, paste.inputs.items(), amend)


def _not_text(request: HttpRequest, text: str) -> str:
    """Why the box cannot take this, if it is a picture or another file."""
    if upload := request.FILES.get("q"):
        is_picture = (upload.content_type or "").startswith("image/")
        return PICTURE if is_picture else _A_FILE
    return PICTURE if _A_PICTURE.match(text.strip()) else ""


def _describe(report: Report, given: Mapping[str, str], paste: Paste) -> dict[str, Any]:
    """Adds to the report how the paste was read, and gives the same for the page."""
    understood = reading.understood(paste) if given.get("q") else paste.notes
    for name, why in report.errors.items():
        if code_of(why) == "ambiguous_number" and not given.get(name):
            report.errors[name] = _as_pasted(why)
    report.extra = {
        "operator": paste.operator or None,
        "game": paste.game or None,
        **report.extra,
        "read": _shared(paste),
        "understood": understood,
    }
    if given.get("format") == "json" and paste.wish:
        report.notes.insert(0, paste.wish)
    return {"understood": understood, "wish": "" if paste.wish is paste.obstacle else paste.wish}


def _shared(paste: Paste) -> dict[str, str]:
    return {name: value for name, value in paste.inputs.items() if not is_personal(name, value)}


def _link(operator: str, given: Mapping[str, str], paste: Paste) -> str:
    more = {"more": given["more"]} if given.get("more") else {}
    values = _shared(paste) | more
    return share.link(operator, paste.game, values) if values else ""


def _asking(report: Report, given: Mapping[str, str], paste: Paste) -> Asking | None:
    operator, game = paste.operator, paste.game
    if operator == "any" and "hash" in paste.inputs and not report.wanted.get("hash"):
        operator, game = str(report.extra.get("operator") or ""), str(report.extra.get("game"))
        if not operator:  # the chain is not known, and naming a casino will not change that
            return None
    if code_of(paste.obstacle) == "no_recipe" or paste.wish is paste.obstacle != "":
        return None
    asked = questions.ask(report, operator, game, paste.inputs)
    if not (asked or report.wanted.keys() & questions.WHICH):
        return None
    return _form(report, given, paste, asked)


def _of_unlisted(
    request: HttpRequest, given: Mapping[str, str], paste: Paste
) -> tuple[Report, Asking | None]:
    if paste.errors:
        return Report(errors=paste.errors), None
    walk = urlencode(sorted(paste.inputs.items()), errors="replace")
    walker, more = walks.resume(walk, given.get("walked", "")), given.get("more", "")
    found = unlisted.answer(paste, more, walker)
    report = found.report
    if more or walker.cut_short:
        limits.spend_on_work(request, limits.LONG)
    if found.more_error and given.get("format") == "json":
        report.errors["more"] = found.more_error
    if report.errors or not (report.wanted or found.more_bets or walker.cut_short):
        return report, None
    asked = [AskedField(bound) for bound in bind(found.fields, {}, {}).values()] + found.by_game
    if walker.cut_short:
        given = {**given, "walked": walks.bookmark(walk, walker)}
    asking = _form(report, given, paste, asked)
    if found.more_bets:
        asking.more_bets = bind([found.more_bets], given, {"more": found.more_error})["more"]
        asking.carried = [each for each in asking.carried if each[0] != "more"]
    if walker.cut_short:
        asking.button = phrase("Walk on")
    return report, asking


def _form(
    report: Report,
    given: Mapping[str, str],
    paste: Paste,
    asked: Sequence[AskedField],
) -> Asking:
    """The paste goes back with the answers, so what was guessed in it is still known as a guess."""
    choices = [each for each in _choices("", paste.game, {}) if each[0] in report.wanted]
    names = {*(each[0] for each in choices), *(each.bound.field.name for each in asked)}
    return Asking(
        operator="" if paste.operator == "any" else paste.operator,
        game=paste.game,
        choices=choices,
        always=[each for each in asked if not each.only_for],
        by_game=[each for each in asked if each.only_for],
        carried=[each for each in given.items() if each[1] and each[0] not in names | _NOT_CARRIED],
    )


def _unfinished(
    request: HttpRequest,
    given: Mapping[str, str],
    paste: Paste,
    report: Report,
    asking: Asking | None,
) -> HttpResponse:
    """The answer where no game's own page can give one."""
    shown = _describe(report, given, paste)
    known = {"operator": paste.operator, "game": paste.game, **_shared(paste)}
    report.extra["inputs"] = {name: value for name, value in known.items() if value}
    if given.get("format") == "json":
        return result.json_answer(report)
    form = bind(partial_verdict.FIELDS, paste.inputs, report.errors)
    operator = "custom" if code_of(report.obstacle) == "unlisted" else paste.operator
    answer = {
        "report": report,
        "asking": asking,
        "link": ""
        if report.errors
        else _link("custom" if paste.unlisted else operator, given, paste),
        "no_recipe": code_of(paste.obstacle) == "no_recipe",
        **shown,
        "form": form.values(),
        "carried": [(name, value) for name, value in paste.inputs.items() if name not in form],
        "hints": [
            (hint.message, hint.fix and reverse("verify", query=known | hint.fix))
            for hint in report.hints
        ],
        "choices": _choices(operator, paste.game, report.errors),
    }
    text = "" if paste.errors.get("q") is PICTURE else given.get("q", "")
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


def _choices(operator: str, game: str, errors: dict[str, str]) -> list[tuple[Any, ...]]:
    operators = [(slug, each.name) for slug, each in OPERATORS.items()]
    games = sorted(GAMES.items(), key=lambda each: language.worded(each[1]))
    return [
        ("operator", phrase("Operator"), operators, operator, errors.get("operator")),
        ("game", phrase("Game"), games, game, errors.get("game")),
    ]


def _page(
    request: HttpRequest, text: str, paste: Paste, answer: dict[str, Any], status: int = 200
) -> HttpResponse:
    context = {
        "pasted": text,
        "paste_error": paste.errors.get("q"),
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
