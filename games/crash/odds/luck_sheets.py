"""What bad luck at crash looks like: losing runs, droughts and going broke."""

from fractions import Fraction

from games.crash.odds import exact, streaks
from games.crash.odds.price_sheets import Figures, range_text, rtp_text, times_text
from games.fair.amounts import Chips, Edge, Point, percent
from games.fair.messages import phrase
from games.fair.point import chance_of_reaching
from games.ui.charts import bar_chart, line_chart
from games.ui.sheets import Sheet
from games.ui.templatetags.ui import count

STREAK_TARGETS = tuple(map(Point, (110, 150, 200, 500, 1000, 5000)))
LONG_SHOT = Point(10_000)
GIVEN_ROUNDS = 10
DROUGHT_SPANS = (1, 3, 5)  # in multiples of the target
MOST_ROWS = 16
RUIN_STEPS = 10
NEVER = percent(Fraction(0))


def _rare_text(chance: Fraction) -> str:
    """With as many decimals as it takes to show a digit."""
    places = 1 if chance >= 0.05 else 2
    while chance * 100 * 10**places < 1:
        places += 1
    return percent(chance, places)


def _bounded_text(chance: Fraction) -> str:
    """Never a rounded 0% or 100% for what is neither impossible nor certain."""
    text = percent(chance)
    bounds = {
        NEVER: phrase("under 0.01%"),
        percent(Fraction(1)): phrase("over 99.99%"),
    }
    return bounds.get(text, text)


def losing_runs(edge: Edge, target: Point, rounds: int) -> Figures:
    win = chance_of_reaching(target, edge)
    shortest, longest = (
        max(1, streaks.longest_run_quantile(Fraction(n, 1000), rounds, win)) for n in (1, 999)
    )
    step = (longest - shortest) // MOST_ROWS + 1
    lengths = range(shortest, longest + 1, step)
    or_more = [streaks.chance_of_run(k, rounds, win) for k in (*lengths, lengths[-1] + step)]
    within = [or_more[n] - or_more[n + 1] for n in range(len(lengths))]
    labels = [
        range_text(count(k), count(min(k + step - 1, rounds)) if step > 1 else "") for k in lengths
    ]
    title = phrase(
        "The longest losing run in {rounds:,} rounds at {target}",
        rounds=rounds,
        target=times_text(target),
    )
    return {
        "median_run": streaks.median_longest_run(rounds, win),
        "win_chance": _rare_text(win),
        "given_rounds": GIVEN_ROUNDS,
        "longest_run": Sheet(
            title,
            {
                "losses_in_a_row": phrase("Losses in a row"),
                "chance_percent": phrase("Chance"),
                "this_long_or_longer_percent": phrase("This long or longer"),
            },
            [
                [label, _bounded_text(within[n]), _bounded_text(or_more[n])]
                for n, label in enumerate(labels)
            ],
        ),
        "longest_run_chart": bar_chart(
            title,
            # Long numbers would run into each other under every bar.
            [k if longest < 1000 or n % 4 == 0 else "" for n, k in enumerate(lengths)],
            {phrase("Chance"): [chance * 100 for chance in within]},
            phrase("Losses in a row"),
            phrase("Percent"),
        ),
        "streaks": Sheet(
            phrase(
                "Losing runs by target, in {rounds:,} rounds at {rtp}",
                rounds=rounds,
                rtp=rtp_text(edge),
            ),
            {
                "target": phrase("Target"),
                "median_longest_run": phrase("Median longest run"),
                "10_given_rounds_all_lose_percent": phrase(
                    "{rounds} given rounds all lose", rounds=GIVEN_ROUNDS
                ),
            },
            [
                [
                    times_text(t),
                    count(streaks.median_longest_run(rounds, chance_of_reaching(t, edge))),
                    _rare_text(exact.drought_chance(t, edge, GIVEN_ROUNDS)),
                ]
                for t in STREAK_TARGETS
            ],
        ),
        "droughts": Sheet(
            phrase("Droughts at {rtp}", rtp=rtp_text(edge)),
            {
                "target": phrase("Target"),
                "given_rounds": phrase("Given rounds"),
                "all_miss_percent": phrase("All miss"),
            },
            [
                [times_text(t), count(span), percent(exact.drought_chance(t, edge, span))]
                for t in map(Point, (LONG_SHOT // 10, LONG_SHOT, LONG_SHOT * 10))
                for span in (multiple * t // 100 for multiple in DROUGHT_SPANS)
            ],
        ),
    }


def going_broke(edge: Edge, target: Point, rounds: int, bankroll: Chips, stake: Chips) -> Figures:
    from games.crash.odds.ruin import chances_of_ruin  # NumPy would slow every start-up

    every = sorted({rounds * n // (RUIN_STEPS * 5) for n in range(RUIN_STEPS * 5 + 1)})
    chances = dict(zip(every, chances_of_ruin(bankroll, stake, target, edge, every), strict=True))
    # Cut to the digits that a float has right, so that an exact half rounds as it does elsewhere.
    texts = {
        n: _bounded_text(round(Fraction(chances[n]), 12)) if n >= bankroll // stake else NEVER
        for n in sorted({rounds * n // RUIN_STEPS for n in range(RUIN_STEPS + 1)} - {0})
    }
    title = phrase("The chance of being broke, by rounds played")
    return {
        "ruin_target": target,
        "ruin_chance": texts[rounds],
        "ruin": Sheet(
            title,
            {"rounds": phrase("Rounds"), "broke_by_then_percent": phrase("Broke by then")},
            [[count(n), texts[n]] for n in texts],
        ),
        "ruin_chart": line_chart(
            title,
            {phrase("Broke"): [(n, round(chance * 100, 4)) for n, chance in chances.items()]},
            phrase("Rounds"),
            phrase("Percent"),
        ),
    }
