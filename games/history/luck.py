"""A player's actual result against the expected one, from the wallet's running tally."""

from typing import Any

from games.accounts import tally
from games.accounts.models import Wallet
from games.fair.amounts import CHIP
from games.fair.messages import phrase
from games.history.listing import NAMES
from games.ui.charts import line_chart
from games.ui.sheets import Sheet
from games.ui.templatetags.ui import count, tappable

COLUMNS = {
    "game": phrase("Game"),
    "rounds": phrase("Rounds"),
    "staked": phrase("Staked"),
    "result": phrase("Result"),
    "expected": phrase("Expected"),
    "luck": phrase("Luck"),
}


def luck_and_price(wallet: Wallet) -> dict[str, Any]:
    games = tally.by_game(wallet.tally)
    if not games:
        return {}
    overall, curve = tally.overall(wallet.tally), tally.curve(wallet.tally)
    named = [
        *((name, games[slug]) for slug, name in NAMES.items() if slug in games),
        (phrase("All"), overall),
    ]
    rows = [
        (
            name,
            count(each.rounds),
            *map(tappable, (each.staked, each.result, each.expected, each.luck)),
        )
        for name, each in named
    ]
    series = {
        phrase("Actual"): [(rounds, actual / CHIP) for rounds, actual, _ in curve],
        phrase("Expected"): [(rounds, expected / CHIP) for rounds, _, expected in curve],
    }
    return {
        "overall": overall,
        "totals": Sheet(phrase("Totals"), COLUMNS, rows),
        "chart": line_chart(
            phrase("Your result, and what your moves were worth on average"),
            series,
            phrase("rounds"),
            phrase("chips"),
        ),
    }
