"""A page of a player's own rounds, newest first."""

from dataclasses import dataclass
from datetime import datetime

from games.accounts.models import Wallet
from games.catalogue import GAMES
from games.rounds.models import Round
from games.ui.paging import cursor

PER_PAGE = 25
NAMES = {slug: rules.name for slug, rules in GAMES.items()}


@dataclass(frozen=True)
class Line:
    at: datetime
    name: str
    address: str
    outcomes: list[str]
    stake: int
    status: str
    multiplier: int
    payout: int | None


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    before: str  # the marker of the next page, if there is one


def page(wallet: Wallet, *, game: str, pair: str, before: str) -> Page:
    rounds = wallet.rounds.filter(id__lt=cursor(before))
    if game:
        rounds = rounds.filter(game=game)
    if pair:
        rounds = rounds.filter(pair__commitment=pair)
    found = list(rounds.order_by("-id")[: PER_PAGE + 1])
    shown = found[:PER_PAGE]
    return Page([_line(each) for each in shown], str(shown[-1].pk) if found[PER_PAGE:] else "")


def _line(each: Round) -> Line:
    return Line(
        *(each.at, NAMES[each.game], each.get_absolute_url(), each.outcomes),
        *(each.stake, each.status, each.multiplier, each.payout),
    )
