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
from games.fair.refusal import Refusal
from games.fair.rules import Bet, Rules, State
from games.rounds import seeds, services
from games.rounds.facts import facts
from games.rounds.models import Round
from games.rounds.records import round_record, terms_record
from games.rounds.services import Played, Seen
from games.ui.forms import bind
from games.ui.http import is_htmx, refusal_status, see_other

STAKE = Field("stake", "Stake", parsing.stake, required=True, numeric=True)
SESSION_ENDED = "You are not signed in, or your session has ended. Nothing was staked."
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

    context = _context(request, player, rules, played, refusal)
    context |= board(context["scene"])
    if player:
        recent = model.objects.filter(wallet=player.wallet).exclude(payout=None).order_by("-id")
        context["recent"] = recent.values("public_id", "status", "multiplier")[:RECENT]
    return render(
        request, f"{rules.slug}/play.html", context, status=refusal_status(request, refusal)
    )


def _act(request: HttpRequest, player: Player | None, rules: Rules) -> Played:
    if player is None:
        raise Refusal(SESSION_ENDED)
    form = request.POST
    seen = Seen(*(form.get(field.name) for field in fields(Seen)))
    if (action := form.get("action", "")) != "start":
        return services.move(player=player, rules=rules, action=action, seen=seen)
    return services.start(
        player=player,
        rules=rules,
        stake=STAKE.read(form.get("stake", "")),
        params={f.name: replace(f, required=True).read(form.get(f.name, "")) for f in rules.params},
        client_seed=seeds.CLIENT_SEED.read(form.get("client_seed", "")),
        seen=seen,
    )


def _context(
    request: HttpRequest,
    player: Player | None,
    rules: Rules,
    played: Played | None,
    refusal: Refusal | None,
) -> dict[str, Any]:
    fresh, pair = played is not None, None
    if player and refusal:
        player.wallet.refresh_from_db(fields=["balance"])
    if played:
        pair = played.round.pair
    elif player:
        latest = services.latest_round(player.wallet, rules)
        played = Played(latest, latest.replay(rules).state) if latest else None
        pair = seeds.pair_in_force(player)

    last = played.round if played else None
    state = played.state if played and played.round.status != "void" else None
    terms = services.terms_on_offer(rules)
    params = last.params if last else {f.name: f.example or f.default for f in rules.params}
    bet = Bet(Chips(last.stake if last else CHIP), terms, params)
    scene = Scene(bet, state, tuple(last.moves) if last and state else ())
    if scene.live:
        scene = Scene(scene.live.bet, state, scene.moves)

    typed: dict[str, Any] = {"stake": chips_text(bet.stake), **params}
    if refusal and not scene.live:
        typed |= request.POST.dict()
    form = bind((STAKE, seeds.CLIENT_SEED, *rules.params), typed, refusal)
    on_the_page = (
        set()
        if scene.live
        else set(form) - ({"client_seed"} if pair and pair.client_seed else set())
    )
    return {
        "rules": rules,
        "scene": scene,
        "fresh": fresh,
        "facts": player
        and pair
        and facts(
            player,
            pair.public(),
            acted=fresh,
            terms=terms_record(terms),
            round=last and state and round_record(last, last.pair.commitment),
        ),
        "refill_below": REFILL_BELOW,
        "form": form,
        "refusal": refusal if refusal and refusal.field not in on_the_page else None,
        "pair": pair and pair.public(),
        "round_id": last.public_id if last else "",
        "step": len(last.moves) if last else 0,
        "terms_token": services.terms_token(terms),
        "open_moves": rules.open_moves(scene.live) if scene.live else (),
    }
