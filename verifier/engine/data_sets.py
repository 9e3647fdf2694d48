"""The reader of an operator's bets as github.com/ProvablyFair-org captures them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from msgspec import Struct

from games.fair.messages import Message, joined
from games.fair.refusal import Refusal
from verifier.engine import announcements
from verifier.engine.commitments import OF_TEXT, Commitment
from verifier.engine.evidence import Compared, CutShort, Reading, Remark, Unreadable
from verifier.engine.file_reader import File
from verifier.engine.inputs import squashed
from verifier.engine.records import Record, evidence_of
from verifier.engine.typed_json import typed

MOST_SEEDS = 100_000
_TOO_MANY = Message("too_many", "A data set is limited to {most:,} seeds.", most=MOST_SEEDS)


class _Seed(Struct, rename="camel"):
    server_seed: str | None = None
    revealed_server_seed: str | None = None
    server_seed_hashed: str | None = None
    hashed_server_seed: str | None = None
    next_server_seed_hash: str | None = None
    next_hashed_server_seed: str | None = None
    next_seed_promotion: dict[str, object] | None = None
    chain_link_ok: bool | None = False
    capture: int | None = None
    seed: "_Seed | None" = None


@dataclass(frozen=True)
class DataSets:
    operator: str
    kinds: Mapping[str, type[Record]]  # by game
    commitment: Commitment = OF_TEXT

    def game_of(self, file: File) -> str:
        """Empty if the file's `meta` does not name this operator."""
        meta = file.first.get("meta")
        if not isinstance(meta, dict):
            return ""
        pattern = (
            rf"(?:www\.|qa\.)?{self.operator}(?:\.com)?-([a-z -]{{1,30}}?)\d?(?:-prod)?-capture"
        )
        games = {squashed(game): game for game in self.kinds}
        for name in (meta.get("schema"), f"{meta.get('platform')}-{meta.get('game')}-capture"):
            if found := re.match(pattern, str(name).lower().replace("_", "-")):
                return games.get(squashed(found[1]), found[1])
        return ""

    def recognises(self, file: File) -> bool:
        return bool(self.game_of(file))

    def read(self, file: File) -> Reading:
        game, seeds = self.game_of(file), self._seeds(file)
        yield from _unannounced(file)
        for line, raw in file.section("bets", "rounds"):
            evidence = evidence_of(self.operator, game, self.kinds, line, raw)
            if seed := seeds.get(evidence.inputs.get("commitment", "").lower()):
                evidence.inputs.setdefault("server_seed", seed)
            yield evidence

    def _seeds(self, file: File) -> dict[str, str]:
        """By their own hashes: an entry may hold the old seed beside the new hash."""
        seeds: dict[str, str] = {}
        with suppress(CutShort):  # the bets before the cut are still worth checking
            for line, raw in file.section("seeds"):
                with suppress(Refusal, ValueError):  # then its bets are named as lacking their seed
                    entry = typed(raw, _Seed)
                    if seed := (entry.seed or entry).server_seed or entry.revealed_server_seed:
                        seeds[self.commitment.digest(seed)] = seed
                if len(seeds) > MOST_SEEDS:
                    raise Unreadable(_TOO_MANY, line)
        return seeds


def _unannounced(file: File) -> Reading:
    """One capture lists every rotation, so a break in its list is the house's. A file may join several."""
    captures = defaultdict[int | None, dict[str, str]](dict)
    lines: dict[str, int] = {}
    seen_kept: set[str] = set()
    was_kept = False
    with suppress(CutShort, Refusal):  # past an entry that cannot be read, the order is not known
        for line, raw in islice(file.section("seeds"), MOST_SEEDS):
            entry = typed(raw, _Seed)
            seed, announced = entry.seed or entry, captures[entry.capture]
            if not (pair := (seed.server_seed_hashed or seed.hashed_server_seed or "").lower()):
                break
            following = seed.next_server_seed_hash or seed.next_hashed_server_seed or ""
            announced[pair] = announced.get(pair) or following.lower()
            lines.setdefault(pair, line)
            if was_kept or (entry.next_seed_promotion or {}).get("previousNextHash") == pair:
                seen_kept.add(pair)
            was_kept = entry.chain_link_ok is not False
    for announced in captures.values():
        yield Compared("announced_seeds", announcements.compared(announced))
        for pair, why in announcements.broken(announced):
            if pair in seen_kept:  # by the capture's own word, so it was paused here
                yield Remark.of("gap", joined(why, announcements.LEFT_OUT), lines[pair])
            else:
                yield Remark.of("failure", why, lines[pair])
