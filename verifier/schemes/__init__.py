"""A module or a package for each operator, with an `OPERATOR`. One put here is found by itself."""

from games.fair.refusal import Refusal
from verifier.engine.scheme import Operator
from verifier.schemes._registry import OPERATORS

__all__ = ["OPERATORS", "operator_named"]


def operator_named(slug: str) -> Operator:
    if slug.replace("-", "") in ("spacexy", "jetx"):
        raise Refusal.of(
            "no_recipe",
            "This game's maker publishes no recipe, so no round of it can be recomputed. "
            "Its crash points can still be tested statistically, at /odds/crash/#rigged.",
            "operator",
        )
    if slug not in OPERATORS:
        raise Refusal.of(
            "unknown_operator",
            "No such operator is covered. Choose from: {all}.",
            "operator",
            all=", ".join(OPERATORS),
        )
    return OPERATORS[slug]
