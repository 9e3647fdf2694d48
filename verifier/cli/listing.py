"""Prints a range of rounds of any length, a batch at a time."""

import csv
import json
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import itemgetter

from games.fair import cells
from verifier.cli.progress import SHORT_WALK, counting
from verifier.engine.rounds import Row

_BATCH = 1_000


def batches(rows: Iterator[Row], count: int) -> Iterator[list[Row]]:
    done = 0
    # On a terminal the rows are their own progress, and a bar would run through them.
    with counting(
        "rounds", count, is_wanted=count >= SHORT_WALK and not sys.stdout.isatty()
    ) as add:
        while batch := list(islice(rows, _BATCH)):
            yield batch
            done += len(batch)
            add(len(batch))
    if done < count:
        print(f"note  The chain goes back no further: {done:,} rounds are listed.", file=sys.stderr)


def as_csv(columns: Row, rows: Iterator[list[Row]]) -> None:
    csv.writer(sys.stdout).writerow(columns)
    for batch in rows:
        guarded = list(zip(*map(_guarded, zip(*batch, strict=True)), strict=True))
        text = "\r\n".join(map(",".join, guarded))
        # The writer costs as much as the hashing, and only a list of outcomes needs its quotes.
        if text.count(",") == len(batch) * (len(columns) - 1):
            sys.stdout.write(text + "\r\n")
        else:
            csv.writer(sys.stdout).writerows(guarded)


def _guarded(column: Row) -> Iterable[str]:
    is_harmless = "".join(map(itemgetter(slice(1)), column)).isalnum()
    return column if is_harmless else map(cells.guard, column)


def as_text(rows: Iterator[list[Row]]) -> None:
    for batch in rows:
        print("\n".join(map("  ".join, batch)))


def as_json(answer: dict[str, object], columns: Row, rows: Iterator[list[Row]]) -> None:
    """What `json.dumps` would give with an indent of 2, if the answer held all the rows."""
    key = '\n  "rounds": ['
    before, _, after = json.dumps(answer | {"rounds": []}, indent=2).partition(key)
    entry = "\n    {{" + ",".join(f'\n      "{name}": {{}}' for name in columns) + "\n    }}"
    lead = before + key
    for batch in rows:
        sys.stdout.write(lead + ",".join(entry.format(*map(json.dumps, row)) for row in batch))
        lead = ","
    print("\n  " + after)
