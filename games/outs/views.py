import secrets
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.fair.fields import Values, read_all
from games.fair.refusal import Refusal
from games.outs import deals, inputs, picker, report
from games.outs.hands import JOKERS_PER_DECK, Hand
from games.outs.rules import Question
from games.ui import pools
from games.ui.forms import bind
from games.ui.sheets import sheet_response

# A flush draw, with nothing in it that would skew the next question if it were left there.
EXAMPLE = {"unseen": "47", "outs": "9", "draws": "2"}
Typed = dict[str, str]


def _pictures_of_outs(hand: Hand) -> dict[str, Any]:
    return {
        "live": [picker.picture(card) for card in hand.live],
        "dead": [picker.picture(card) for card in hand.dead],
    }


def _tick_boxes(typed: Typed) -> dict[str, Any]:
    seen, wanted = (inputs.card_codes(typed[name]) for name in ("seen", "wanted"))
    return {
        "seen_boxes": picker.boxes(seen, decks=2, jokers=JOKERS_PER_DECK),
        "wanted_boxes": picker.boxes(wanted, decks=1, jokers=1),
    }


def _picked_hand(typed: Typed, values: Values) -> Hand:
    if typed.get("unseen") or typed.get("outs") or typed.get("dead"):
        raise Refusal.of(
            "cards_and_counts", "Give either cards or counts. This address has both.", "seen"
        )
    if not values["wanted"]:
        raise Refusal.of("nothing_wanted", "Pick at least one card that you want.", "wanted")
    return Hand(**{**values, "seen": values["seen"] or ()})


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    typed = {name: request.GET.get(name, "") for name in request.GET}
    typed |= {name: ",".join(request.GET.getlist(name)) for name in ("seen", "wanted")}
    picking = any(typed.get(name) for name in ("seen", "wanted", "decks", "jokers"))
    fields = inputs.PICKS if picking else inputs.COUNTS
    if example := not any(typed.get(field.name) for field in fields):
        typed = EXAMPLE
    values, errors = read_all(fields, typed)
    context = _tick_boxes(typed) if picking else {}
    untouched = picking and set(request.GET) <= {"decks", "jokers"}
    data = None
    if not errors and not untouched:
        try:
            hand = _picked_hand(typed, values) if picking else None
            question = hand.question() if hand else Question(**values)
        except Refusal as refusal:
            errors = {refusal.field: refusal.message}
        else:
            context |= report.answer(question) | {"spread": report.spread(question)}
            context |= report.by_draws(question) | (_pictures_of_outs(hand) if hand else {})
            data = report.as_json(question)
    context |= {"form": bind(fields, typed, errors), "picking": picking, "presets": deals.PRESETS}
    query = urlencode({f.name: typed[f.name] for f in fields if typed.get(f.name)}, safe=",")
    context |= {"example": example, "link": request.build_absolute_uri(f"?{query}#answer")}
    return sheet_response(request, "outs/calculator.html", context, errors=errors, data=data)


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@require_safe
def drill(request: HttpRequest) -> HttpResponse:
    if not request.GET.get("code", "").strip():
        return redirect(f"{request.path}?code={secrets.token_hex(4)}")
    answered = any(field.name in request.GET for field in inputs.ANSWERS)
    fields = (inputs.CODE, *inputs.ANSWERS)
    values, errors = read_all(fields if answered else [inputs.CODE], request.GET)
    context: dict[str, Any] = {"form": bind(fields, request.GET, errors)}
    if "code" not in errors:
        context["deal"] = deal = deals.deal(values["code"])
        if answered and not errors:
            question = deal.hand.question()
            context |= report.answer(question) | _pictures_of_outs(deal.hand)
            context |= {
                "guess": values,
                "gap": report.points_text(abs(values["estimate"] - question.chance)),
            }
    return render(request, "outs/drill.html", context, status=400 if errors else 200)
