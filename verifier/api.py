"""Fairhand for Python programs: verify a round, audit files, read odds. Nothing here needs Django.

Each function gives the JSON that `docs/formats.md` describes, as dicts and lists. Everything else in
the project is private, and may move.

>>> pair = {"server_seed": "0" * 63 + "1", "client_seed": "fairhand", "nonce": 1}
>>> verify("fairhand", "rps", **pair, moves="scissors")["outcomes"]
['rock']
>>> odds("flip", wins=2)
{'chance': '1/4', 'multiplier': '3.84', 'return': '24/25'}
"""

from collections.abc import Mapping
from contextlib import ExitStack
from os import PathLike
from pathlib import Path

from games.catalogue import GAMES
from games.fair import parsing
from games.fair.amounts import multiplier_text
from games.fair.instant import Instant
from games.fair.ladder import Ladder
from games.fair.refusal import Refusal
from games.fair.run import Run
from games.fair.strategy import uncapped
from verifier import prices
from verifier.audit import engine
from verifier.audit.findings import Audit
from verifier.engine.evidence import Evidence
from verifier.engine.walker import Walker
from verifier.intake import headings, opening
from verifier.intake.opening import Allowance
from verifier.schemes import operator_named
from verifier.verify import report_on

__all__ = ["Refusal", "audit", "odds", "odds_at", "verify"]

File = str | PathLike[str]


def verify(operator: str, game: str, /, **parameters: object) -> dict[str, object]:
    """One round. The parameters are those of `/verify/<operator>/<game>/`."""
    given = {name: str(value) for name, value in parameters.items() if value is not None}
    return report_on(Evidence.of(operator, game, given), Walker()).as_json()


def audit(
    *files: File,
    seeds: str = "",
    witness: File | None = None,
    operator: str = "",
    game: str = "",
    columns: Mapping[str, str] | None = None,
    key: str = "",
) -> dict[str, object]:
    """A history. `seeds` is loose text that holds revealed server seeds.

    `operator` and `game` are for a file that does not say, and `columns` gives a field's heading.
    `key` holds the house's public keys, for receipts and signed exports.
    """
    with ExitStack() as stack:
        opened = [opening.opened(stack, Path(file), len(files)) for file in files]
        log = stack.enter_context(Path(witness).open("rb")) if witness else None
        result = Audit(engine.revealed_seeds(seeds), operator=operator, game=game, key=key)
        result.names = [Path(file).name for file in files]
        result.columns = headings.chosen(map("=".join, (columns or {}).items()))
        for _ in engine.run(result, opened, Allowance(), log):
            pass
    return result.as_json()


def odds(
    game: str, /, *, edge: str = "", wins: int | tuple[int, ...] = 1, **params: str
) -> dict[str, str]:
    """The exact chance, multiplier and return of a bet at one of the house's seed-pair games.

    `wins` is the length of a run; at Hi-Lo it lists how many ranks win each call. Raises `Refusal`.
    """
    if (rules := GAMES.get(game)) is None:
        raise Refusal.of(
            "not_a_choice", "Choose one of: {choices}.", "game", choices=", ".join(GAMES)
        )
    chosen = {field.name: field.read(params.get(field.name, "")) for field in rules.params}
    for name in (name for name, value in chosen.items() if value is None):
        raise Refusal.of("required", "`{name}` is empty.", name, name=name)
    bet = uncapped(parsing.edge(edge) if edge else rules.default_edge, **chosen)
    if isinstance(rules, Instant):
        chance, multiplier, returns = rules.chance(bet), rules.pays(bet), 1 - rules.edge(bet)
    else:
        assert isinstance(rules, Run)
        ways = wins if isinstance(wins, tuple) else (1,) * min(wins, 1_001)
        most_ways = 1 if isinstance(rules, Ladder) else rules.sides - 1
        if not (
            0 < len(ways) <= (rules.most_wins or 1_000) and all(0 < n <= most_ways for n in ways)
        ):
            raise Refusal.of("no_such_run", "The rules allow no such run.", "wins")
        price = rules.price(bet, ways)
        chance, multiplier, returns = price.chance, price.multiplier, price.returns
    return {
        "chance": str(chance),
        "multiplier": multiplier_text(multiplier),
        "return": str(returns),
    }


def odds_at(operator: str, game: str, /, **parameters: object) -> dict[str, object]:
    """A bet at another house, with the parameters of `/odds/<operator>/<game>/`. Raises `Refusal`.

    `pays` gives the chance of each multiplier, both as exact fractions.
    """
    scheme = operator_named(operator).scheme(game)
    given = scheme.by_field((n, str(value)) for n, value in parameters.items() if value is not None)
    priced = prices.price(scheme, given)
    for name in given.keys() - priced.terms.keys() if priced.chances else ():
        raise Refusal.of("not_taken", "This game does not take `{name}`.", name, name=name)
    for name, why in priced.errors.items():
        raise Refusal(why, name)
    pays = {str(multiplier): str(chance) for multiplier, chance in priced.chances.items()}
    return {**priced.as_json(), "evidence": prices.pay_evidence(scheme), "pays": pays}
