"""The test of pasted crash points, as the page shows it."""

from fractions import Fraction

from games.crash import rules
from games.crash.odds import rigged
from games.crash.odds.price_sheets import Figures, range_text, rtp_text, times_text
from games.fair.amounts import Edge, percent, rounded
from games.fair.messages import phrase
from games.ui.sheets import Sheet
from games.ui.templatetags.ui import count


def rounds_to_tell_the_tables_apart() -> int:
    return rigged.rounds_to_tell(rules.CHAIN.edge, rules.CROWD.edge)


def promises() -> Figures:
    return {
        "false_alarms": 1 / rigged.FALSE_ALARMS,
        "power": percent(rigged.POWER, 0),
        "better_rtp": rtp_text(rules.CHAIN.edge),
        "worse_rtp": rtp_text(rules.CROWD.edge),
        "rounds_to_tell": rounds_to_tell_the_tables_apart(),
    }


def _check_row(name: str, check: rigged.RiggedCheck) -> list[str]:
    reading = (
        phrase("too high")
        if check.seen > check.most
        else phrase("too low")
        if check.alarm
        else phrase("fits")
    )
    allowed = range_text(count(check.least), count(check.most))
    return [name, reading, count(check.seen), allowed, rounded(check.typical, 1)]


def findings(report: rigged.RiggedReport, claimed: Edge) -> Figures:
    low, high = (percent(Fraction(end)) for end in report.interval)
    confidence = percent(1 - rigged.BUST_LEVEL, 1)
    bust_rate = percent(Fraction(report.busts.seen, report.rounds))
    return {
        "report": report,
        "claimed": rtp_text(claimed),
        "short_rtp": rtp_text(Edge(claimed + rigged.GAP)),
        "estimate": Sheet(
            phrase(
                "The return these points suggest, with its exact {confidence} interval",
                confidence=confidence,
            ),
            {
                "rounds": phrase("Rounds"),
                "bust_rate_percent": phrase("Bust rate"),
                "estimated_rtp_percent": phrase("Estimated RTP"),
                "from_percent": phrase("From"),
                "to_percent": phrase("To"),
            },
            [[count(report.rounds), bust_rate, percent(report.estimate), low, high]],
        ),
        "checks": Sheet(
            phrase("The points against a true {rtp}", rtp=rtp_text(claimed)),
            {
                "test": phrase("Test"),
                "reading": phrase("Reading"),
                "seen": phrase("Seen"),
                "chance_allows": phrase("Chance allows"),
                "typical": phrase("Typical"),
            },
            [
                _check_row(phrase("Instant busts"), report.busts),
                *(
                    _check_row(phrase("Reach {target}", target=times_text(t)), check)
                    for t, check in report.tail.items()
                ),
                _check_row(
                    phrase("Longest run under {target}", target=times_text(rigged.STREAK_TARGET)),
                    report.streak,
                ),
            ],
        ),
    }
