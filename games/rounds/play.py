"""The page that every seed-pair game is played on. A game adds its template and its board."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from django.http import HttpRequest, HttpResponse

from games.accounts import storage_limits
from games.accounts.access import NO_TOKEN, current_player, renew_session
from games.accounts.ledger import NO_ACCOUNT
from games.accounts.models import Player
from games.accounts.services import REFILL_BELOW
from games.accounts.views import enter_as_guest
from games.fair import parsing
from games.fair.amounts import CHIP, Chips, Multiplier, chips_text, paid_multiplier
from games.fair.fields import Field
from games.fair.messages import Message, phrase
from games.fair.refusal import NotSignedIn, Refusal
from games.fair.rules import Bet, Rules, State
from games.rounds import json_play, seeds, services
from games.rounds.models import PublicPair, Round, round_address
from games.rounds.records import round_record, terms_record
from games.rounds.services import Played, Seen
from games.rounds.witness_facts import facts
from games.ui.forms import bind, posted
from games.ui.http import answer, is_htmx, see_other
from games.ui.json_answers import json_answer, json_refusal, wants_json

STAKE = Field("stake", phrase("Stake"), parsing.stake, required=True, numeric=True)
SESSION_ENDED = Message(
    "session_ended", "You are not signed in, or your session has ended. Nothing was staked."
)
SESSION_ENDED_IN_ROUND = Message(
    "session_ended_in_round",
    "Your session has ended, so that move was not made. Your round is safe, and waits for you.",
)
RECENT = 8
LONGEST_CARRIED = 100


@dataclass(frozen=True)
class Scene:
    """What a board is drawn from. It holds nothing secret."""

    bet: Bet  # the open round's, or else what the form would place now
    state: State | None  # the open round, or the one just finished
    moves: tuple[str, ...]

    @property
    def live(self) -> State | None:
        return self.state if self.state and self.state.status == "open" else None


@dataclass(frozen=True)
class PastRound:
    address: str
    status: str
    outcome: str  # the last that came up, if any did
    multiplier: Multiplier  # as paid


Board = Callable[[Scene], Mapping[str, Any]]


def play_page(request: HttpRequest, rules: Rules, model: type[Round], board: Board) -> HttpResponse:
    player = current_player(request)
    if wants_json(request):
        return _for_a_program(request, player, rules)
    played = refusal = None
    if request.method == "POST":
        if request.POST.get("action") == "guest":
            return sit_down(request, (STAKE, *rules.params))
        try:
            played = _act(request, player, rules)
        except Refusal as refused:
            refusal = refused
        if played and not is_htmx(request):
            return see_other(request, request.path)
    elif player:
        renew_session(request)

    shown = played or (_latest(player, rules) if player else None)
    carried = typed_before_sitting(request)
    scene = _scene(rules, shown, carried)
    context = {
        "rules": rules.governing(scene.bet),
        "scene": scene,
        "last_round": shown.round if shown and scene.state else None,
        "fresh": played is not None,
        "open_moves": rules.governing(scene.bet).open_moves(scene.live) if scene.live else (),
        "signed_out": player is None and refusal is not None and refusal.message != NO_ACCOUNT,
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
    context |= _bet_form(request, rules, scene, pair, refusal, {} if scene.live else carried)
    return answer(request, f"{rules.slug}/play.html", context, refusal)


def sit_down(request: HttpRequest, asked: Iterable[Field]) -> HttpResponse:
    """Makes a guest. What they typed waits in their session, so that no link can set a stake."""
    response = enter_as_guest(request, request.path)
    typed = {name: text[:LONGEST_CARRIED] for name, text in posted(asked, request.POST).items()}
    request.session[f"typed at {request.path}"] = typed
    return response


def figures_sent(request: HttpRequest, asked: Iterable[Field]) -> Mapping[str, Any]:
    """A program's 1.000 is one chip, whatever language it asks for."""
    return request.POST if wants_json(request) else posted(asked, request.POST)


def typed_before_sitting(request: HttpRequest) -> dict[str, str]:
    """Only once: after that the form follows the player's bets."""
    return dict(request.session.pop(f"typed at {request.path}", {}))


def why_signed_out(request: HttpRequest, during_a_bet: Message | None) -> Refusal:
    """The form names the account that it was drawn for. Without that, nothing is promised."""
    named = request.POST.get("account", "")
    if not named.isalnum():
        return Refusal(SESSION_ENDED)
    if not Player.objects.filter(public_id=named).exists():
        return NotSignedIn(NO_ACCOUNT)
    return Refusal(during_a_bet or SESSION_ENDED)


