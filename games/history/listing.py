"""A page of a player's own rounds and crash bets, newest first."""

import heapq
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from games.accounts.models import Wallet
from games.catalogue import GAMES
from games.crash.models import CrashBet
from games.crash.records import crash_point
from games.crash.rules import TABLES
from games.rounds.models import Round, Wager
from games.ui.paging import cursor

PER_PAGE = 25
NAMES = {slug: rules.name for slug, rules in GAMES.items()} | {
    f"crash-{slug}": table.name for slug, table in TABLES.items()
}


@dataclass(frozen=True)
class Line:
    at: datetime
    name: str
    address: str
    outcomes: list[str]
    stake: int
    status: str
    multiplier: int  # as paid
    payout: int | None
    reached_max_profit: bool


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    before: str  # the marker of the next page, if there is one: "round id-bet id"


def page(wallet: Wallet, *, game: str, pair: str, before: str) -> Page:
    round_text, _, bet_text = before.partition("-")
    below: dict[type, int] = {Round: cursor(round_text), CrashBet: cursor(bet_text)}
    rounds = wallet.rounds.filter(id__lt=below[Round])
    bets = wallet.crash_bets.filter(id__lt=below[CrashBet]).exclude(status="withdrawn")
    if game:
        rounds, bets = rounds.filter(game=game), bets.filter(table=game.removeprefix("crash-"))
    if pair:
        rounds, bets = rounds.filter(pair__commitment=pair), bets.none()
    newest = (
        rows.order_by("-id")[: PER_PAGE + 1]
        for rows in (rounds, bets.select_related("round__chain"))
    )
    found = list(islice(heapq.merge(*newest, key=lambda each: each.at, reverse=True), PER_PAGE + 1))
    shown = found[:PER_PAGE]
    below |= {type(each): each.pk for each in shown}
    marker = f"{below[Round]}-{below[CrashBet]}" if found[PER_PAGE:] else ""
    return Page([_line(each) for each in shown], marker)


def _line(each: Wager) -> Line:
    if isinstance(each, Round):
        name, address = NAMES[each.game], each.get_absolute_url()
        outcomes = each.outcomes
    else:
        assert isinstance(each, CrashBet)
        name, address = TABLES[each.table].name, each.round.get_absolute_url()
        point = crash_point(each.round)
        outcomes = [point] if point else []
    result = (each.status, each.paid_multiplier, each.payout, each.reached_max_profit)
    return Line(each.at, name, address, outcomes, each.stake, *result)
