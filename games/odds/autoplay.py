"""What a run of auto-play would come to, for the panel that is about to start it."""

from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.accounts.access import current_player
from games.catalogue import GAMES
from games.crash.rules import TABLES
from games.fair import parsing
from games.fair.amounts import (
    CENT,
    CHIP,
    ONE,
    Chips,
    Figure,
    Multiplier,
    as_multiplier,
    chips_text,
    fixed,
    percent,
    rounded,
)
from games.fair.fields import Field, Values, whole
from games.fair.instant import Instant, check_max_profit
from games.fair.messages import phrase
from games.fair.point import chance_of_reaching, check_target
from games.fair.refusal import Refusal
from games.fair.rules import Bet
from games.rounds.play import SESSION_ENDED, STAKE
from games.rounds.services import terms_on_offer
from games.systems import fields
from games.systems.rules import CUSTOM, BetTable, Ending, Sitting
from games.ui import pools

MOST_ROUNDS = 1000
WORK = 15_000_000  # a quarter of what the systems page spends, since this is asked as people type
INSTANT = {slug: rules for slug, rules in GAMES.items() if isinstance(rules, Instant)}


def _limit(text: str) -> Fraction:
    return Fraction(parsing.decimal(text, 6), CHIP)


GAME = Field("game", phrase("Game"), choices=(*INSTANT, *TABLES), required=True)
TARGET = Field("target", phrase("Target"), parsing.point, required=True)
PLAN = (
    STAKE,
    fields.SYSTEM,
    fields.ON_WIN,
    fields.ON_LOSS,
    whole("rounds", phrase("Rounds"), 1, MOST_ROUNDS, required=True),
    Field("loss", phrase("Stop at loss"), _limit),
    Field("goal", phrase("Stop at profit"), _limit),
)


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@require_safe
@never_cache
def forecast(request: HttpRequest) -> HttpResponse:
    try:
        if (player := current_player(request)) is None:
            raise Refusal(SESSION_ENDED)
        plan = {field.name: field.read(request.GET.get(field.name, "")) for field in PLAN}
        chance, multiplier = _bet(request.GET.dict(), plan["stake"])
        context = _figures(planned_sitting(plan, chance, multiplier, player.wallet.balance), plan)
    except Refusal as refusal:
        context = {"refusal": refusal}
    return render(request, "odds/autoplay.html", context)


def _bet(asked: dict[str, str], stake: Chips) -> tuple[Fraction, Multiplier]:
    """Its chance and its pay, from the rules that will settle it."""
    slug = GAME.read(asked.get("game", ""))
    if slug in TABLES:
        target = check_target(TARGET.read(asked.get("target", "")))
        return chance_of_reaching(target, TABLES[slug].edge), as_multiplier(target)
    rules = INSTANT[slug]
    params = {
        field.name: replace(field, required=True).read(asked.get(field.name, ""))
        for field in rules.params
    }
    bet = Bet(stake, terms_on_offer(rules), params)
    return rules.chance(bet), rules.pays(bet)