def _for_a_program(request: HttpRequest, player: Player | None, rules: Rules) -> HttpResponse:
    if player is None:
        return json_refusal(NotSignedIn(NO_TOKEN))
    if request.method != "POST":
        shown, pair = _latest(player, rules), seeds.pair_in_force(player)
        return json_answer(json_play.game(player.wallet, rules, shown, pair.public()))
    try:
        json_play.check_action(request.POST.get("action", ""), json_play.actions(rules))
        played = _act(request, player, rules)
    except Refusal as refusal:
        return json_refusal(refusal)
    return json_answer(json_play.game(player.wallet, rules, played, played.round.pair.public()))


def _act(request: HttpRequest, player: Player | None, rules: Rules) -> Played:
    if player is None:
        is_move = request.POST.get("action") in rules.all_moves
        raise why_signed_out(request, SESSION_ENDED_IN_ROUND if is_move else None)
    form = request.POST
    seen = Seen(*(form.get(field.name) for field in fields(Seen)))
    no_room = storage_limits.why_no_room(request, player)
    if (action := form.get("action", "")) != "start":
        return services.move(player=player, rules=rules, action=action, seen=seen, no_room=no_room)
    if no_room:
        raise no_room
    typed = figures_sent(request, (STAKE, *rules.params))
    return services.start(
        player=player,
        rules=rules,
        stake=STAKE.read(typed.get("stake", "")),
        params=_params(rules, typed),
        client_seed=seeds.CLIENT_SEED.read(form.get("client_seed", "")),
        # A button has one value, so without scripts its throw comes in the address that it posts to.
        throw=form.get("throw") or request.GET.get("throw"),
        seen=seen,
    )


def _params(rules: Rules, typed: Mapping[str, str]) -> dict[str, str]:
    return {f.name: replace(f, required=True).read(typed.get(f.name, "")) for f in rules.params}


def _latest(player: Player, rules: Rules) -> Played | None:
    latest = services.latest_round(player.wallet, rules)
    return Played(latest, latest.replay(rules).state) if latest else None


def _recent(player: Player, model: type[Round]) -> list[PastRound]:
    settled = model.objects.filter(wallet=player.wallet, payout__isnull=False).order_by("-id")
    rows = settled.values_list("public_id", "status", "outcomes", "stake", "payout")[:RECENT]
    past = []
    for public_id, status, outcomes, stake, payout in rows:
        outcome, paid = outcomes[-1] if outcomes else "", paid_multiplier(stake, payout or 0)
        past.append(PastRound(round_address(public_id), status, outcome, paid))
    return past


def _scene(rules: Rules, shown: Played | None, carried: Mapping[str, str]) -> Scene:
    terms = services.terms_on_offer(rules)
    params = {field.name: field.example or field.default for field in rules.params}
    if shown is None:
        first = Bet(Chips(CHIP), terms, params)
        return Scene(_as_typed(rules, first, carried) if carried else first, None, ())
    last = shown.round
    again = Bet(Chips(last.stake), terms, params | last.params)
    if last.status == "void":
        return Scene(again, None, ())
    return Scene(last.bet if last.status == "open" else again, shown.state, tuple(last.moves))


def _as_typed(rules: Rules, usual: Bet, typed: Mapping[str, str]) -> Bet:
    """So that the prices on the page are those of the form, unless the rules would refuse it."""
    with suppress(Refusal):
        bet = Bet(STAKE.read(typed.get("stake", "")), usual.terms, _params(rules, typed))
        rules.start(bet, lambda _: 0)  # a bet is refused whatever is drawn
        return bet
    return usual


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
    carried: Mapping[str, str],
) -> dict[str, Any]:
    """A refusal stands beside its field, or by itself if that field cannot be typed in now."""
    typed: dict[str, Any] = {"stake": chips_text(scene.bet.stake), **scene.bet.params, **carried}
    # The template is the present version's, so it may ask for fields that an open round lacks.
    asked = (STAKE, seeds.CLIENT_SEED, *rules.params, *rules.governing(scene.bet).params)
    if refusal and not scene.live:
        typed |= posted(asked, request.POST)
    form = bind(asked, typed, refusal)
    editable = set() if scene.live else set(form)
    if pair and pair.client_seed:
        editable.discard("client_seed")
    return {"form": form, "refusal": refusal if refusal and refusal.field not in editable else None}
