"""A progress bar for a walk or a listing that turns out to be long."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

SHORT_WALK = 50_000


@contextmanager
def links_walked() -> Iterator[Callable[[int], object]]:
    with ExitStack() as stack:

        @cache
        def bar() -> Callable[[int], object]:
            from tqdm import tqdm  # importing it takes longer than most checks do

            shown = tqdm(unit=" links", unit_scale=True, delay=1, leave=False, disable=None)
            return stack.enter_context(shown).update

        yield lambda links: links >= SHORT_WALK and bar()(links)


@contextmanager
def counting(unit: str, total: int, *, is_wanted: bool) -> Iterator[Callable[[int], object]]:
    if not is_wanted:
        yield int
        return
    from tqdm import tqdm

    bar = tqdm(total=total, unit=f" {unit}", unit_scale=True, delay=1, leave=False, disable=None)
    with bar:
        yield bar.update
