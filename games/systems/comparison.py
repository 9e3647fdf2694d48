"""The same bankroll and goal under the other systems, and under one bold bet."""

from dataclasses import replace
from fractions import Fraction

from games.systems.price import WORK, SittingPrice, price
from games.systems.rules import PROGRESSIONS, BetTable, Sitting

BOLD = "bold"
BOLD_MULTIPLIERS = (Fraction(101, 100), Fraction(10**6))  # what dice and limbo commonly offer


def bold_bet(sitting: Sitting) -> Sitting | None:
    """The whole bankroll on one bet that pays just the goal, at the same edge, if there is one."""
    multiplier = 1 + sitting.goal / sitting.bankroll
    chance = (1 - sitting.bet.edge) / multiplier
    least, most = BOLD_MULTIPLIERS
    is_allowed = sitting.max_stake is None or sitting.bankroll <= sitting.max_stake
    if not (is_allowed and least <= multiplier <= most and 0 < chance < 1):
        return None
    bet = BetTable.win_or_lose(chance, multiplier)
    return Sitting(bet, "flat", sitting.bankroll, sitting.bankroll, sitting.goal, rounds=1)


def comparison(sitting: Sitting) -> dict[str, SittingPrice]:
    """By system, without the sitting's own, and then `BOLD`. They share the work of one price."""
    others = {
        system: replace(sitting, system=system, on_win=None, on_loss=None)
        for system in PROGRESSIONS
        if system != sitting.system
    }
    work = WORK // len(others)
    if bold := bold_bet(sitting):
        others[BOLD] = bold
    return {name: price(other, work) for name, other in others.items()}
