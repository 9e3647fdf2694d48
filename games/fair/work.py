"""Long work is a generator, which yields the share done and returns its result."""

from collections.abc import Callable, Generator
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")
Work = Generator[Fraction, None, T]


def finish(work: Work[T], on_progress: Callable[[Fraction], object] = bool) -> T:
    try:
        while True:
            on_progress(next(work))
    except StopIteration as done:
        result: T = done.value
        return result
