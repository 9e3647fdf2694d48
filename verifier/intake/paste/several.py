"""A paste of several rounds, which is an audit's to answer."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence

from verifier.engine.inputs import as_hash
from verifier.intake.paste import labels, shapes
from verifier.intake.paste.found import Found, Label
from verifier.intake.paste.paste import Paste

_CELLS = re.compile(r"[\t,;|]")
_FEWEST_POINTS = 8  # fewer bare numbers may be one round's values


def is_file(text: str) -> bool:
    """An export, an archive, a spreadsheet's rows or a list of crash points, opened and copied."""
    if '"fairhand-export"' in text[:200] or text.count('"gameName"') > 1:
        return True
    lines = [line for line in text.splitlines() if line.strip()]
    if lines and re.match(r"\ufeff?operator[,;\t]game[,;\t]", lines[0], re.IGNORECASE):
        return True
    for index, line in enumerate(lines[:3]):
        cells = _CELLS.split(line)
        known = {label.name for cell in cells if (label := labels.meaning(cell))}
        rows = [row for row in lines[index + 1 :] if len(_CELLS.split(row)) >= len(cells)]
        is_header = len(known) > 1 and not any(c.isdigit() for c in line.replace("256", ""))
        if is_header and len(rows) > 1 and ("nonce" in known or "hash" not in known):
            return True
    words = shapes.words(text[:10_000])
    points = sum(bool(shapes.RESULT.fullmatch(word)) for word in words)
    has_seed = any(len(word) >= 16 for word in words)
    return points >= _FEWEST_POINTS and 3 * points >= len(words) and not has_seed


def take_rows(text: str, found: Found) -> str:
    """Takes the rows of a crash history, told by their values. Returns the text around them."""
    rows, around, is_table = [], [], False
    for line in text.split("\n"):
        words = shapes.words(line)
        hashes = [word for word in words if as_hash(word)]
        results = [word for word in words if shapes.RESULT.fullmatch(word)]
        numbers = [word for word in words if shapes.WHOLE.fullmatch(word)]
        if len(hashes) == len(results) == 1 and "seed" not in line.lower():
            row = {"hash": hashes[0], "claimed": results[0]}
            # A number under no heading may count the rows, or the players.
            rows.append(row | ({"round": numbers[0]} if is_table and len(numbers) == 1 else {}))
            found.mentions.append(line)
        elif {"round", "hash"} <= {m.name for c in _CELLS.split(line) if (m := labels.meaning(c))}:
            is_table = True
        else:
            around.append(line)
    if len(rows) < (1 if is_table else 2):
        return text
    found.labelled += [(Label(name), value) for row in rows for name, value in row.items()]
    return "\n".join(around)


def split(found: Found) -> list[Found]:
    """A round each, where every result has a nonce or a hash. What is said once holds for all."""
    counts = Counter(label for label, _ in found.labelled)
    rounds = counts[Label("claimed")]
    keys = [key for key in (Label("nonce"), Label("hash")) if counts[key] == rounds]
    if rounds < 2 or not keys:
        return []
    # A value that is given for only some rounds cannot be placed, so each round will ask for it.
    own = {
        label: [value for each, value in found.labelled if each == label]
        for label, count in counts.items()
        if count == rounds
    }
    shared = [(label, value) for label, value in found.labelled if label not in own]
    return [
        Found(shared + [(label, own[label][n]) for label in own], found.loose, found.mentions)
        for n in range(rounds)
    ]


def as_sheet(rounds: Sequence[Paste]) -> str:
    rows = [{"operator": each.operator, "game": each.game, **each.inputs} for each in rounds]
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, list(dict.fromkeys(name for row in rows for name in row)))
    writer.writeheader()
    writer.writerows(rows)
    return sheet.getvalue()
