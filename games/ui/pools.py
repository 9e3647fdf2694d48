"""The thread pools that requests run in. A view that may take long says so, and cannot crowd out play."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.http import HttpResponseBase

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


@dataclass(frozen=True, eq=False)
class Pool:
    """Each worker process has one of each. Work with a budget takes turns: see `fair.budget`."""

    threads: int
    largest_body: int = 2 << 20
    seconds: float | None = 5  # the budget of one request
    most_jobs: int | None = 64  # running or waiting for a thread; one more is refused


PLAY = Pool(threads=8, seconds=None, most_jobs=None)
LONG_WORK = Pool(threads=6)


def runs_in(pool: Pool, *, posted: Pool | None = None) -> Callable[[View], View]:
    def mark(view: View) -> View:
        vars(view)["pools"] = pool, posted or pool
        return view

    return mark


def pool_of(view: object, method: str) -> Pool:
    pool, posted = getattr(view, "pools", (PLAY, PLAY))
    return posted if method == "POST" else pool
