"""The data sets of github.com/ProvablyFair-org: one JSON object, with `meta`, `seeds` and `bets`.

The bytes are held whole, since the seeds may follow the bets. They are decoded an item at a time.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from games.fair import budget
from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.engine import commitments
from verifier.engine.evidence import CutShort, Reading, Unreadable
from verifier.engine.inputs import squashed
from verifier.engine.records import evidence_of
from verifier.engine.typed import typed
from verifier.intake.json_records import MAX_NESTING, TOO_DEEP, decode
from verifier.intake.opening import MAX_RECORD, RECORD_TOO_LARGE
from verifier.schemes.duel import records as duel
from verifier.schemes.housebets import records as housebets
from verifier.schemes.liqd import records as liqd

OPENING = re.compile(r'[\s\ufeff]*\{\s*"(meta|seeds|bets|rounds)"\s*:')
MOST_SEEDS = 100_000
_KINDS = {"duel": duel.KINDS, "housebets": housebets.KINDS, "liqd": liqd.KINDS}
_NAME = re.compile(r"(?:www\.|qa\.)?(duel|housebets|liqd)(?:\.com)?-([a-z -]{1,30}?)\d?-capture")
_TOKENS = re.compile(rb'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}]')


class _Meta(msgspec.Struct):
    schema: str = ""
    platform: str = ""
    game: str = ""


class _Seed(msgspec.Struct, rename="camel"):
    server_seed: str | None = None
    revealed_server_seed: str | None = None
    seed: "_Seed | None" = None


def _parts(data: bytes, *sections: bytes) -> Iterator[tuple[int, int]]:
    """Where `meta`, or each item of another section, starts and ends."""
    depth, start, key, level = 0, 0, b"", 1 if b"meta" in sections else 2
    for count, token in enumerate(_TOKENS.finditer(data)):
        if count % 4_096 == 0:
            budget.draw()
        mark = data[token.start()]
        if mark in b"[{":
            start, depth = token.start() if depth == level else start, depth + 1
            if depth > MAX_NESTING:
                raise Unreadable(TOO_DEEP)
        elif mark in b"]}":
            depth -= 1
            if depth == level and key in sections:
                yield start, token.end()
            elif depth == 0:
                if re.compile(rb"[^\s\x1a\0]").search(data, token.end()):
                    raise Unreadable(Message("bad_json", "More text follows the data set."))
                return
        elif depth == 1:
            key = token[0][1:-1]
    raise CutShort


def _items(data: bytes, *sections: bytes) -> Iterator[tuple[int, Any]]:
    line, before = 1, 0
    for start, end in _parts(data, *sections):
        line, before = line + data.count(b"\n", before, start), start
        if end - start > MAX_RECORD:
            raise Unreadable(RECORD_TOO_LARGE, line)
        yield line, decode(data[start:end].decode(), line)


def identify(data: bytes) -> tuple[str, str] | None:
    """Its operator and game, if it is such a data set."""
    with suppress(CutShort, Unreadable, msgspec.DecodeError):
        for start, end in _parts(data, b"meta"):
            meta = msgspec.json.decode(memoryview(data)[start:end], type=_Meta)
            for name in (meta.schema, f"{meta.platform}-{meta.game}-capture"):
                if found := _NAME.match(name.lower().replace("_", "-")):
                    games = {squashed(game): game for game in _KINDS[found[1]]}
                    return found[1], games.get(squashed(found[2]), found[2])
            break
    if b'"side_perfect_pairs"' in data and b'"server_seed_hashed"' in data:
        return "duel", "blackjack"  # this one does not name itself
    return None


def _seeds(data: bytes, commitment: commitments.Commitment) -> dict[str, str]:
    """By their own hashes: at Duel an entry holds the old seed beside the new hash."""
    seeds: dict[str, str] = {}
    with suppress(CutShort):  # the bets before the cut are still worth checking
        for line, raw in _items(data, b"seeds"):
            with suppress(Refusal, ValueError):  # then its bets are named as lacking their seed
                entry = typed(raw, _Seed)
                if seed := (entry.seed or entry).server_seed or entry.revealed_server_seed:
                    seeds[commitment.digest(seed)] = seed
            if len(seeds) > MOST_SEEDS:
                why = Message(
                    "too_many", "A data set is limited to {most:,} seeds.", most=MOST_SEEDS
                )
                raise Unreadable(why, line)
    return seeds


def read(data: bytes, operator: str, game: str) -> Reading:
    seeds = _seeds(data, commitments.OF_BYTES if operator == "duel" else commitments.OF_TEXT)
    for line, raw in _items(data, b"bets", b"rounds"):
        evidence = evidence_of(operator, game, _KINDS[operator], line, raw)
        if seed := seeds.get(evidence.inputs.get("commitment", "").lower()):
            evidence.inputs.setdefault("server_seed", seed)
        yield evidence
