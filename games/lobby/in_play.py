"""What a player has open, for the top of every page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from django.http import HttpRequest
from django.urls import reverse

from games.accounts import db_timeouts
from games.accounts.access import current_player
from games.catalogue import GAMES
from games.crash.rules import TABLES


@dataclass(frozen=True)
class Open:
    name: str
    address: str
    on_pair: bool


def in_play(request: HttpRequest) -> dict[str, Callable[[], list[Open]]]:
    """One query, made only if a template asks. A move's fragment does not."""

    @cache
    def find() -> list[Open]:
        if (player := current_player(request)) is None:
            return []
        rounds = player.wallet.rounds.filter(payout=None).values_list("game")
        bets = player.wallet.crash_bets.filter(payout=None).values_list("table")
        slugs = {slug for (slug,) in rounds.union(bets)}
        return [
            *(
                Open(game.name, reverse(slug), True)
                for slug, game in GAMES.items()
                if slug in slugs
            ),
            *(
                Open(table.name, reverse("crash", args=[slug]), False)
                for slug, table in TABLES.items()
                if slug in slugs
            ),
        ]

    def elsewhere() -> list[Open]:
        found: list[Open] = db_timeouts.query_or(find, [])
        return [each for each in found if each.address != request.path]

    return {"in_play": find, "in_play_elsewhere": elsewhere}
