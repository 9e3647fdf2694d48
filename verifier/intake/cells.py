"""A row's values, without what a spreadsheet program puts around them."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal

from games.fair.cells import unguard
from games.fair.refusal import Refusal
from verifier.engine import claims
from verifier.engine.inputs import squashed
from verifier.engine.records import as_text

Cells = dict[str, str]  # by field

# Any text can be a seed, so its characters are left as they are.
_SEEDS = ("server_seed", "client_seed", "client_seeds", "seed", "salt")
_AMOUNTS = (
    "stake",
    "payout",
    "profit",
    "multiplier",
    "target",
    "cashed_at",
    "edge",
    "max_profit",
    "rtp",
)
_KEPT_AS_TEXT = re.compile(r'="(.*)"')
_COMMA, _POINT = re.compile(r"[\d. ]*\d,(\d\d?|\d{4,})"), re.compile(r"[\d, ]*\d\.(\d\d?|\d{4,})")
# From 10^11 a spreadsheet writes an exponent of its own accord, and drops digits to do so.
_EXPONENT = re.compile(r"\d(?:[.,]\d{1,20})?[eE](?:-0{0,2}(?:1?\d|20)|\+?0{0,2}(?:\d|10))")
_MONEY = re.compile(r"([^\d.,+-]{0,12})(\d(?:.{0,40}\d)?)([^\d.,]{0,12})")
_SIGNS = {"$": "dollar", "us$": "usd", "r$": "brl", "€": "eur", "£": "gbp", "₿": "btc", "ξ": "eth"}
_SIGNS |= {
    "₽": "rub",
    "₺": "try",
    "₹": "inr",
    "₩": "krw",
    "¥": "yen",
    "c$": "cad",
    "ca$": "cad",
    "a$": "aud",
}
# Any other word may change what the number means, as in "5 mil" or "1.00 lost".
_CODES = (
    "usd eur gbp cad aud nzd chf jpy cny inr brl rub try krw pln sek nok dkk mxn ars ngn idr php "
    "btc mbtc sat sats bits eth ltc doge bch xrp trx eos bnb sol ada pol shib ton usdt usdc dai"
)
_CURRENCIES = _SIGNS | {code: code for code in _CODES.split()}
_DOLLARS = ("usd", "usdt", "usdc", "cad", "aud", "nzd")
_SIGNED = re.compile(r"(\D{0,8})(\d[\d.,]{0,40})([^\d.,]{0,8})")
_UNSETTLED = dict.fromkeys(("open", "pending", "active", "unsettled", "inprogress"), "open")
_UNSETTLED |= dict.fromkeys(
    ("void", "voided", "cancelled", "canceled", "rejected", "refunded"), "void"
)


def are_two_currencies(one: str, other: str) -> bool:
    """
    >>> are_two_currencies("$", "USDT"), are_two_currencies("btc", "₿"), are_two_currencies("€", "ltc")
    (False, False, True)
    """
    known = {_CURRENCIES.get(each.strip().lower(), "") for each in (one, other)}
    return len(known - {""}) == 2 and not known <= {"dollar", *_DOLLARS}


def signed(text: str) -> Decimal | None:
    """
    >>> [signed(text) for text in ("-$2.00", "+0,5 BTC", "(3)", "2k")]
    [Decimal('-2.00'), Decimal('0.50'), Decimal('-3.00'), None]
    """
    if parts := _SIGNED.fullmatch(text):
        around = parts[1] + parts[3]
        with suppress(Refusal):
            if around.strip("+-−() xX×").lower() in ("", *_CURRENCIES):
                number = Decimal(claims.as_written(parts[2]))
                return -number if re.search("[-−(]", around) else number
    return None


def is_near(said: Decimal, due: Decimal, stake: Decimal) -> bool:
    """Each of three amounts may have been rounded."""
    return abs(said - due) <= min(Decimal(2).scaleb(int(said.as_tuple().exponent)), stake / 10)


def unsettled_as(bet: Cells) -> str:
    """Such a bet has been paid nothing, and is not lost."""
    words = (squashed(bet.get(name, "")) for name in ("status", "claimed"))
    return next((_UNSETTLED[word] for word in words if word in _UNSETTLED), "")


def _take_currency(row: dict[str, str]) -> None:
    """A payout in another currency than its stake keeps its sign, and so is not compared."""
    named, taken = row.get("currency", "").lower(), ""
    for name in ("stake", "payout"):
        parts = _MONEY.fullmatch(row.get(name, ""))
        if not (parts and (sign := (parts[1] + parts[3]).strip().lower())):
            continue
        currency = _CURRENCIES.get(sign, sign if sign == named else "")
        if currency and taken in ("", currency):
            row[name], taken = parts[2], currency
    if taken and not (taken == "dollar" and named in _DOLLARS):
        row["currency"] = taken


def without_exponent(text: str) -> str:
    return as_text(Decimal(text.replace(",", "."))) if _EXPONENT.fullmatch(text) else text


def _plain_numbers(row: dict[str, str]) -> None:
    if row.get("payout", "").endswith(("x", "X", "×")) and "multiplier" not in row:
        row["multiplier"] = row.pop("payout")
    _take_currency(row)
    for name in (*_AMOUNTS, "claimed"):
        if name in row:
            row[name] = without_exponent(row[name])
    for name in ("claimed", "target"):
        if row.get(name, "").endswith("%"):
            row[name] = row[name][:-1].strip() or "%"


def _unwrapped(cell: str) -> str:
    match = _KEPT_AS_TEXT.fullmatch(cell)
    return match[1] if match else unguard(cell)


def _trimmed(cell: str) -> str:
    return _unwrapped(cell.strip().strip("\0\u200b\u200e\u200f\ufeff")).removeprefix("'").strip()


def tidy(written: Mapping[str, str], delimiter: str) -> dict[str, str]:
    """The cells that hold something, trimmed, with their numbers plain."""
    row = {name: text for name, cell in written.items() if cell and (text := _trimmed(cell))}
    for name, text in row.items():
        if not text.isascii() and name not in _SEEDS:  # full-width letters and digits
            row[name] = unicodedata.normalize("NFKC", text)
    _plain_numbers(row)
    # A client seed may begin or end with a space, so it loses only the padding that others have.
    beside = written.get("game") or written.get("nonce") or written.get("claimed", "")
    before, _, after = beside.partition(beside.strip() or "\0")
    if seed := _unwrapped(written.get("client_seed", "").removeprefix(before).removesuffix(after)):
        row["client_seed"] = seed
    # "1,975" alone is ambiguous, but the rest of its row can tell.
    if commas := [name for name in _AMOUNTS if re.fullmatch(r"\d+,\d{3}", row.get(name, ""))]:
        amounts = [row.get(name, "") for name in _AMOUNTS]
        if any(map(_POINT.fullmatch, amounts)):
            return row
        if delimiter == ";" or any(map(_COMMA.fullmatch, amounts)):
            row |= {name: row[name].replace(",", ".") for name in commas}
    return row
