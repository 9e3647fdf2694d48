"""The pools that requests run in. A view that may take long says so, and cannot crowd out play."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.http import HttpResponseBase

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


@dataclass(frozen=True)
class Limits:
    """What one request may use, in seconds of CPU."""

    seconds: float  # its budget, after which it gives the answer that it has: see `fair.budget`
    killed_after: int


@dataclass(frozen=True, eq=False)
class Pool:
    """Each worker has one of each. With `limits`, its requests run in child processes."""

    at_once: int
    limits: Limits | None = None
    largest_body: int = 2 << 20
    most_jobs: int = 128  # in a child or waiting for one; one more is refused


PLAY = Pool(at_once=8)
LONG_WORK = Pool(at_once=4, limits=Limits(seconds=5, killed_after=30))
# Apart, so that checks cannot keep the witness waiting. An export or an audit of any real size must
# finish: a round cost far more to play than it does to check.
OWN_RECORDS = Pool(at_once=4, limits=Limits(seconds=1_800, killed_after=3_600))


def runs_in(pool: Pool, *, posted: Pool | None = None) -> Callable[[View], View]:
    def mark(view: View) -> View:
        vars(view)["pools"] = pool, posted or pool
        return view

    return mark


def pool_of(view: object, method: str) -> Pool:
    pool, posted = getattr(view, "pools", (PLAY, PLAY))
    return posted if method == "POST" else pool
