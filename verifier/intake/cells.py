"""A row's values, without what a spreadsheet program puts around them."""

import re
import unicodedata
from collections.abc import Mapping

from games.fair.cells import unguard

# Any text can be a seed, so its characters are left as they are.
_SEEDS = ("server_seed", "client_seed", "client_seeds", "seed", "salt")
_AMOUNTS = ("stake", "payout", "multiplier", "target", "cashed_at", "edge", "max_profit", "rtp")
_KEPT_AS_TEXT = re.compile(r'="(.*)"')
_COMMA, _POINT = re.compile(r"[\d. ]*\d,(\d\d?|\d{4,})"), re.compile(r"[\d, ]*\d\.(\d\d?|\d{4,})")


def _unwrapped(cell: str) -> str:
    match = _KEPT_AS_TEXT.fullmatch(cell)
    return match[1] if match else unguard(cell)


def _trimmed(cell: str) -> str:
    return _unwrapped(cell.strip().strip("\0\u200b\u200e\u200f\ufeff")).removeprefix("'").strip()


def tidy(written: Mapping[str, str], delimiter: str) -> dict[str, str]:
    """The cells that hold something, trimmed, with decimal commas as points."""
    row = {name: text for name, cell in written.items() if cell and (text := _trimmed(cell))}
    for name, text in row.items():
        if not text.isascii() and name not in _SEEDS:  # full-width letters and digits
            row[name] = unicodedata.normalize("NFKC", text)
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
