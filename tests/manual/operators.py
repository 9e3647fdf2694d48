"""Each operator's games, with the evidence that its module declares."""

from collections import defaultdict

from tests.manual.markdown import table
from verifier.schemes import OPERATORS


def evidence():
    games = defaultdict(list)
    for slug, operator in sorted(OPERATORS.items()):
        for scheme in operator.schemes:
            if scheme.strength:  # `any` and `custom` have no recipe of their own
                row = f"{operator.name}, `{slug}`", scheme.strength, scheme.evidence
                games[row].append(f"`{scheme.game}`{_pay_mark(scheme)}")
    rows = [(who, ", ".join(slugs), *rest) for (who, *rest), slugs in games.items()]
    return table(("operator", "games", "strength", "evidence"), rows)


def pay_evidence():
    games = defaultdict(lambda: defaultdict(list))
    for _, operator in sorted(OPERATORS.items()):
        for scheme in operator.schemes:
            if scheme.strength and scheme.pay and scheme.pay.evidence:
                games[scheme.pay.evidence][operator.name].append(f"`{scheme.game}`")
    rows = [
        ("; ".join(f"{name} {', '.join(slugs)}" for name, slugs in by_name.items()), words)
        for words, by_name in games.items()
    ]
    return table(("games", "evidence"), rows)


def _pay_mark(scheme):
    if not scheme.checks_pay:
        return ""
    return "‡" if scheme.pay and scheme.pay.is_assumed else "†"
