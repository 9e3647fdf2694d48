"""How much hashing one verification may do."""

from collections.abc import Callable, Container
from dataclasses import dataclass

from games.fair import chain

WEB_LINKS = 1_000_000
_BETWEEN_REPORTS = 100_000


@dataclass(frozen=True)
class Walk:
    links: int
    reached: str
    found: bool
    cut_short: bool  # by the budget, before `most` links


@dataclass
class Walker:
    budget: int | None = None  # links left; None for no limit
    progress: Callable[[int], object] = int

    def seek(
        self, start: str, goals: Container[bytes], most: int, *, as_bytes: bool = False
    ) -> Walk:
        links, reached = 0, start
        while links < most:
            stride = min(
                _BETWEEN_REPORTS, most - links, most if self.budget is None else self.budget
            )
            if stride == 0:
                return Walk(links, reached, found=False, cut_short=True)
            done, reached = chain.seek(reached, goals, stride, as_bytes=as_bytes)
            links += done
            self.progress(done)
            if self.budget is not None:
                self.budget -= done
            if bytes.fromhex(reached) in goals:
                return Walk(links, reached, found=True, cut_short=False)
        return Walk(links, reached, found=False, cut_short=False)
