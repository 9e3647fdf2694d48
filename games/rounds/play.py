"""The page that every seed-pair game is played on. A game adds its template and its board."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.accounts.access import current_player, renew_session
from games.accounts.models import Player
from games.accounts.services import REFILL_BELOW
from games.accounts.views import enter_as_guest
from games.fair import parsing
from games.fair.amounts import CHIP, Chips, chips_text
from games.fair.fields import Field
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from games.fair.rules import Bet, Rules, State
from games.rounds import seeds, services
from games.rounds.facts import facts
from games.rounds.models import PublicPair, Round, round_address
from games.rounds.records import round_record, terms_record
from games.rounds.services import Played, Seen
from games.ui.forms import bind, posted
from games.ui.http import is_htmx, refusal_status, see_other

STAKE = Field("stake", phrase("Stake"), parsing.stake, required=True, numeric=True)
SESSION_ENDED = Message(
    "session_ended", "You are not signed in, or your session has ended. Nothing was staked."
)
SESSION_ENDED_IN_ROUND = Message(
    "session_ended_in_round",
    "Your session has ended, so that move was not made. Your round is safe, and waits for you.",
)
RECENT = 8


@dataclass(frozen=True)
class Scene:
    """What a board is drawn from. It holds nothing secret."""

    bet: Bet  # the open round's, or else what the form would place now
    state: State | None  # the open round, or the one just finished
    moves: tuple[str, ...]

    @property
    def live(self) -> State | None:
        return self.state if self.state and self.state.status == "open" else None


Board = Callable[[Scene], Mapping[str, Any]]


def play_page(request: HttpRequest, rules: Rules, model: type[Round], board: Board) -> HttpResponse:
    player = current_player(request)
    played = refusal = None
    if request.method == "POST":
        if request.POST.get("action") == "guest":
            return enter_as_guest(request, request.path)
        try:
            played = _act(request, player, rules)
        except Refusal as refused:
            refusal = refused
        if played and not is_htmx(request):
            return see_other(request, request.path)
    elif player:
        renew_session(request)

    shown = played or (_latest(player, rules) if player else None)
    scene = _scene(rules, shown)
    context = {
        "rules": rules.governing(scene.bet),
        "scene": scene,
        "fresh": played is not None,
        "open_moves": rules.governing(scene.bet).open_moves(scene.live) if scene.live else (),
        "signed_out": refusal is not None and player is None,
        "refill_below": REFILL_BELOW,
        **board(scene),
    }
    pair = None
    if player:
        if refusal:
            player.wallet.refresh_from_db(fields=["balance"])
        pair = (played.round.pair if played else seeds.pair_in_force(player)).public()
        context |= _evidence(player, pair, rules, shown, acted=played is not None)
        context["recent"] = _recent(player, model)
    context |= _bet_form(request, rules, scene, pair, refusal)
    return render(
        request, f"{rules.slug}/play.html", context, status=refusal_status(request, refusal)
    )


def _act(request: HttpRequest, player: Player | None, rules: Rules) -> Played:
    if player is None:
        raise Refusal(
            SESSION_ENDED_IN_ROUND
            if request.POST.get("action") in rules.all_moves
            else SESSION_ENDED
        )
    form = request.POST
    seen = Seen(*(form.get(field.name) for field in fields(Seen)))
    if (action := form.get("action", "")) != "start":
        return services.move(player=player, rules=rules, action=action, seen=seen)
    typed = posted((STAKE, *rules.params), form)
    return services.start(
        player=player,
        rules=rules,
        stake=STAKE.read(typed.get("stake", "")),
        params={
            f.name: replace(f, required=True).read(typed.get(f.name, "")) for f in rules.params
        },
        client_seed=seeds.CLIENT_SEED.read(form.get("client_seed", "")),
        # A button has one value, so without scripts its throw comes in the address that it posts to.
        throw=form.get("throw") or request.GET.get("throw"),
        seen=seen,
    )


def _latest(player: Player, rules: Rules) -> Played | None:
    latest = services.latest_round(player.wallet, rules)
    return Played(latest, latest.replay(rules).state) if latest else None


def _recent(player: Player, model: type[Round]) -> list[tuple[str, str, int]]:
    settled = model.objects.filter(wallet=player.wallet, payout__isnull=False).order_by("-id")
    rows = settled.values_list("public_id", "status", "multiplier")[:RECENT]
    return [(round_address(public_id), status, pays) for public_id, status, pays in rows]


def _scene(rules: Rules, shown: Played | None) -> Scene:
    terms = services.terms_on_offer(rules)
    params = {field.name: field.example or field.default for field in rules.params}
    if shown is None:
        return Scene(Bet(Chips(CHIP), terms, params), None, ())
    last = shown.round
    again = Bet(Chips(last.stake), terms, params | last.params)
    if last.status == "void":
        return Scene(again, None, ())
    return Scene(last.bet if last.status == "open" else again, shown.state, tuple(last.moves))


def _evidence(
    player: Player, pair: PublicPair, rules: Rules, shown: Played | None, *, acted: bool
) -> dict[str, Any]:
    """What the page stood on: for its next form to name, and for the witness to note."""
    terms, last = services.terms_on_offer(rules), shown.round if shown else None
    record = round_record(last, last.pair.commitment) if last and last.status != "void" else None
    over = shown.state if shown and record and shown.state.status != "open" else None
    return {
        "pair": pair,
        "expected": str(rules.governing(over.bet).expected(over)) if over else None,
        "round_id": last.public_id if last else "",
        "step": len(last.moves) if last else 0,
        "terms_token": services.terms_token(terms),
        "facts": facts(
            player,
            pair,
            receipts=shown.receipts if shown else (),
            acted=acted,
            terms=terms_record(terms),
            round=record,
        ),
    }


def _bet_form(
    request: HttpRequest,
    rules: Rules,
    scene: Scene,
    pair: PublicPair | None,
    refusal: Refusal | None,
) -> dict[str, Any]:
    """A refusal stands beside its field, or by itself if that field cannot be typed in now."""
    typed: dict[str, Any] = {"stake": chips_text(scene.bet.stake), **scene.bet.params}
    # The template is the present version's, so it may ask for fields that an open round lacks.
    asked = (STAKE, seeds.CLIENT_SEED, *rules.params, *rules.governing(scene.bet).params)
    if refusal and not scene.live:
        typed |= posted(asked, request.POST)
    form = bind(asked, typed, refusal)
    editable = set() if scene.live else set(form)
    if pair and pair.client_seed:
        editable.discard("client_seed")
    return {"form": form, "refusal": refusal if refusal and refusal.field not in editable else None}
