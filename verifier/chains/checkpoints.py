"""Other operators' hash chains, and the shipped checkpoints that make a hash quick to place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from games.fair.chain import walk
from games.fair.refusal import Refusal
from verifier.engine.walker import Walker

FOLDER = Path(__file__).parent.parent / "checkpoints"
SPACING = 10_000
FURTHEST = 10_000_000  # links past the last checkpoint: over five years of rounds
_TURN = 100_000
_FINE = 8  # links between the hashes that are kept of a stretch once walked


@dataclass(frozen=True)
class Chain:
    key: str  # "operator-era", which names its file of checkpoints
    latest: tuple[int, str]  # the highest round known, and its hash
    offset: int = 0  # the round that the anchor stands for; without one, the lowest to keep
    anchor: str | None = None
    anchor_is_operators: bool = True
    as_bytes: bool = False
    numbered: bool | None = None  # as the operator numbers it; by default, if it gave the anchor

    @property
    def is_published(self) -> bool:
        return bool(self.anchor and self.anchor_is_operators)

    @property
    def is_numbered(self) -> bool:
        return self.is_published if self.numbered is None else self.numbered

    @property
    def first_round(self) -> int:
        return self.offset + 1 if self.anchor else self.offset

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.key}.txt"

    def at(self, number: int) -> tuple["Place", str]:
        """A round from the offset to the latest, and its hash. Its neighbours then come at once."""
        top, link = self.checkpoint_above(number)
        kept, links = divmod(top - number, _FINE)
        start = _stretch(link, self.as_bytes)[32 * kept : 32 * kept + 32].hex()
        return Place(self.key, number, top - number), walk(start, links, as_bytes=self.as_bytes)

    def checkpoint_above(self, number: int) -> tuple[int, str]:
        top = min(number + -number % SPACING, self.latest[0])
        return top, _checkpoints(self)[str(top)]

    def compute(self, progress: Callable[[int], object] = int) -> Iterator[str]:
        """The lines of its file, from the latest hash down. Refuses if that misses the anchor."""
        number, link = self.latest
        yield f"{number} {link}\n"
        while number > self.offset:
            links = min(number % SPACING or SPACING, number - self.offset)
            number, link = number - links, walk(link, links, as_bytes=self.as_bytes)
            progress(links)
            yield f"{number} {link}\n"
        if self.anchor not in (None, link):
            raise Refusal.of(
                "wrong_anchor",
                "{chain}: the latest hash does not lead to the anchor.",
                chain=self.key,
            )


@dataclass(frozen=True)
class Place:
    chain: str
    round: int
    links: int  # to the checkpoint

    @property
    def operator(self) -> str:
        return self.chain.partition("-")[0]


@cache
def _checkpoints(chain: Chain) -> dict[str, str]:
    return dict(line.split() for line in chain.path.read_text().splitlines())


@lru_cache(maxsize=1_024)  # 40 MB at most, and more than any chain has
def _stretch(checkpoint: str, as_bytes: bool) -> bytes:
    """Every few hashes, from that checkpoint down to the next."""
    kept = [checkpoint]
    for _ in range((SPACING - 1) // _FINE):
        kept.append(walk(kept[-1], _FINE, as_bytes=as_bytes))
    return bytes.fromhex("".join(kept))


@cache
def _index() -> dict[bytes, tuple[str, int]]:
    return {
        bytes.fromhex(link): (path.stem, int(number))
        for path in FOLDER.glob("*.txt")
        for number, link in map(str.split, path.read_text().splitlines())
    }


def locate(
    round_hash: str,
    walker: Walker,
    *,
    most: int = FURTHEST,
    kinds: tuple[bool, ...] = (False, True),
) -> Place | None:
    """Walk to the nearest checkpoint of any chain. `kinds` are the values of `as_bytes` to try."""
    index = _index()
    if known := index.get(bytes.fromhex(round_hash)):
        return Place(*known, links=0)
    # The two kinds of link take turns, so that neither has to wait for the other's long walk.
    for reach in (SPACING, *range(_TURN, most + 1, _TURN)):
        for as_bytes in kinds:
            walked = walker.seek("checkpoint", round_hash, index, reach, as_bytes=as_bytes)
            if walked.found:
                key, number = index[bytes.fromhex(walked.reached)]
                return Place(key, number + walked.links, walked.links)
            if walked.cut_short:
                walker.horizon = most
                return None
    return None
