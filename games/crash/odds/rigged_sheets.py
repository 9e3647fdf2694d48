"""The test of pasted crash points, as the page shows it."""

from collections.abc import Sequence
from fractions import Fraction

from games.crash import rules
from games.crash.odds import rigged
from games.crash.odds.price_sheets import Figures, rtp_text, times_text
from games.fair.amounts import Edge, percent, rounded
from games.ui.sheets import Table


def promises() -> Figures:
    better, worse = rules.CHAIN.edge, rules.CROWD.edge
    return {
        "false_alarms": 1 / rigged.FALSE_ALARMS,
        "power": percent(rigged.POWER, 0),
        "better_rtp": rtp_text(better),
        "worse_rtp": rtp_text(worse),
        "rounds_to_tell": rigged.rounds_to_tell(better, worse),
    }


def _row(name: str, check: rigged.Check) -> list[str]:
    reading = "too high" if check.seen > check.most else "too low" if check.alarm else "fits"
    allowed = f"{check.least:,} to {check.most:,}"
    return [name, reading, f"{check.seen:,}", allowed, rounded(check.typical, 1)]


def findings(points: Sequence[int], claimed: Edge) -> Figures:
    report = rigged.examine(points, claimed)
    low, high = (percent(Fraction(end)) for end in report.interval)
    confidence = percent(1 - rigged.BUST_LEVEL, 1)
    bust_rate = percent(Fraction(report.busts.seen, report.rounds))
    return {
        "report": report,
        "claimed": rtp_text(claimed),
        "short_rtp": rtp_text(Edge(claimed + rigged.GAP)),
        "estimate": Table(
            f"The return these points suggest, with its exact {confidence} interval",
            ["Rounds", "Bust rate", "Estimated RTP", "From", "To"],
            [[f"{report.rounds:,}", bust_rate, percent(report.estimate), low, high]],
        ),
        "checks": Table(
            f"The points against a true {rtp_text(claimed)}",
            ["Test", "Reading", "Seen", "Chance allows", "Typical"],
            [
                _row("Instant busts", report.busts),
                *(_row(f"Reach {times_text(t)}", check) for t, check in report.tail.items()),
                _row(f"Longest run under {times_text(rigged.STREAK_TARGET)}", report.streak),
            ],
        ),
    }
