"""Fairhand for Python programs: verify a round, audit files, read odds. Nothing here needs Django.

Each function gives the JSON that `docs/reference/` describes, as dicts and lists. Everything else in
the project is private, and may move.

>>> pair = {"server_seed": "0" * 63 + "1", "client_seed": "fairhand", "nonce": 1}
>>> verify("fairhand", "rps", **pair, moves="scissors")["outcomes"]
['rock']
>>> odds("flip", wins=2)
{'chance': '1/4', 'multiplier': '3.84', 'return': '24/25'}
"""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from decimal import Decimal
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
from games.fair.work import finish
from verifier import prices
from verifier.audit.options import Options
from verifier.audit.scope import typed_seeds
from verifier.audit.seeds import revealed_seeds
from verifier.engine.evidence import Evidence
from verifier.engine.walker import Walker
from verifier.house import auditing
from verifier.intake import headings, opening
from verifier.intake.opening import Allowance
from verifier.schemes import operator_named
from verifier.verify import ANY_ROUNDS, first_checked, report_on, sound_rounds

__all__ = ["Refusal", "audit", "odds", "odds_at", "rounds", "systems", "verify"]

File = str | PathLike[str]


def verify(operator: str, game: str, /, **parameters: object) -> dict[str, object]:
    """One round. The parameters are those of `/verify/<operator>/<game>/`."""
    given = {name: str(value) for name, value in parameters.items() if value is not None}
    return report_on(Evidence.of(operator, game, given), Walker()).as_json()


def rounds(operator: str, game: str, /, **parameters: object) -> Iterator[dict[str, str]]:
    """The range that `verify` lists for `rounds`, of any length, a row at a time.

    Raises `Refusal` at the call, also for a seed or a hash that fails its commitment.

    >>> next(rounds("fairhand", "dice", server_seed="0" * 63 + "1", client_seed="café 7", nonce=3,
    ...             rounds=10**9))
    {'nonce': '3', 'outcomes': '21.53'}
    """
    scheme = operator_named(operator).scheme(game)
    given = scheme.by_field((n, str(value)) for n, value in parameters.items() if value is not None)
    count = ANY_ROUNDS.read(given.get("rounds", ""))
    stream = sound_rounds(first_checked(operator, game, given, Walker()))
    return (dict(zip(stream.columns, row, strict=True)) for row in stream.rows(count))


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
    chosen = headings.chosen(map("=".join, (columns or {}).items()))
    options = Options(revealed_seeds(seeds), operator, game, chosen, seeds_from=typed_seeds(seeds))
    with ExitStack() as stack:
        named = [(path.name, opening.opened(stack, path, len(files))) for path in map(Path, files)]
        log = stack.enter_context(Path(witness).open("rb")) if witness else None
        return finish(auditing.of_files(named, options, Allowance(), key=key, log=log)).as_json()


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
    return {**priced.as_json(), "evidence": scheme.pay_evidence, "pays": pays}


def systems(**parameters: object) -> dict[str, object]:
    """A staking system, with the parameters of `/odds/systems/`. Raises `Refusal`."""
    from verifier.systems.answer import answer_to  # late, since it imports NumPy

    given = {name: _typed(value) for name, value in parameters.items() if value is not None}
    answer = answer_to(given, is_strict=True)
    for name, why in answer.errors.items():
        raise Refusal(why, name)
    return answer.as_json()


def _typed(value: object) -> str:
    """Python writes a stake of 0.00001 with an exponent, which no field takes."""
    return f"{Decimal(str(value)):f}" if isinstance(value, float | Decimal) else str(value)
