"""A spreadsheet of bets: the house's own CSV, or a person's notes from any casino."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice

from games.fair.fields import read_all
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.engine import pay
from verifier.engine.commitments import OF_BYTES, OF_TEXT
from verifier.engine.evidence import CutShort, Evidence, Medium, Origin, Reading, Remark
from verifier.engine.inputs import squashed
from verifier.engine.parts import dice
from verifier.engine.records import OPEN
from verifier.intake import cells, names, terms, unread_cells
from verifier.intake.cells import Cells
from verifier.intake.csv_file import UNKNOWN_FILE, CsvFile, NoHeader, Row
from verifier.intake.money_columns import MoneyColumns
from verifier.intake.row_dates import dated
from verifier.intake.seeds_above import SeedsAbove
from verifier.intake.tables import TextTable
from verifier.schemes import OPERATORS

UNKNOWN = "unknown"
_OWN_CSV = replace(TextTable.medium, is_headed=False, missing_nonces="gap")
_Tidied = tuple[Row, Cells, int | None]  # with its time

_HASH_UNUSED = Message(
    "ignored_column",
    "The hash here is not the server seed's, so it was not used. If that column holds the "
    "commitment, say so with commitment=Hash, and the seed will be held to it.",
)
_NO_SEEDS = Message(
    "no_seeds",
    "These bets come with no seeds, so they can be added up but not verified. "
    "Ask the casino for each bet's server seed, client seed and nonce.",
)
_NOT_A_BET = Message("not_a_bet", "This row holds no bet, and is left out.")
_SAMPLED = 200
_SUMS = "total[es]?|totaal|sum|summe|gesamt|итого|всего|toplam|合[计計]|总计|average"
_TRANSFERS = (
    "deposit|withdrawal|storting|opname|einzahlung|auszahlung|dépôt|retrait|depósito|retiro|saque"
    "|депозит|вывод|yatırma|çekim|入金|出金|充值|提现"
)
_SUM = re.compile(rf"(?i)(?:grand |sub)?(?:{_SUMS}):?")
_NO_GAME = re.compile(rf"(?i)[\w ]{{1,60}} total|{_TRANSFERS}")
_SUMMARY = re.compile(
    rf"(?i)(?:{_SUMS})s?|summary|overview|overzicht|übersicht|résumé|resum(?:en|o)"
)
_NUMBERS = ("nonce", "round", "stake", "payout", "multiplier", "target")
_EVIDENCE = {"server_seed", "commitment", "client_seed", "hash"}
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
    first, rest = _sampled(file)
    sample = [given for _, given, _ in first if not _is_no_play(given)]
    money = MoneyColumns(sample, has_seeds=file.has_seeds, is_stake_sure=not file.is_guess("stake"))
    yield from unread_cells.named(
        file, [name for name, meant in money.renamed.items() if not meant]
    )
    yield from money.remarks(file.top)
    rows = chain(first, rest)
    if not file.has_seeds:
        yield from _amounts(file, rows, sample, money, told)
        return
    unread, hash_commits, doubted = unread_cells.UnreadCells(file, len(sample)), False, False
    above = SeedsAbove(file.seeds_above)
    for count, (row, given, at) in enumerate(rows):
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
        if is_units or not _is_a_bet(given):
            yield Remark.of("note", _NOT_A_BET, row.line)
            continue
        given, seed_guess = above.fill(given)
        given, guess = money.settle(told | given | (asked if _is_covered(given) else {}))
        yield from unread.beside(row, given)
        given.pop("profit", None)
        evidence = _evidence(row, at, given, file.table.medium)
        evidence.pay_guess, evidence.seed_guess = guess, seed_guess
        yield evidence
    yield from unread.finish()


def _sampled(file: CsvFile) -> tuple[list[_Tidied], Iterator[_Tidied]]:
    """The first rows, and the rest. Those before a cut or a fault are still worth checking."""
    rows = ((row, cells.tidy(row.cells, file.delimiter), at) for row, at in dated(file.rows()))
    first: list[_Tidied] = []
    try:
        first.extend(islice(rows, _SAMPLED))
    except (CutShort, Refusal) as error:
        return first, _raising(error)
    return first, rows


def _raising(error: Exception) -> Iterator[_Tidied]:
    yield from ()
    raise error


def _amounts(
    file: CsvFile, rows: Iterator[_Tidied], sample: list[Cells], money: MoneyColumns, told: Cells
) -> Reading:
    filled = {name for given in sample for name in given}
    labels = filled & {"game", "currency"} or filled & {"multiplier"}
    has_a_row_a_game = len({given.get("game") for given in sample}) == len(sample)
    is_summary = has_a_row_a_game and _SUMMARY.fullmatch(file.table.sheet)
    for count, (row, given, at) in enumerate(rows):
        line, is_units = row.line, not count and _is_units(given)
        if is_summary or is_units or _is_no_play(given) or (labels and labels.isdisjoint(given)):
            yield Remark.of("note", _NOT_A_BET, line)
            continue
        bet, _ = money.settle(told | given)
        amounts: dict[str, str] = {
            n: bet[n] for n in ("stake", "payout") if n in bet and not row.overflows
        }
        unsettled = cells.unsettled_as(bet)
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


def _is_no_play(given: Mapping[str, str]) -> bool:
    return bool(
        any(map(_SUM.fullmatch, given.values())) or _NO_GAME.fullmatch(given.get("game", ""))
    )


def _is_a_bet(given: Mapping[str, str]) -> bool:
    if given.keys() & _EVIDENCE:
        return True
    may_be = "game" in given or {"nonce", "claimed"} <= given.keys() or _is_covered(given)
    return may_be and not _is_no_play(given)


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
    if "condition" in given and (side := terms.of_text(given["condition"][:40])) in (
        ["over"],
        ["under"],
    ):
        given["condition"] = side[0]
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
