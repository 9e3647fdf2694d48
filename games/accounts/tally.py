"""Running totals of a player's settled rounds, so that no page has to add up a whole history.

A tally is JSON on the wallet: `games` maps a game to its `Totals`, and `curve` holds
[rounds, actual result, expected result] after every `stride` rounds.
"""

from typing import Any, NamedTuple

MOST_POINTS = 128

Tally = dict[str, Any]


class Totals(NamedTuple):
    rounds: int = 0
    staked: int = 0
    returned: int = 0
    expected: int = 0

    @property
    def result(self) -> int:
        return self.returned - self.staked

    @property
    def luck(self) -> int:
        return self.result - self.expected


def _sum(*rows: Any) -> Totals:
    return Totals(*map(sum, zip(*rows, strict=True)))


def by_game(tally: Tally) -> dict[str, Totals]:
    return {game: Totals(*row) for game, row in tally.get("games", {}).items()}


def overall(tally: Tally) -> Totals:
    return _sum(*tally.get("games", {}).values())


def curve(tally: Tally) -> list[list[int]]:
    """From the start to the latest round."""
    total = overall(tally)
    earlier = [point for point in tally.get("curve", []) if point[0] < total.rounds]
    return [[0, 0, 0], *earlier, [total.rounds, total.result, total.expected]]


def add(tally: Tally, game: str, played: Totals) -> None:
    games = tally.setdefault("games", {})
    games[game] = list(_sum(games.get(game, Totals()), played))
    total, stride = overall(tally), tally.setdefault("stride", 1)
    if total.rounds % stride == 0:
        points = tally.setdefault("curve", [])
        points.append([total.rounds, total.result, total.expected])
        if len(points) == MOST_POINTS:
            tally.update(curve=points[1::2], stride=stride * 2)
