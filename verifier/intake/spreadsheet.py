"""A spreadsheet of bets: the house's own CSV, or a person's notes from any casino."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import chain, islice

from games.fair.fields import read_all
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal, quoted
from verifier.engine import claims, pay
from verifier.engine.commitments import OF_BYTES, OF_TEXT
from verifier.engine.evidence import Evidence, Medium, Origin, Reading, Remark
from verifier.engine.inputs import squashed
from verifier.engine.parts import dice
from verifier.engine.records import OPEN, as_text
from verifier.intake import cells, names
from verifier.intake.csv_file import UNKNOWN_FILE, CsvFile, NoHeader, Row, is_only_money
from verifier.intake.row_dates import dated
from verifier.intake.tables import TextTable
from verifier.schemes import OPERATORS

UNKNOWN = "unknown"
_OWN_CSV = replace(TextTable.medium, missing_nonces="gap")

_HASH_UNUSED = Message(
    "ignored_column",
    "The hash here is not the server seed's, so it was not used. If that column holds the "
    "commitment, say so with commitment=Hash, and the seed will be held to it.",
)
_RESULT_UNREAD = Message(
    "ignored_column",
    "No result was read here, and a column that was not understood may hold it. "
    "If one does, say so with claimed=Heading.",
)
_NO_SEEDS = Message(
    "no_seeds",
    "These bets come with no seeds, so they can be added up but not verified. "
    "Ask the casino for each bet's server seed, client seed and nonce.",
)
_NOT_A_BET = Message("not_a_bet", "This row holds no bet, and is left out.")
_MAY_BE_NET = Message(
    "damaged",
    "Some payouts are below 0, so this column may hold profits, and nothing is added up. "
    "Give what each bet paid back: 0 for a loss, and for a win the stake too.",
)
_BELOW_ZERO = re.compile(r"\D{0,4}[-−]\D{0,4}\d")
_SAMPLED = 200
_SUM = re.compile(r"(?i)(grand |sub)?(total[es]?|totaal|sum|summe|gesamt|итого):?")
_NUMBERS = ("nonce", "round", "stake", "payout", "multiplier", "target")
_UNSETTLED = dict.fromkeys(("open", "pending", "active", "unsettled", "inprogress"), "open")
_UNSETTLED |= dict.fromkeys(
    ("void", "voided", "cancelled", "canceled", "rejected", "refunded"), "void"
)
_EVIDENCE = {"server_seed", "commitment", "client_seed", "hash", "game"}
_OF_A_CRASH_HISTORY = {"id", "round", "hash", "claimed", "multiplier"}


def read(table: TextTable, told: Mapping[str, str]) -> Reading:
    """`told` may give the operator and the game of rows that do not. Raises `NoHeader` at once."""
    told = {name: each for name, each in told.items() if each}
    # To ask for the search is to ask for it whatever the rows call their casino.
    asked = {"operator": UNKNOWN} if squashed(told.get("operator", "")) == UNKNOWN else {}
    file = CsvFile(table, [name for name in ("operator", "game") if name not in told])
    if squashed(told.get("game", "")) == "crash" and file.columns.keys() <= _OF_A_CRASH_HISTORY:
        raise NoHeader(UNKNOWN_FILE)  # its own reader finds the units and the chain
    return _bets(file, told, asked)


def _bets(file: CsvFile, told: dict[str, str], asked: dict[str, str]) -> Reading:
    top = file.table.place(file.line)
    if ignored := [quoted(each, 24) for each in file.unknown.values() if each.strip()]:
        note = Message(
            "ignored_column",
            "These columns were not understood, so nothing in them was checked: {all}.",
            all=", ".join(ignored[:12]),
        )
        yield Remark.of("note", note, top)
    for heading in sorted(file.told.keys() - {each.strip().casefold() for each in file.header}):
        note = Message("no_such_column", "No column is headed {name}.", name=quoted(heading))
        yield Remark.of("note", note, top)
    if is_only_money(file.columns):
        yield from _amounts(file, told)
        return
    hash_commits = doubted = result_unread = False
    for count, (row, at) in enumerate(dated(file.rows())):
        given = cells.tidy(row.cells, file.delimiter)
        is_units = not count and _is_units(given) and not _is_covered(given)
        if "hash" in given and "commitment" not in file.columns and _is_of_a_pair(told | given):
            # Beside a nonce it may be the bet's own digest, which as a commitment would accuse.
            hashed, seed = given.pop("hash"), given.get("server_seed", "")
            hash_commits |= any(way.is_of(seed, hashed.lower()) for way in (OF_TEXT, OF_BYTES))
            if hash_commits or not seed:
                given["commitment"] = hashed
            elif not doubted:
                doubted = True
                yield Remark.of("note", _HASH_UNUSED, row.line)
        if (
            row.has_unknown
            and "payout" in given
            and "claimed" not in given
            and not (result_unread or is_units)
        ):
            result_unread = True  # a payout that fits would pass the bet, whatever its result
            yield Remark.of("gap", _RESULT_UNREAD, row.line)
        if (given.keys() & _EVIDENCE or _is_covered(given)) and not is_units:
            given = told | given | (asked if _is_covered(given) else {})
            yield _evidence(row, at, given, file.table.medium)
        else:
            yield Remark.of("note", _NOT_A_BET, row.line)


def _amounts(file: CsvFile, told: dict[str, str]) -> Reading:
    rows = ((row, cells.tidy(row.cells, file.delimiter), at) for row, at in dated(file.rows()))
    first = list(islice(rows, _SAMPLED))
    # A multiplier that is ever 0 is what was paid, and not what was played for.
    tells_pay = "payout" not in file.columns and any(
        set(given.get("multiplier", "?")) <= set("0.,x×") for _, given, _ in first
    )
    # Its losses cannot be read, and its wins alone would flatter.
    if is_net := any(_BELOW_ZERO.match(given.get("payout", "")) for _, given, _ in first):
        yield Remark.of("gap", _MAY_BE_NET, file.table.place(file.line))
    filled = {name for _, given, _ in first for name in given}
    labels = filled & {"game", "currency"} or filled & {"multiplier"}
    for row, given, at in chain(first, rows):
        line = row.line
        is_sum = any(_SUM.fullmatch(cell) for cell in given.values())
        is_units = row is first[0][0] and _is_units(given)
        if is_sum or is_units or (labels and labels.isdisjoint(given)):
            yield Remark.of("note", _NOT_A_BET, line)
            continue
        bet = told | given
        if is_net:
            bet.pop("payout", None)
        if tells_pay:
            with suppress(Refusal):
                stake, times = (claims.as_written(bet.get(n, "")) for n in ("stake", "multiplier"))
                bet["payout"] = as_text(Decimal(stake) * Decimal(times))
        amounts: dict[str, str] = {
            n: bet[n] for n in ("stake", "payout") if n in bet and not row.overflows
        }
        unsettled = _unsettled(bet)
        amounts |= {"status": unsettled} if unsettled else {}
        evidence = Evidence.of(*names.slugs(bet.get("operator", ""), bet.get("game", "")), amounts)
        evidence.origin = Origin(file.table.medium, line, bet.get("id", ""), at=at)
        evidence.currency, evidence.game_name = bet.get("currency", ""), bet.get("game", "")
        remark = OPEN if unsettled == "open" else _NO_SEEDS
        evidence.remark = Remark.of("gap", remark)
        for name, why in read_all((pay.STAKE, pay.PAYOUT), {} if unsettled else amounts)[1].items():
            said = phrase("`{name}`: {why}", name=name, why=why)
            yield Remark("gap", "damaged", said, line)
        yield evidence


def _unsettled(bet: Mapping[str, str]) -> str:
    """Such a bet has been paid nothing, and is not lost."""
    words = (squashed(bet.get(name, "")) for name in ("status", "claimed"))
    return next((_UNSETTLED[word] for word in words if word in _UNSETTLED), "")


def _is_units(given: Mapping[str, str]) -> bool:
    """Words under two headings that take numbers, and a number under none of them."""
    numbers = [given[name] for name in _NUMBERS if name in given]
    is_worded = len(numbers) > 1 and not any(re.search("[0-9]", each) for each in numbers)
    return is_worded and not any(re.search("[0-9a-f]{16}", each) for each in given.values())


def _is_of_a_pair(given: Mapping[str, str]) -> bool:
    return {"client_seed", "nonce"} <= given.keys() and squashed(given.get("game", "")) != "crash"


def _is_covered(given: Mapping[str, str]) -> bool:
    return names.slugs(given.get("operator", ""), "")[0] in names.OPERATOR_NAMES.values()


def _evidence(row: Row, at: int | None, given: dict[str, str], medium: Medium) -> Evidence:
    operator, game, bet_id, currency = (
        given.pop(n, "") for n in ("operator", "game", "id", "currency")
    )
    slugs = names.slugs(operator, game)
    if slugs[0] != "fairhand" and given.get("side", "").lower() in dice.SIDES:
        given.setdefault("condition", given.pop("side"))  # its name at the other houses
    evidence = Evidence.of(*slugs, given)
    house = OPERATORS.get(evidence.operator)
    filled = house.csv_cells(evidence.game, given) if house and house.csv_cells else ()
    evidence.origin = Origin(_OWN_CSV if filled else medium, row.line, bet_id, row.open_end, at=at)
    evidence.currency, evidence.game_name = currency, game
    if row.overflows:
        why = Message(
            "overflow", "It has more cells than the header. Quote any value that holds a comma."
        )
    elif not (operator and game):
        why = Message("no_game", "Its operator or its game is empty.")
    elif lost := next((name for name in filled if name not in given), ""):
        # Its default would be a guess, and might accuse.
        why = Message("lost_cell", "`{name}` is empty, or its column is missing.", name=lost)
    else:
        return evidence
    message = Message("damaged", "This row is damaged, so it cannot be checked. {why}", why=why)
    evidence.remark = Remark.of("gap", message)
    return evidence
