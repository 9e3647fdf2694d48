"""What is covered, as the front page's table lists and searches it."""

from collections.abc import Iterator
from typing import Any

from games.fair.fields import Field
from games.fair.messages import phrase
from games.ui.language import worded
from verifier.engine.inputs import squashed
from verifier.engine.scheme import STRENGTHS, Operator, Scheme
from verifier.schemes import OPERATORS

SEARCH = Field("find", phrase("Casino, domain or game"))
_NOT_HOUSES = ("any", "custom")


def rows(search: str) -> Iterator[dict[str, Any]]:
    for operator in sorted(
        OPERATORS.values(), key=lambda o: (o.slug in _NOT_HOUSES, o.slug != "fairhand", o.slug)
    ):
        if schemes := _matching(operator, search[:200]):
            strengths = {scheme.strength for scheme in schemes}
            assumed = sum(bool(scheme.pay and scheme.pay.is_assumed) for scheme in schemes)
            yield {
                "operator": operator,
                "schemes": schemes,
                "paid": sum(scheme.checks_pay for scheme in schemes) - assumed,
                "assumed": assumed,
                "strengths": [word for key, word in STRENGTHS.items() if key and key in strengths],
            }


def shared_games() -> list[Scheme]:
    """One scheme for each seed-pair game that several houses have."""
    found: dict[str, list[Scheme]] = {}
    for _, scheme in OPERATORS.games():
        if scheme.is_on_pair:
            found.setdefault(scheme.game, []).append(scheme)
    return [schemes[0] for _, schemes in sorted(found.items()) if len(schemes) > 2]


def _names_of(scheme: Scheme) -> list[str]:
    return [squashed(name) for name in (scheme.game, scheme.name, worded(scheme.name))]


def _matching(operator: Operator, search: str) -> list[Scheme]:
    """Each word must be part of a name of the house or the game, or be an address at the house."""
    names = [squashed(name) for name in (operator.slug, operator.name, *operator.also_called)]
    domains = [name.lower() for name in operator.also_called if "." in name]
    words = [
        squashed(word)
        for word in search.lower().split()
        if not any(f".{domain}/" in f".{word.replace('//', '.')}/" for domain in domains)
    ]
    return [
        scheme
        for scheme in operator.schemes
        if all(any(word in name for name in (*names, *_names_of(scheme))) for word in words)
    ]
