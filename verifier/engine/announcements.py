"""Whether each seed pair opened on the commitment that the one before it announced."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from games.fair.messages import Message, phrase
from games.fair.refusal import quoted

LEFT_OUT = phrase("Unless a pair between them is left out, the house swapped its seed.")


def broken(announced: Mapping[str, str]) -> Iterator[tuple[str, Message]]:
    """Takes each pair's commitment, in a file's order, with the next one where that is told.

    Yields the pairs that opened unannounced. A whole chain has none, in whatever order it is listed.

    >>> [pair for pair, _ in broken({"c": "d", "b": "c", "a": "x"})]
    ['b']
    >>> list(broken({"c": "d", "a": "b", "b": "c"}))
    []
    """
    order, starts = list(announced), announced.keys() - announced.values()
    if sum((announced[b] == a) - (announced[a] == b) for a, b in pairwise(order)) > 0:
        order.reverse()  # the newest is first
    for before, pair in pairwise(order if len(starts) > 1 else ()):
        if pair in starts and announced[before] and announced[before] not in announced:
            why = Message(
                "announced",
                "The next bets were not played on the secret seed that the casino had announced. "
                "It announced the hash {announced}, and used {opened}.",
                announced=quoted(announced[before], 64),
                opened=quoted(pair, 64),
            )
            yield pair, why


def compared(announced: Mapping[str, str]) -> int:
    """The pairs that could be held to an announcement, whether they kept it or not.

    >>> compared({"a": "b", "b": "x", "c": "d"}), compared({"a": "b"}), compared({"a": "", "b": ""})
    (2, 0, 0)
    """
    kept = {following for pair, following in announced.items() if following != pair}
    return len(kept & announced.keys()) + sum(1 for _ in broken(announced))
