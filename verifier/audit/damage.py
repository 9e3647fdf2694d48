"""What spreadsheets do to values, and what can be undone."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from games.fair import cells, parsing, stream
from games.fair.refusal import Refusal, quoted
from verifier.engine.inputs import visible

Cells = Mapping[str, str]

# Any text can be a seed, so one that looks damaged is tried before it is called so.
SEEDS = ("server_seed", "client_seed", "client_seeds", "seed", "salt")
AMOUNTS = ("stake", "payout", "multiplier", "target", "cashed_at", "edge", "max_profit", "rtp")

_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_SIGNS = {
    "was turned into scientific notation": r"-?\d+(?:[.,]\d+)?e[+-]\d+",
    "was replaced by a spreadsheet's error mark": r"#{2,}|#[a-z/0]+[!?]|#n/a|err:\d+",
    "was turned into a date or a time": (
        r"\d{1,4}[-/]\d\d?[-/]\d{1,4}(?:[ t].*)?|\d\d?\.\d\d?\.\d{2,4}(?: .*)?|\d+:\d\d(?::\d\d)?(?: [ap]m)?"
        rf"|\d\d?[-./ ]+{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d+(?:,? \d+)?"
    ),
    "was rounded to 15 digits": r"\d{15}0+",
    "was shortened": r".+(?:…|\.\.\.).*",
    "lost a character": r".*[\ufffd\0?].*",
}
_SIGN = re.compile("|".join(f"({sign})" for sign in _SIGNS.values()), re.IGNORECASE | re.DOTALL)
_LONGEST_SIGN = 2_000
_KEPT_AS_TEXT = re.compile(r'="(.*)"')
_COMMA, _POINT = re.compile(r"[\d. ]*\d,(\d\d?|\d{4,})"), re.compile(r"[\d, ]*\d\.(\d\d?|\d{4,})")


def damaged(name: str, text: str, how: str) -> Refusal:
    return Refusal(f"`{name}` {how}: it reads {quoted(text)}.")


def sign(row: Cells, *, seeds: bool) -> Refusal | None:
    """The first look of damage, either in the seeds or in the other cells."""
    for name, text in row.items():
        if not text or (name in SEEDS) != seeds:
            continue
        if name == "server_seed" and _is_committed(text, row):
            continue
        if match := _SIGN.fullmatch(text[:_LONGEST_SIGN].strip()):
            return damaged(name, text, list(_SIGNS)[(match.lastindex or 1) - 1])
        if name in ("server_seed", "salt") and _is_part_of_a_hash(text, row):
            return damaged(name, text, f"was shortened to {len(text)} of 64 hex digits")
        if name == "client_seed" and text in ("TRUE", "FALSE"):
            return damaged(name, text, "was turned into a truth value")
        if name == "claimed" and row.get("game") == "dice" and (_value(text) or 0) > 100:
            return damaged(name, text, "lost its decimal mark, or became a date's serial number")
    return None


def _is_committed(seed: str, row: Cells) -> bool:
    return stream.commit(seed) == row.get("commitment", "").lower()


def _is_part_of_a_hash(text: str, row: Cells) -> bool:
    half_length_seed = len(text) == 32 and not row.get("commitment")
    return bool(re.fullmatch("[0-9a-f]{6,63}", text)) and not half_length_seed


def _value(text: str) -> Fraction | None:
    with suppress(Refusal):
        return Fraction(parsing.decimal(parsing.without_times(text), 20), 10**20)
    return None


def rounded(claimed: str, outcomes: list[str]) -> Refusal | None:
    """A result saved from a column that shows fewer decimals than the game does."""
    shown = re.fullmatch(r"\d+(?:[.,](\d))?", claimed)
    if shown and len(outcomes) == 1 and "." in outcomes[0]:
        value, true = _value(claimed), _value(outcomes[0])
        half = Fraction(1, 20 if shown[1] else 2)
        if value is not None and true is not None and 0 < abs(value - true) <= half:
            return damaged("claimed", claimed, f"looks like {outcomes[0]} with its decimals hidden")
    return None


def unwrapped(cell: str) -> str:
    """Without the ways of keeping a cell as text."""
    match = _KEPT_AS_TEXT.fullmatch(cell)
    return match[1] if match else cells.unguard(cell)


def _trimmed(cell: str) -> str:
    return unwrapped(cell.strip().strip("\0\u200b\u200e\u200f\ufeff")).removeprefix("'").strip()


def tidy(written: Cells, delimiter: str) -> dict[str, str]:
    """Every cell trimmed, the server seed as its commitment has it, and decimal commas as points."""
    row = {name: cell and _trimmed(cell) for name, cell in written.items()}
    for name, text in row.items():
        if not text.isascii() and name not in SEEDS:  # full-width letters and digits
            row[name] = unicodedata.normalize("NFKC", text)
    seed = row.get("server_seed", "")
    if seed and not _is_committed(seed, row):
        spellings = (unwrapped(written["server_seed"]), visible(seed), visible(seed).lower())
        row["server_seed"] = next((each for each in spellings if _is_committed(each, row)), seed)
    # "1,975" alone is ambiguous, but the rest of its row can tell.
    if commas := [name for name in AMOUNTS if re.fullmatch(r"\d+,\d{3}", row.get(name, ""))]:
        amounts = [row.get(name, "") for name in AMOUNTS]
        if any(map(_POINT.fullmatch, amounts)):
            return row
        if delimiter == ";" or any(map(_COMMA.fullmatch, amounts)):
            row |= {name: row[name].replace(",", ".") for name in commas}
    return row


def client_seeds(written: Cells) -> list[str]:
    """What the client seed may have been before it was saved, the likeliest first."""
    cell, game = written.get("client_seed", ""), written.get("game", "")
    before, _, after = game.partition(game.strip() or "\0")
    unpadded = unwrapped(cell.removeprefix(before).removesuffix(after))
    spellings = [unpadded, unwrapped(cell), _trimmed(cell)]
    if not cell.isascii():
        with suppress(UnicodeError):  # UTF-8 that was opened as Windows-1252
            spellings.append(unpadded.encode("cp1252").decode())
    return list(dict.fromkeys(filter(None, spellings))) or [""]


def with_lost_zeros(seed: str) -> list[str]:
    """A seed of digits is read as a number, which drops its leading zeros."""
    return ["0" * zeros + seed for zeros in (1, 2, 3)] if re.fullmatch(r"[1-9]\d*", seed) else []
