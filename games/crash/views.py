from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.access import current_player, renew_session
from games.accounts.models import Player
from games.accounts.views import enter_as_guest
from games.crash import beacons, bets, clock, feed, records, rules, tables
from games.crash.models import Chain, CrashBet
from games.fair import parsing
from games.fair.amounts import Chips, chips_text, hundredths_text
from games.fair.fields import Field
from games.fair.messages import phrase
from games.fair.point import chance_of_reaching
from games.fair.refusal import Refusal, quoted
from games.rounds.facts import facts
from games.rounds.play import SESSION_ENDED, STAKE
from games.ui.forms import bind, posted
from games.ui.http import is_htmx, page_methods, refusal_status, see_other

TARGET = Field("target", phrase("Auto cash-out"), parsing.point, numeric=True)
SEED = Field(
    "seed",
    phrase("Seed for your next bet"),
    rules.crowd_seed,
    phrase("20 hex digits. Left empty, the house draws one."),
)
FIRST_TARGET = 200


@page_methods
def table_page(request: HttpRequest, slug: str) -> HttpResponse:
    player, bet, refusal = current_player(request), None, None
    if request.method == "POST":
        if request.POST.get("action") == "guest":
            return enter_as_guest(request, request.path)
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
    return render(request, "crash/table.html", context, status=refusal_status(request, refusal))


def _act(request: HttpRequest, player: Player | None, slug: str) -> CrashBet:
    if player is None:
        raise Refusal(SESSION_ENDED)
    form = request.POST
    action, seen = form.get("action", ""), form.get("bet")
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
    typed = posted((STAKE, TARGET), form)
    return bets.place(
        player=player,
        slug=slug,
        stake=STAKE.read(typed.get("stake", "")),
        target=TARGET.read(typed.get("target", "")),
        seed=SEED.read(form.get("seed", "")) if slug == rules.CROWD.slug else None,
        commitments=form.get("commitments", "").split(),
        seen=seen,
    )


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
    action = "start"
    if bet and bet.status == "open":
        action = "cashout" if bet.round.stage == tables.Stage.FLYING else "withdraw"
    table, record = rules.TABLES[slug], bet and records.bet_record(bet)
    return {
        "table": table,
        "form": bind((STAKE, TARGET, SEED), typed, refusal),
        "refusal": refusal if refusal and not refusal.field else None,
        "bet": record,
        "facts": player
        and facts(player, bet=record, acted=request.method == "POST" and not refusal),
        "action": action,
        "sums": bet and _sums(bet),
        "chosen_target": chosen,
        "seed_counts": records.seed_counts(bet) if bet else None,
        "player_name": player and Player.name_for(player.username, player.public_id),
        "chance": chance_of_reaching(target, table.edge),  # type: ignore[arg-type]
        "max_profit": settings.MAX_PROFIT,
    }


def _board(slug: str, player_name: str | None) -> dict[str, Any]:
    """The moment that the page was made, for readers without JavaScript."""
    state = feed.view(slug, player=player_name)
    current = state["round"]
    board: dict[str, Any] = {
        "state": state,
        "why_closed": bets.CLOSED,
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