def planned_sitting(plan: Values, chance: Fraction, pays: Multiplier, balance: int) -> Sitting:
    """The run as this house will let it be played. The house refuses a stake; it never trims one."""
    check_max_profit(plan["stake"], pays, settings.MAX_PROFIT)
    stake, purse = Fraction(plan["stake"], CHIP), Fraction(balance, CHIP)
    if stake > purse:
        raise Refusal.of(
            "stake_over_balance",
            "The stake is more than your balance of {balance} chips, so no bet would be placed.",
            balance=chips_text(balance, grouped=True),
        )
    bankroll = min(plan["loss"] or purse, purse)
    if stake > bankroll:
        raise Refusal.of(
            "stake_over_loss_limit",
            "The stake is more than your loss limit, so no bet would be placed.",
        )
    fits_max_profit = settings.MAX_PROFIT * ONE // (pays - ONE) // CENT * CENT
    max_stake = Fraction(min(fits_max_profit, parsing.MAX_STAKE), CHIP)
    multiplier, is_custom = Fraction(pays, ONE), plan["system"] == CUSTOM
    highest_stake = stake if plan["system"] == "flat" else max_stake
    out_of_reach = Fraction(ceil(plan["rounds"] * highest_stake * (multiplier - 1)) + 1)
    return Sitting(
        BetTable.win_or_lose(chance, multiplier),
        plan["system"],
        stake,
        bankroll,
        min(plan["goal"] or out_of_reach, out_of_reach),
        plan["rounds"],
        max_stake,
        on_win=plan["on_win"] if is_custom else None,
        on_loss=plan["on_loss"] if is_custom else None,
        step=Fraction(CENT, CHIP),
        min_stake=Fraction(parsing.MIN_STAKE, CHIP),
    )


def _figures(sitting: Sitting, plan: Values) -> dict[str, Any]:
    from games.systems.price import price  # NumPy stays out of the workers that serve play

    priced = price(sitting, WORK)

    def row(ending: Ending) -> dict[str, str | None]:
        mean = priced.mean_result(ending)
        return {
            "chance": _chance_text(priced.endings[ending].chance, priced.error),
            "result": None if mean is None else _signed(mean),
        }

    max_stake = sitting.max_stake or sitting.stake
    may_be_met = sitting.system != "flat" and max_stake < sitting.bankroll + sitting.goal
    return {
        "reach": row("reach"),
        "broke": row("broke"),
        "unfinished": row("unfinished"),
        "goal": plan["goal"] and int(plan["goal"] * CHIP),
        "bankroll": int(sitting.bankroll * CHIP),
        "is_loss_limit": sitting.bankroll == plan["loss"],
        "max_stake": may_be_met and int(max_stake * CHIP),
        "cost": rounded(Fraction(priced.cost), 2 if priced.cost >= 0.01 else 4),
        "staked": rounded(Fraction(priced.staked), 2),
        "edge": sitting.bet.edge,
        "error": priced.runs and rounded(Fraction(ceil(priced.error * 1000), 10), 1),
        "cost_error": rounded(Fraction(ceil(priced.cost_error * 100), 100), 2),
        "in_full": _systems_page_query(sitting, plan),
    }


def _chance_text(chance: float, error: float) -> str:
    """A small chance is not rounded to never, nor a large one to always.

    >>> [_chance_text(chance, 0) for chance in (0, 0.00001, 0.505, 0.99999, 1)]
    ['0.00%', '<0.01%', '50.50%', '>99.99%', '100.00%']
    """
    places = 1 if error else 2
    least = Fraction(1, 100 * 10**places)
    if chance < least and (chance or error):
        return Figure("<" + percent(least, places))
    if chance > 1 - least and (chance < 1 - 1e-12 or error):  # a sum of floats may just miss 1
        return Figure(">" + percent(1 - least, places))
    return percent(Fraction(chance), places)


def _signed(amount: float) -> Figure:
    return Figure(("−" if amount < 0 else "+") + rounded(Fraction(abs(amount)), 2))


def _systems_page_query(sitting: Sitting, plan: Values) -> str:
    multiplier, chance = sitting.bet.pays[-1]
    figures = {
        "chance": chance * 100,
        "multiplier": multiplier,
        "stake": sitting.stake,
        "bankroll": sitting.bankroll,
        "goal": plan["goal"] or sitting.bankroll,  # that page needs one
        "max_stake": sitting.max_stake,
        "on_win": sitting.on_win,
        "on_loss": sitting.on_loss,
    }
    texts = {
        name: fixed(round(value * 10**fields.PLACES), fields.PLACES, least=0)
        for name, value in figures.items()
        if value is not None
    }
    return urlencode({"system": sitting.system, "rounds": sitting.rounds, **texts})
