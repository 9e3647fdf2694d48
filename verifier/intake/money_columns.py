"""What a table's money columns hold, told by its first bets. People mean many things by them."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from games.fair.messages import Message, phrase
from verifier.engine.evidence import Remark
from verifier.engine.records import as_text
from verifier.intake.cells import Cells, is_near, signed, unsettled_as

_AMOUNTS = ("stake", "payout", "profit")
_DASHES = ("-", "–", "—")

_MAY_BE_NET = Message(
    "damaged",
    "Some payouts are below 0, so this column may hold profits, and it was not used. "
    "Give what each bet paid back: 0 for a loss, and for a win the stake too.",
)
_BLANKS = Message("unsure_column", "No payout here is 0, so an empty one was taken as a loss.")
_THOUSANDS = Message(
    "unsure_column", "An amount with three digits after its mark was read as thousands."
)
_BET = phrase("The column “Bet” was taken for the stake. If it is, say so with stake=Bet.")
# Where a row's payout may come from instead.
_IMPLIED = {
    "profit": phrase("That payout is the stake plus the profit, which may be something else."),
    "multiplier": phrase("That payout is the stake times the multiplier, which may be rounded."),
    "blank": _BLANKS,
}


class MoneyColumns:
    def __init__(self, first: Sequence[Cells], *, has_seeds: bool, is_stake_sure: bool) -> None:
        self.has_seeds, self.mark = has_seeds, _thousands_mark(first)
        self.guess = _THOUSANDS if self.mark else "" if is_stake_sure else _BET
        self.renamed: dict[str, str] = {}  # "" for a column that is set aside
        rows = [self._as_meant(row) for row in first]
        if not (is_stake_sure or _are_stakes(rows)):
            self.renamed["stake"] = ""
        payouts = [paid for (paid,) in _figures(rows, "payout")]
        if sum(paid < 0 for paid in payouts) > (payouts.count(Decimal()) if has_seeds else 0):
            self.renamed["payout"] = ""  # its wins alone would flatter
        elif _are_multipliers(rows):
            self.renamed["payout"] = "multiplier"
        rows = [self._as_meant(row) for row in first]
        # A multiplier that is ever 0 is what was paid, and not what was played for.
        is_paid = any(times == 0 for (times,) in _figures(rows, "multiplier"))
        self.is_played_for = not is_paid and sum(map(_is_lost, rows)) > 1
        self.source = _source(rows, is_paid and ("payout" in self.renamed or not has_seeds))

    def remarks(self, line: int) -> Iterator[Remark]:
        if self.renamed.get("payout") == "":
            yield Remark.of("gap", _MAY_BE_NET, line)
        if self.source == "blank":
            yield Remark.of("note", _BLANKS, line)
        if self.mark:
            yield Remark.of("note", _THOUSANDS, line)

    def settle(self, row: Cells) -> tuple[Cells, str]:
        """The row with what it paid as its payout, and how its money was guessed, if it was."""
        row, guess = self._as_meant(row), self.guess
        paid = self._implied(row) if self.source else None
        if paid is not None and 0 <= paid < 10**20 and not unsettled_as(row):
            row["payout"], guess = as_text(paid), _IMPLIED[self.source]
        if self.is_played_for and "multiplier" in row and "claimed" in row and _is_lost(row):
            del row["multiplier"]
        return row, guess

    def _as_meant(self, row: Cells) -> Cells:
        row = dict(row)
        for name in row.keys() & _AMOUNTS if self.mark else ():
            if _grouped(row[name], self.mark):
                row[name] = row[name].replace(self.mark, "")
        for name, meant in self.renamed.items():
            if (text := row.pop(name, "")) and meant:
                row.setdefault(meant, text)
        return row

    def _implied(self, row: Cells) -> Decimal | None:
        if self.source == "blank":  # never a row's only claim, nor against its own word
            is_told = "claimed" in row or not self.has_seeds
            is_silent = "status" not in row and not signed(row.get("multiplier", ""))
            return Decimal() if _is_blank(row) and is_told and is_silent else None
        for stake, figure in _figures([row], "stake", self.source):
            return stake + figure if self.source == "profit" else stake * figure
        return None


def _source(rows: Sequence[Cells], is_multiplier_paid: bool) -> str:
    """Of a payout that a row does not give. Empty if there is none."""
    if payouts := [paid for (paid,) in _figures(rows, "payout")]:
        are_losses = 0 not in payouts and 5 * sum(map(_is_blank, rows)) >= len(payouts)
        return "blank" if are_losses else ""
    # A running total falls further than one stake, and another currency never just that far.
    if min((bet + net for bet, net in _figures(rows, "stake", "profit")), default=None) == 0:
        return "profit"
    return "multiplier" if is_multiplier_paid else ""


def _are_stakes(rows: Sequence[Cells]) -> bool:
    """And not the bets' numbers, or what was bet on."""
    stakes = [stake for (stake,) in _figures(rows, "stake")]
    are_counted = len(stakes) > 2 and _mostly([abs(a - b) == 1 for a, b in pairwise(stakes)])
    are_ids = len(set(stakes)) == len(stakes) > 2 and min(stakes) > 9_999
    return 2 * len(stakes) > len(rows) and not (are_counted or are_ids)


def _are_multipliers(rows: Sequence[Cells]) -> bool:
    """Dice sites head the multiplier "Payout", and then the profit shows it."""
    figures = list(_figures(rows, *_AMOUNTS))
    as_money = [is_near(net, paid - bet, bet) for bet, paid, net in figures]
    as_odds = [net == -bet or is_near(net, bet * (paid - 1), bet) for bet, paid, net in figures]
    return _mostly(as_odds) and not _mostly(as_money)


def _thousands_mark(rows: Sequence[Cells]) -> str:
    """Nobody writes both 500 and 2.500 for one currency, unless that is two and a half thousand."""
    columns = [[row[name].lstrip("-+−") for row in rows if name in row] for name in _AMOUNTS]
    marked = [cell for cells in columns for cell in cells if re.search("[.,]", cell)]
    has_both = any(
        any(len(cell) == 3 and cell.isdecimal() for cell in cells)
        and any(cell in marked and cell.endswith("0") for cell in cells)
        for cells in columns
    )
    if not has_both or len({row.get("currency") for row in rows}) > 1:
        return ""
    return next((mark for mark in ".," if all(_grouped(cell, mark) for cell in marked)), "")


def _grouped(cell: str, mark: str) -> bool:
    return bool(re.fullmatch(rf"[-+−]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}}){{1,6}}", cell))


def _is_blank(row: Cells) -> bool:
    return "stake" in row and row.get("payout", "-") in _DASHES


def _is_lost(row: Cells) -> bool:
    is_all_gone = any(net == -bet for bet, net in _figures([row], "stake", "profit"))
    return is_all_gone or signed(row.get("payout", "")) == 0


def _figures(rows: Sequence[Cells], *names: str) -> Iterator[list[Decimal]]:
    """Of each row that has them all."""
    for row in rows:
        found = [number for name in names if (number := signed(row.get(name, ""))) is not None]
        if len(found) == len(names):
            yield found


def _mostly(held: Sequence[bool]) -> bool:
    return 4 * sum(held) > 3 * len(held)
