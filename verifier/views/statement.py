"""A statement's chart and tables, for templates/verifier/statement.html."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from games.fair.messages import joined, phrase
from games.ui import language
from games.ui.charts import line_chart
from games.ui.sheets import Sheet
from games.ui.templatetags.ui import count
from verifier.audit.money import Money
from verifier.audit.quoting_files import as_written
from verifier.audit.result import Audit
from verifier.audit.statement import curve, wording
from verifier.audit.statement.currencies import CurrencyUnit
from verifier.audit.statement.figures import PlayStatement
from verifier.audit.statement.timeline import DAY, Stretch
from verifier.engine import dates

MOST_SESSIONS, MOST_MONTHS = 5, 120
_STAKED, _RESULT, _EDGE = phrase("Staked"), phrase("Won or lost"), phrase("Cost of the edge")
_SUMS = {"rounds": phrase("Bets"), "staked": _STAKED, "result": _RESULT}
_WHOLE_BAND = phrase("At any moment, luck keeps 9 players in 10 within the band.")
_PART_BAND = phrase(
    "The band holds 9 players in 10, and is for the dotted line only. "
    "Bets whose full odds we do not know, such as slots or crash, can swing further."
)
_UNPRICED = phrase("A bet with no known edge moves every line alike.")


def context(audit: Audit) -> dict[str, Any]:
    currencies = _currencies(audit.money) if len(audit.money) > 1 else None
    if (of := audit.statement) is None:
        return {"currencies": currencies}
    headline, *why = wording.bottom_line(of)
    games, most = of.games, wording.MOST_GAMES
    return {
        "headline": headline,
        "why": _unbroken(why),
        "luck": _unbroken(wording.on_luck(of)),
        "sources": list(wording.on_sources(of)),
        "time": list(wording.on_time(of)),
        "calls_for_help": of.calls_for_help,
        **_chart(of),
        "games": _games(phrase("The games that cost most"), games[:most], of.unit),
        "more_games": games[most:] and _games(phrase("The other games"), games[most:], of.unit),
        "months": len(of.months) > 1 and _months(of),
        "sessions": len(of.sessions) > 1 and _sessions(of),
        "largest": of.rounds > len(of.largest) > 0 and _largest(of),
        "exact": _exact(of),
        "currencies": currencies,
    }


def _unbroken(sentences: Iterable[str]) -> list[str]:
    """A browser would end a line between − and $, and leave a loss looking like a win."""
    return [re.sub("([−+])(?=[$€£¥₹])", "\\1\u2060", language.worded(each)) for each in sentences]


def _titled(title: str, unit: CurrencyUnit) -> str:
    """A sign such as $ stands at each figure. A longer name stands once, here."""
    return joined(title, unit.name if len(unit.name) > 1 else "", by=", ")


def _sums(of: Money | Stretch, unit: CurrencyUnit) -> list[object]:
    return [count(of.rounds), unit.figure(of.staked), unit.figure(of.result, signed=True)]


def _games(title: str, games: Sequence[tuple[str, Money]], unit: CurrencyUnit) -> Sheet:
    """Without the count of bets, for which a phone has no room."""
    columns = {"game": phrase("Game"), "staked": _STAKED, "result": _RESULT}
    rows = [[as_written(name), *_sums(money, unit)[1:]] for name, money in games]
    if any(money.priced for _, money in games):
        columns["cost"] = _EDGE
        for row, (_, money) in zip(rows, games, strict=True):
            row.append(unit.figure(money.cost) if money.priced else "–")
    return Sheet(_titled(title, unit), columns, rows)


def _months(of: PlayStatement) -> Sheet:
    rows = [[wording.month(each.first), *_sums(each, of.unit)] for each in of.months[-MOST_MONTHS:]]
    return Sheet(_titled(phrase("By month"), of.unit), {"month": phrase("Month"), **_SUMS}, rows)


def _sessions(of: PlayStatement) -> Sheet:
    worst = sorted(of.sessions, key=lambda each: each.result)[:MOST_SESSIONS]
    rows = [
        [wording.day(each.first), *_sums(each, of.unit), wording.duration(each.last - each.first)]
        for each in worst
    ]
    columns = {"day": phrase("Day"), **_SUMS, "length": phrase("Time played")}
    return Sheet(_titled(phrase("The sessions that cost most"), of.unit), columns, rows)


def _largest(of: PlayStatement) -> Sheet:
    columns = {"game": phrase("Game"), "staked": _STAKED, "result": _RESULT}
    rows: list[list[object]] = [
        [as_written(bet.game), of.unit.figure(bet.stake), of.unit.figure(bet.result, signed=True)]
        for bet in of.largest
    ]
    if of.months:
        columns["day"] = phrase("Day")
        for row, bet in zip(rows, of.largest, strict=True):
            row.append(wording.day(bet.at) if bet.at else "–")
    return Sheet(_titled(phrase("The bets that mattered most"), of.unit), columns, rows)


def _exact(of: PlayStatement) -> list[tuple[str, str]]:
    figures = [(_STAKED, of.staked), (phrase("Paid"), of.paid), (_RESULT, of.result)]
    if of.priced:
        figures += [(_EDGE, of.cost), (phrase("Luck"), of.luck)]
    if 0 < of.priced < of.rounds:
        figures.append((phrase("Bets with no known edge"), of.unpriced))
    return [(label, of.unit.amount(units, exact=True)) for label, units in figures]


def _currencies(sums: dict[str, Money]) -> Sheet:
    rows = []
    for currency, money in sorted(sums.items(), key=lambda each: -each[1].rounds):
        unit = CurrencyUnit(currency, money.places, money.staked)
        rows.append([as_written(unit.name or phrase("unnamed currency")), *_sums(money, unit)])
    return Sheet(phrase("By currency"), {"currency": phrase("Currency"), **_SUMS}, rows)


def _chart(of: PlayStatement) -> dict[str, Any]:
    if not of.timeline.has_length:
        return {}
    drawn = curve.of(of.timeline, of.ledger.places)
    series, notes = {phrase("Actual"): drawn.actual}, []
    if of.priced:
        series[phrase("Expected")] = drawn.expected
    if drawn.band and of.known_odds.rounds < of.priced:
        series[phrase("With only the luck of known odds")] = drawn.known
        notes.append(_PART_BAND)
    elif drawn.band:
        notes.append(_WHOLE_BAND)
    if 0 < of.priced < of.rounds:
        notes.append(_UNPRICED)
    if (shown := of.timeline.rounds) < of.rounds:
        notes.append(
            phrase("The chart and the deepest fall cover {count:,} of the bets.", count=shown)
        )
    marks = _marks(drawn.actual[0][0], drawn.actual[-1][0]) if of.is_dated else []
    x_label = phrase("time (UTC)") if of.is_dated else phrase("bets")
    title = phrase("Won or lost so far")
    chart = line_chart(title, series, x_label, of.unit.name, band=drawn.band, x_marks=marks)
    return {"chart": chart, "chart_notes": notes}


def _marks(first: int, last: int) -> list[tuple[int, str]]:
    """Three moments, clear of the chart's edges."""
    moments = [first + (last - first) * sixth // 6 for sixth in (1, 3, 5)]
    if last - first < 2 * DAY:
        clock = "%H:%M:%S" if last - first < 10 * 60_000 else "%H:%M"
        return [(at, f"{dates.moment(at):{clock}}") for at in moments]
    in_words = wording.month if last - first > 100 * DAY else wording.short_day
    return [(at, in_words(at)) for at in moments]
