from contextlib import suppress
from fractions import Fraction
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts import storage_limits
from games.accounts.access import NO_TOKEN, current_player, open_to_tokens, renew_session
from games.accounts.models import Player
from games.crash import beacons, bets, chains, clock, feed, records, rules, tables
from games.crash.bet_form import SEED, TARGET, answer_to, order_in
from games.crash.models import Chain, CrashBet
from games.fair import parsing
from games.fair.amounts import Chips, Point, chips_text, hundredths_text
from games.fair.messages import Message
from games.fair.point import chance_of_reaching, check_target
from games.fair.refusal import NotSignedIn, Refusal, quoted
from games.rounds import json_play, reveal_mark
from games.rounds.play import STAKE, sit_down, typed_before_sitting, why_signed_out
from games.rounds.witness_facts import facts
from games.ui.forms import bind, posted
from games.ui.http import answer, is_htmx, page_methods, see_other
from games.ui.json_answers import json_answer, json_refusal, wants_json

ACTIONS = ("start", "withdraw", "cashout")
FIRST_TARGET = 200
SESSION_ENDED_IN_BET = Message(
    "session_ended_in_bet",
    "Your session has ended, so that move was not made. Your bet stands, and settles by its target.",
)


@open_to_tokens
@page_methods
def table_page(request: HttpRequest, slug: str) -> HttpResponse:
    player, bet, refusal = current_player(request), None, None
    if wants_json(request):
        try:
            return json_answer(_for_a_program(request, player, slug))
        except Refusal as refused:
            return json_refusal(refused)
    if request.method == "POST":
        if request.POST.get("action") == "guest":
            return sit_down(request, (STAKE, TARGET))
        try:
            bet = _act(request, player, slug)
        except Refusal as refused:
            refusal = refused
        if not refusal and not is_htmx(request):
            return see_other(request, request.path)
    elif player:
        renew_session(request)

    closed = False
    if not (bet and bet.status == "open"):  # one just placed is shown as stored: a crowd is waiting
        table = tables.advance(slug, watched=True)
        closed = tables.round_taking_bets(table, clock.now()) is None
        if player:
            bet = bets.latest_bet(player.wallet, slug)
            player.wallet.refresh_from_db(fields=["balance"])
    context = _bet_panel(request, player, slug, bet, refusal)
    context["closed"] = closed
    if not is_htmx(request):
        context |= _board(slug, context["player_name"])
    return answer(request, "crash/table.html", context, refusal)


def _for_a_program(request: HttpRequest, player: Player | None, slug: str) -> dict[str, object]:
    if player is None:
        raise NotSignedIn(NO_TOKEN)
    if request.method == "POST":
        json_play.check_action(action := request.POST.get("action", ""), ACTIONS)
        if action == "start":
            placed = _place(request, player, slug)
            reveal_mark.follow_play()
            return answer_to(placed, player)
        bet: CrashBet | None = _act(request, player, slug)
    else:
        tables.advance(slug, watched=False)
        bet = bets.latest_bet(player.wallet, slug)
        player.wallet.refresh_from_db(fields=["balance"])
    record = bet and records.bet_record(bet)
    seen = {"bet": bet.public_id if bet else ""}
    return {"bet": record, **json_play.money(player.wallet), "seen": seen}


def _act(request: HttpRequest, player: Player | None, slug: str) -> CrashBet:
    form = request.POST
    action, seen = form.get("action", ""), form.get("bet")
    if player is None:
        is_move = action in ("withdraw", "cashout")
        raise why_signed_out(request, SESSION_ENDED_IN_BET if is_move else None)
    if action == "withdraw":
        return bets.withdraw(player=player, slug=slug, seen=seen)
    if action == "cashout":
        return bets.cash_out(player=player, slug=slug, seen=seen)
    if action != "start":
        raise Refusal.of(
            "unknown_move",
            "{move} is not a move here. Bet, withdraw or cash out.",
            move=quoted(action),
        )
    return _place(request, player, slug).stored()


def _place(request: HttpRequest, player: Player, slug: str) -> bets.Accepted:
    if no_room := storage_limits.why_no_room(request, player):
        raise no_room
    return bets.take_one(slug, order_in(request, player, slug))


def _has_highest_target(bet: CrashBet) -> bool:
    return bet.target == rules.highest_target(Chips(bet.stake), Chips(bet.max_profit))


def _sums(bet: CrashBet) -> dict[str, int]:
    """In millionths, for auto-play and the sitting."""
    expected = rules.expected(bet.stake, bet.edge)
    return {"staked": bet.stake, "paid": bet.payout or 0, "expected": expected}


def _bet_panel(
    request: HttpRequest,
    player: Player | None,
    slug: str,
    bet: CrashBet | None,
    refusal: Refusal | None,
) -> dict[str, Any]:
    target = bet.target if bet else FIRST_TARGET
    # The highest target stands for none, and would not fit a larger stake.
    chosen = "" if bet and _has_highest_target(bet) else hundredths_text(target)
    typed = {"stake": chips_text(bet.stake) if bet else "1.00", "target": chosen}
    # A seed that has been sent is never offered again, unless it was refused as malformed.
    kept = (STAKE, TARGET, *([SEED] if refusal and refusal.field == "seed" else []))
    typed |= posted(kept, request.POST)
    table, record = rules.TABLES[slug], bet and records.bet_record(bet)
    chance: Fraction | None = chance_of_reaching(Point(target), table.edge)
    if not bet and (carried := typed_before_sitting(request)):
        typed |= carried
        chance = None
        with suppress(Refusal):
            chance = chance_of_reaching(check_target(parsing.point(typed["target"])), table.edge)
    action = "start"
    if bet and bet.status == "open":
        action = "cashout" if bet.round.stage == tables.Stage.FLYING else "withdraw"
    return {
        "table": table,
        "form": bind((STAKE, TARGET, SEED), typed, refusal),
        "refusal": refusal if refusal and not refusal.field else None,
        "bet": record,
        "facts": player
        and facts(player, bet=record, acted=request.method == "POST" and not refusal),
        "action": action,
        "sums": bet and _sums(bet),
        "reached_limit": bet.max_profit if bet and bet.reached_max_profit else None,
        "chosen_target": chosen,
        "seed_counts": records.seed_counts(bet) if bet else None,
        "player_name": player and Player.name_for(player.username, player.public_id),
        "chance": chance,
        "max_profit": settings.MAX_PROFIT,
    }


def _board(slug: str, player_name: str | None) -> dict[str, Any]:
    """The moment that the page was made, for readers without JavaScript."""
    state = feed.view(slug, player=player_name)
    current = state["round"]
    board: dict[str, Any] = {
        "state": state,
        "why_closed": chains.why_closed(),
        "awaited": None if state["next"] else chains.successors().first(),
        "plain_edge": hundredths_text(rules.TABLES[slug].edge),
        "betting_ms": rules.BETTING_MS,
    }
    if current and current["stage"] in (tables.Stage.BETTING, tables.Stage.FLYING):
        flown = clock.now() - current["flies_at"]
        board["seconds"] = max(0, -(flown // 1000))
        board["multiplier"] = rules.multiplier_at(max(0, flown) * current["speed"])
    return board


@require_safe
def chains_page(request: HttpRequest) -> HttpResponse:
    listed = []
    for chain in Chain.objects.order_by("-id"):
        kind, _, number = chain.salt_source.partition(":")
        due = beacons.drand_due(int(number)) if kind == "drand" else None
        listed.append({"chain": chain, "kind": kind, "number": number, "due": due})
    return render(request, "crash/chains.html", {"listed": listed, "quicknet": beacons.QUICKNET})
