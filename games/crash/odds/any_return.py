"""The "Is it rigged?" tests as p-values, for a list whose site's return is not known."""

from collections.abc import Iterator, Sequence

from games.crash.odds import binomial, exact, streaks
from games.crash.odds.rigged import STREAK_TARGET, TAIL, longest_losing_run
from games.fair import budget
from games.fair.amounts import Edge, Figure, hundredths_text
from games.fair.messages import Message, phrase
from games.fair.point import LOWEST_TARGET, chance_of_reaching

HARSHEST = Edge(800)  # of the sites that publish a formula, none takes more


def p_values(points: Sequence[int]) -> Iterator[tuple[str, str, float]]:
    """Each test's name, what it looked at, and its p-value."""
    rounds, flew = len(points), sum(point >= LOWEST_TARGET for point in points)
    yield (
        Message("instant_busts", "Instant busts"),
        phrase(
            "{busts:,} of {rounds:,} crash points, against a return of at least 92%",
            busts=rounds - flew,
            rounds=rounds,
        ),
        binomial.at_most(flew, rounds, float(1 - exact.bust_chance(HARSHEST))),
    )
    for target in TAIL:  # past 1.00 the points have one shape at every return
        budget.check()
        hits, chance = sum(point >= target for point in points), LOWEST_TARGET / target
        tails = (
            binomial.at_most(hits, flew, chance),
            binomial.at_most(flew - hits, flew, 1 - chance),
        )
        yield (
            Message("reach", "Reach {target}", target=Figure(f"×{hundredths_text(target)}")),
            phrase("{hits:,} of the {flew:,} crash points over 1.00", hits=hits, flew=flew),
            min(1.0, 2 * min(tails)),
        )
    longest = longest_losing_run(points)
    yield (
        Message(
            "longest_run",
            "Longest run under {target}",
            target=Figure(f"×{hundredths_text(STREAK_TARGET)}"),
        ),
        phrase(
            "{longest:,} in a row, among {rounds:,} crash points", longest=longest, rounds=rounds
        ),
        float(streaks.chance_of_run(longest, rounds, chance_of_reaching(STREAK_TARGET, HARSHEST))),
    )
