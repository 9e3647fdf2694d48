"""The revealed server seeds that a player gives beside a history."""

import hashlib
import re
from collections.abc import Mapping

from games.fair.messages import Message
from verifier.audit.result import Audit
from verifier.engine.inputs import MAX_SEED, visible


def revealed_seeds(text: str) -> dict[str, str]:
    """Each word and line of loose text, under the commitment that it would be the seed of."""
    words = {*re.findall(r"[0-9A-Za-z_-]{8,}", text), *map(visible, text.splitlines())}
    words |= {word.lower() for word in words}
    return {
        hashlib.sha256(w.encode(errors="replace")).hexdigest(): w
        for w in words
        if 0 < len(w) <= MAX_SEED
    }


def mention_unused(audit: Audit, seeds: Mapping[str, str], met: set[object]) -> None:
    """Loose text holds labels and hashes too, so only what looks like a server seed counts."""
    if audit.unverified > audit.computed + sum(audit.missing_seeds.values()):
        return  # a bet that could not be read may be the one that a seed belongs to
    known = {str(each).lower() for each in met}
    known |= {hashed for hashed, seed in seeds.items() if seed.lower() in known}
    unused = sorted(
        seed
        for hashed, seed in seeds.items()
        if re.fullmatch("[0-9a-f]{64}", seed) and known.isdisjoint((seed, hashed))
        if seed not in seeds  # that is the hash of another
    )
    if unused:
        note = Message(
            "unused_seed",
            "{count:,} seed that you gave matches no commitment that was waiting for one: {seeds!s}. "
            "It may be of another pair, mistyped, or a hash and not a seed.",
            "{count:,} seeds that you gave match no commitment that was waiting for one: {seeds!s}. "
            "They may be of other pairs, mistyped, or hashes and not seeds.",
            count=len(unused),
            seeds=", ".join(f"{seed[:8]}…" for seed in unused[:10]),
        )
        audit.found.add("note", note)
