"""How often the statistics doubt honest histories, and miss picked seeds.

HISTORIES=1000 takes that many honest ones, and a fiftieth as many of each cheat.
"""

import os

from tests.bench.figures import Figure
from tests.support.players import GAMES, doubts_in, honest, picked

CHEATS = {game: {"game": game} for game in GAMES} | {
    "dice at 10%": {"level": 10, "aimed_at": 40, "played": 40},
    "dice, played ten times as long as aimed at": {"played": 200},
}


def figures():
    count = int(os.environ.get("HISTORIES", "10000"))
    doubted = sum(bool(doubts_in(honest(number))) for number in range(count))
    yield Figure("honest histories doubted", doubted, count, "histories", 1 / 1_000)
    for name, how in CHEATS.items():
        tries = range(count // 50)
        missed = sum("picked_seeds" not in doubts_in(picked(number, **how)) for number in tries)
        yield Figure(f"picked seeds missed: {name}", missed, len(tries), "histories", 0.05)
