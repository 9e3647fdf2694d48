"""The README's count of what is covered follows from each recipe's own evidence."""

import re

from tests.support.site import ROOT
from verifier.schemes import OPERATORS

README = (ROOT / "README.md").read_text()
ROWS = {
    "strong": "real bets",
    "fair": "the operator's own calculator or code",
    "weak": "one example, or none",
}
GAMES = [
    (house.slug, game.strength) for house, game in OPERATORS.games() if house.slug != "fairhand"
]


def test_the_readme_counts_every_game_and_operator():
    assert f"{len(GAMES)} games of {len(dict(GAMES))} other operators" in README
    assert {strength for _, strength in GAMES} == ROWS.keys()


def test_the_readme_counts_games_by_their_evidence_and_operators_by_their_best():
    counted = set()
    for strength, words in ROWS.items():
        houses = [house for house, its_strength in GAMES if its_strength == strength]
        stated = re.search(rf"^\| {words} \| (\d+) \| (\d+) \|$", README, re.M).groups()
        assert [int(n) for n in stated] == [len(houses), len(set(houses) - counted)], words
        counted.update(houses)
