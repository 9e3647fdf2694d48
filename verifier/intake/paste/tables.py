"""Captions that stand over their values: a history file, a few rows, or a column of labels."""

import re
from itertools import groupby, pairwise

from verifier.intake.paste import tokens
from verifier.intake.paste.candidates import caption_of

_CELLS = re.compile(r"[\t,;|]")
_DIVIDERS = ("\t", "|", ";", ",", "  ")
_FEWEST_POINTS = 8  # fewer bare numbers may be one round's values
_LONGEST_HEADER = 400
_LONG_WORD = re.compile(r"[0-9a-zA-Z]{16}")


def is_file(text: str) -> bool:
    """An export, an archive, a spreadsheet's rows or a list of crash points, opened and copied."""
    if '"fairhand-export"' in text[:200] or text.count('"gameName"') > 1:
        return True
    lines = [line for line in text.splitlines() if line.strip()]
    if lines and re.match(r"operator[,;\t]game[,;\t]", lines[0], re.IGNORECASE):
        return True
    for index, line in enumerate(lines[:3]):
        cells = _CELLS.split(line[:_LONGEST_HEADER])
        roles = _roles(cells)
        rows = [row for row in lines[index + 1 :] if len(_CELLS.split(row)) >= len(cells)]
        is_whole = "|" not in line and not _LONG_WORD.search("\n".join(lines[:index]))
        if len(roles) > 1 and len(rows) > 1 and ("nonce" in roles or "hash" not in roles):
            return is_whole
    pieces = [each for each in tokens.of(text[:10_000]) if each.kind in ("number", "word", "code")]
    points = sum(each.kind == "number" and not each.text.isdigit() for each in pieces)
    is_mostly_points = points >= _FEWEST_POINTS and 2 * points >= len(pieces)
    return is_mostly_points and not _LONG_WORD.search(text)


def _roles(cells: list[str]) -> set[str]:
    """Of a row that holds only headings."""
    if any(re.search(r'[0-9={"]|: *\S', cell.replace("256", "")) for cell in cells):
        return set()
    return {caption_of(cell, is_set_off=True).role for cell in cells if len(cell) < 40} - {""}


def _cells(line: str, divider: str) -> list[str]:
    cells = [cell.strip() for cell in line.strip(" |").split(divider)]
    return [cell for cell in cells if cell] if divider == "  " else cells


def unfolded(text: str) -> str:
    """With each heading before its cell."""
    lines, heads, divider = list[str](), list[str](), ""
    for line in text.split("\n"):
        cells = _cells(line, divider) if heads else []
        if heads and not line.strip("|-:+ "):
            continue
        if heads and len(cells) >= len(heads) and re.search("[0-9]", line):
            lines += (f"{head}: {cell}" for head, cell in zip(heads, cells, strict=False) if cell)
            continue
        divider = next((each for each in _DIVIDERS if each in line.strip()), "")
        heads = _cells(line, divider) if divider and len(line) < _LONGEST_HEADER else []
        roles = _roles(heads)
        if (
            len(roles) < 2
            or 2 * len(roles) <= len(heads)
            or not roles & {"nonce", "hash", "claimed", "server_seed", "payout"}
        ):
            heads = []
            lines.append(line)
    return "\n".join(_paired(lines))


def _paired(lines: list[str]) -> list[str]:
    """Two columns copy as a run of labels, and then a run of values."""
    filled = (line for line in lines if line.strip())
    runs = [(key, list(run)) for key, run in groupby(filled, lambda line: bool(_roles([line])))]
    for (are_labels, heads), (_, cells) in pairwise(runs):
        count = min(len(heads), len(cells))
        if are_labels and count > 2 and len(heads) - len(cells) in (0, 1):
            labels = heads[-count:]
            has_values = sum(bool(re.search("[0-9]", cell)) for cell in cells) >= count - 1
            if has_values and len(_roles(labels)) == count and "seed" not in _roles(labels):
                heads[-count:] = [line for pair in zip(labels, cells, strict=True) for line in pair]
                cells.clear()
    return [line for _, run in runs for line in run]
