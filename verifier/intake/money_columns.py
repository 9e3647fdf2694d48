"""What a table's money columns hold, told by its first rows. People mean many things by them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.engine import claims
from verifier.engine.evidence import Remark
from verifier.engine.inputs import squashed
from verifier.engine.records import as_text
from verifier.intake.cells import currency_named

Cells = dict[str, str]

_AMOUNTS = ("stake", "payout", "profit")
_SIGNED = re.compile(r"(\D{0,8})(\d[\d.,]{0,40})([^\d.,]{0,8})")
_MINUS = re.compile("[-−(]")
_DASHES = ("-", "–", "—")
_UNSETTLED = dict.fromkeys(("open", "pending", "active", "unsettled", "inprogress"), "open")
_UNSETTLED |= dict.fromkeys(
    ("void", "voided", "cancelled", "canceled", "rejected", "refunded"), "void"
)

_MAY_BE_NET = Message(
    "damaged",
    "Some payouts are below 0, so this column may hold profits, and it was not used. "
    "Give what each bet paid back: 0 for a loss, and for a win the stake too.",
)
_FROM_PROFIT = phrase("That payout is the stake plus the profit, which may be something else.")
_BLANKS = Message("unsure_column", "No payout here is 0, so an empty one was taken as a loss.")
_FROM_MULTIPLIER = phrase("That payout is the stake times the multiplier, which may be rounded.")
_FROM_BET = phrase("The column “Bet” was taken for the stake. If it is, say so with stake=Bet.")
DISAGREE = Message("unsure_column", "Its profit is not its payout less its stake.")


def unsettled_as(bet: Mapping[str, str]) -> str:
    """Such a bet has been paid nothing, and is not lost."""
    words = (squashed(bet.get(name, "")) for name in ("status", "claimed"))
    return next((_UNSETTLED[word] for word in words if word in _UNSETTLED), "")


def _number(row: Mapping[str, str], name: str) -> Decimal | None:
    """
    >>> [_number({"profit": text}, "profit") for text in ("-$2.00", "+0,5 BTC", "2k")]
    [Decimal('-2.00'), Decimal('0.50'), None]
    """
    parts = _SIGNED.fullmatch(row.get(name, ""))
    unit = (parts[1] + parts[3]).strip("+-−() xX×") if parts else ""
    if parts and (not unit or currency_named(unit)):
        with suppress(Refusal):
            number = Decimal(claims.as_written(parts[2]))
            return -number if _MINUS.search(parts[1] + parts[3]) else number
    return None


def _figures(rows: Sequence[Cells], *names: str) -> Iterator[list[Decimal]]:
    """Of each row that has them all."""
    for row in rows:
        found = [number for name in names if (number := _number(row, name)) is not None]
        if len(found) == len(names):
            yield found


def _is_near(said: Decimal, due: Decimal, stake: Decimal) -> bool:
    """Each of three amounts may have been rounded."""
    return abs(said - due) <= min(Decimal(2).scaleb(int(said.as_tuple().exponent)), stake / 10)


def is_pay_of(cell: str, row: Cells) -> bool:
    """Whether it is what the row paid, or its profit."""
    return any(
        _is_near(said, paid, bet) or _is_near(said, paid - bet, bet)
        for said, bet, paid in _figures([row | {"said": cell}], "said", "stake", "payout")
    )


def _is_lost(row: Cells) -> bool:
    return _number(row, "payout") == 0 or any(
        net == -bet for bet, net in _figures([row], "stake", "profit")
    )


def _mostly(held: Sequence[bool]) -> bool:
    return 4 * sum(held) > 3 * len(held)


def _thousands_mark(rows: Sequence[Cells]) -> str:
    """Nobody writes both 500 and 2.500 in one column unless that is two and a half thousand."""
    for name in _AMOUNTS:
        cells = [row[name].lstrip("-+−") for row in rows if name in row]
        marked = [cell for cell in cells if not cell.isdecimal()]
        for mark in ".,":
            grouped = re.compile(rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{3}}){{1,6}}")
            is_grouped = all(map(grouped.fullmatch, marked)) and any(c[-1] == "0" for c in marked)
            if is_grouped and any(cell.isdecimal() and len(cell) == 3 for cell in cells):
                return mark
    return ""


class MoneyColumns:
    def __init__(self, first: Sequence[Cells], *, has_seeds: bool, is_stake_sure: bool) -> None:
        self.mark, self.has_seeds = _thousands_mark(first), has_seeds
        rows = [self._ungrouped(row) for row in first]
        stakes = {row.get("stake", "") for row in rows}
        are_numbered = len(stakes) == len(rows) > 2 and all(map(str.isdecimal, stakes))
        self.dropped = {"stake"} if are_numbered and not is_stake_sure else set()
        self.stake_guess = "" if is_stake_sure else _FROM_BET
        payouts = [paid for (paid,) in _figures(rows, "payout")]
        self.is_net = is_net = any(paid < 0 for paid in payouts)  # its wins alone would flatter

        all_three = list(_figures(rows, *_AMOUNTS))
        self.is_held_to_profit = _mostly(
            [_is_near(net, paid - bet, bet) for bet, paid, net in all_three]
        )
        # Dice sites head the multiplier "Payout".
        is_odds = not self.is_held_to_profit and _mostly(
            [net == -bet or _is_near(net, bet * (paid - 1), bet) for bet, paid, net in all_three]
        )
        self.dropped |= {"payout"} if is_net or is_odds else set()
        has_payout = bool(payouts) and "payout" not in self.dropped

        # A running total falls further than one stake, and another currency never just that far.
        profits = list(_figures(rows, "stake", "profit"))
        least_back = min((bet + net for bet, net in profits if net < 0), default=0)
        self.takes_profit = not has_payout and bool(profits) and least_back == 0
        # A multiplier that is ever 0 is what was paid, and not what was played for.
        is_ever_zero = any(times == 0 for (times,) in _figures(rows, "multiplier"))
        self.takes_multiplier = not has_payout and is_ever_zero and (is_net or not has_seeds)
        losses = [row for row in rows if _is_lost(row) and "multiplier" in row]
        self.is_played_for = len(losses) > 1 and not is_ever_zero
        blanks = sum(row.get("payout", "-") in _DASHES for row in rows if "stake" in row)
        self.is_blank_a_loss = has_payout and 0 not in payouts and 5 * blanks >= len(payouts)

    @property
    def reads_profit(self) -> bool:
        return self.takes_profit or self.is_held_to_profit

    @property
    def unused(self) -> list[str]:
        return sorted(self.dropped) + ["profit"] * (not self.reads_profit)

    def remarks(self, line: int) -> Iterator[Remark]:
        if self.is_net:
            yield Remark.of("gap", _MAY_BE_NET, line)
        if self.is_blank_a_loss:
            yield Remark.of("note", _BLANKS, line)

    def _ungrouped(self, row: Cells) -> Cells:
        if not self.mark:
            return row
        grouped = (
            name for name in _AMOUNTS if re.search(rf"[{self.mark}]\d{{3}}$", row.get(name, ""))
        )
        return row | {name: row[name].replace(self.mark, "") for name in grouped}

    def disagrees(self, row: Cells) -> bool:
        figures = _figures([self._ungrouped(row)], *_AMOUNTS) if self.is_held_to_profit else ()
        return any(not _is_near(net, paid - bet, bet) for bet, paid, net in figures)

    def settle(self, row: Cells) -> tuple[Cells, str]:
        """The row with what it paid as its payout, and how that was guessed, if it was."""
        row = {
            name: text for name, text in self._ungrouped(row).items() if name not in self.dropped
        }
        paid, guess = (None, "") if unsettled_as(row) else self._implied(row)
        row.pop("profit", None)
        if paid is not None and 0 <= paid < 10**20:
            row["payout"] = as_text(paid)
        if self.is_played_for and "claimed" in row and _number(row, "payout") == 0:
            row.pop("multiplier", None)
        return row, guess or self.stake_guess

    def _implied(self, row: Cells) -> tuple[Decimal | None, str]:
        if row.get("payout", "-") not in _DASHES or (stake := _number(row, "stake")) is None:
            return None, ""
        if self.reads_profit and (profit := _number(row, "profit")) is not None:
            return stake + profit, _FROM_PROFIT
        if self.takes_multiplier and (times := _number(row, "multiplier")) is not None:
            return stake * times, _FROM_MULTIPLIER
        return (Decimal(0), _BLANKS) if self.is_blank_a_loss else (None, "")
