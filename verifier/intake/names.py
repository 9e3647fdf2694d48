"""Operators and games, as people write them."""

import re
from collections.abc import Mapping

from verifier.engine.inputs import squashed
from verifier.schemes import OPERATORS

NO_RECIPE = {"spacexy": "Space XY", "jetx": "JetX"}
_ORDINARY_WORDS = ("any", "custom")  # these name an operator only under a label
_MOST_WORDS = 3


FIELDS = [f for each in OPERATORS.values() for scheme in each.schemes for f in scheme.accepted]
OPERATOR_NAMES = {
    squashed(name): slug
    for slug, operator in OPERATORS.items()
    if slug not in _ORDINARY_WORDS
    for name in (slug, operator.name)
}
_SITES = {squashed(site): slug for slug, each in OPERATORS.items() for site in each.also_called}
_LABELLED_GAMES = {
    squashed(name): scheme.game
    for operator in OPERATORS.values()
    for scheme in operator.schemes
    for name in (scheme.game, scheme.name)
    if name != "roll"  # which any dice bet mentions
}
# Only under a label may a game share its name with an operator.
GAME_NAMES = {name: game for name, game in _LABELLED_GAMES.items() if name not in OPERATOR_NAMES}


def named(text: str, names: Mapping[str, str]) -> list[str]:
    """Each different one that the text mentions."""
    words = re.findall(r"[^\W_]+", text.lower())
    phrases = (
        "".join(words[start : start + length])
        for start in range(len(words))
        for length in range(1, _MOST_WORDS + 1)
    )
    return list(dict.fromkeys(names[phrase] for phrase in phrases if phrase in names))


def slugs(operator: str, game: str) -> tuple[str, str]:
    """As the verifier's addresses spell them, where they are known."""
    site = re.sub(r"^(https?://)?(www\.)?|/.*", "", operator.strip().lower())
    operator, game = _SITES.get(squashed(site)) or squashed(operator), squashed(game)
    return OPERATOR_NAMES.get(operator, operator), _LABELLED_GAMES.get(game, game)
