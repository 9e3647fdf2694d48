"""How much hashing one verification may do, and how far its walks have got."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field

from games.fair import budget, chain

WEB_LINKS = 1_000_000
_BETWEEN_REPORTS = 100_000


@dataclass(frozen=True)
class Walk:
    links: int
    reached: str
    found: bool
    cut_short: bool  # by a limit, before `most` links


@dataclass
class Walker:
    budget: int | None = None  # links left; None for no limit
    progress: Callable[[int], object] = int
    # A hash -> the verifier's inputs for that round, where a house publishes its played rounds.
    house_round: Callable[[str], dict[str, str] | None] = lambda _: None
    marks: dict[str, tuple[int, str]] = field(default_factory=dict)  # a walk's name -> where it is
    cut_short: bool = False
    furthest: int = 0  # of the walk that was cut short
    horizon: int = 0  # how far that walk may have to go
    trusted_salts: set[str] = field(default_factory=set)  # found to be of no known chain
    # A terminating hash -> the last place shown to lead to it, and the hash there.
    proved: dict[str, tuple[int, str]] = field(default_factory=dict)

    def seek(
        self, name: str, start: str, goals: Container[bytes], most: int, *, as_bytes: bool = False
    ) -> Walk:
        """Go on with the walk of that name, until it meets a goal or has come `most` links.

        What lies behind it is not looked at again, so a walk to other goals needs another name.
        """
        name = f"{name} {start} {as_bytes:d}"
        links, reached = self.marks.get(name, (0, start))
        while not (links and bytes.fromhex(reached) in goals):
            stride = min(
                _BETWEEN_REPORTS, most - links, most if self.budget is None else self.budget
            )
            if stride <= 0 or budget.is_spent():
                if links < most:
                    self.cut_short, self.furthest, self.horizon = True, links, most
                return Walk(links, reached, found=False, cut_short=links < most)
            done, reached = chain.seek(reached, goals, stride, as_bytes=as_bytes)
            links += done
            self.marks[name] = links, reached
            self.progress(done)
            if self.budget is not None:
                self.budget -= done
        return Walk(links, reached, found=True, cut_short=False)
