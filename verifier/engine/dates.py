"""When a bet was made, as milliseconds since 1970. No check needs it, so what is unclear is None."""

import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal

_EPOCH, _MS = datetime(1970, 1, 1, tzinfo=UTC), timedelta(milliseconds=1)
_EARLIEST, _LATEST = 946_684_800_000, 4_102_444_800_000  # 2000 and 2100
_DAY = 86_400_000
_SHEET_EPOCH = 25_569  # the number that a spreadsheet gives 1 January 1970
_LONGEST = 80

# How each month's name begins in English, Dutch, German, French, Spanish and Portuguese.
_MONTHS = (
    "jan ene jän", "feb fév fev", "mar mrt maa mär mrz", "apr avr abr", "may mei mai", "jun juin",
    "jul juil", "aug aoû aou ago", "sep set", "oct okt out", "nov", "dec dez déc dic",
)  # fmt: skip
_MONTH_OF = {stem: n for n, stems in enumerate(_MONTHS, 1) for stem in stems.split()}
_NUMBER = re.compile(r"[0-9]{5,19}(?:[.,][0-9]{1,20})?")
_CLOCK = re.compile(
    r"(?<![0-9])([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]{1,9})?)?(?: ?([ap])\.?m\b)?"
    r"(?: ?(?:gmt|utc)?([+-])([0-9]{1,2}):?([0-9]{2})?(?![0-9./-]))?"
)
_DIGITS, _LETTERS = re.compile(r"[0-9]+"), re.compile(r"[^\W\d]{3,}")


def moment(at: int) -> datetime:
    return _EPOCH + at * _MS


def read(written: object, day_first: bool | None = None) -> int | None:
    """A time without a zone is taken as UTC. `day_first` says how to read 03/04/2026.

    >>> read("2026-03-04T00:00:00Z"), read("4 March 2026"), read(1772582400), read("03/04/2026")
    (1772582400000, 1772582400000, 1772582400000, None)
    """
    if type(written) is int and _EARLIEST <= written < _LATEST:
        return written
    if not isinstance(written, (str, int, Decimal)) or len(text := str(written)) > _LONGEST:
        return None
    try:
        at = _of_text(text.strip(), day_first)
    except (ValueError, OverflowError):
        return None
    return at if _EARLIEST <= at < _LATEST else None


def is_day_first(written: str) -> bool | None:
    """What this one date shows about the order in its file, if anything."""
    by_day, by_month = read(written, True), read(written, False)
    return None if (by_day is None) == (by_month is None) else by_day is not None


def _of_text(text: str, day_first: bool | None) -> int:
    if _NUMBER.fullmatch(text) and len(text) != len("20260304"):
        return _of_number(Decimal(text.replace(",", ".")))
    try:
        when = datetime.fromisoformat(text)
    except ValueError:
        return _of_words(text, day_first)
    return ((when if when.tzinfo else when.replace(tzinfo=UTC)) - _EPOCH) // _MS


def _of_words(text: str, day_first: bool | None) -> int:
    text, since_midnight = " ".join(text.lower().split()), timedelta()
    if clock := _CLOCK.search(text):
        text, since_midnight = f"{text[: clock.start()]} {text[clock.end() :]}", _time(clock)
    if day_first is None:  # whoever writes a date with points puts the day first
        day_first = True if re.search(r"[0-9]\. ?[0-9]", text) else None
    return (_day(text, day_first) + since_midnight - _EPOCH) // _MS


def _of_number(number: Decimal) -> int:
    """A spreadsheet's days, or seconds or their thousandths and so on since 1970."""
    if number < 100_000:
        return round((number - _SHEET_EPOCH) * _DAY)
    at = int(number * 1_000)
    while at >= _LATEST:
        at //= 1_000
    return at


def _time(clock: re.Match[str]) -> timedelta:
    hours, minutes, seconds, zone_hours, zone_minutes = (
        int(clock[group] or 0) for group in (1, 2, 3, 6, 7)
    )
    if hours > 24 or max(minutes, seconds) > 60:
        raise ValueError
    if clock[4]:
        hours = hours % 12 + (12 if clock[4] == "p" else 0)
    zone = timedelta(hours=zone_hours, minutes=zone_minutes) * (-1 if clock[5] == "-" else 1)
    return timedelta(hours=hours, minutes=minutes, seconds=seconds) - zone


def _day(text: str, day_first: bool | None) -> datetime:
    numbers = [int(each) for each in _DIGITS.findall(text)]
    # The last such word, since a weekday may stand before it: "mar. 3 févr." is a Tuesday.
    stems = (word[:size] for word in _LETTERS.findall(text) for size in (3, 4))
    if months := [_MONTH_OF[stem] for stem in stems if stem in _MONTH_OF]:
        day, year = numbers
        day, month, year = (year, months[-1], day) if day > 31 else (day, months[-1], year)
    elif numbers and numbers[0] > 31:
        year, month, day = numbers
    else:
        day, month, year = numbers
        if day_first is None and day != month and max(day, month) <= 12:
            raise ValueError
        if day_first is False or (day_first is None and month > 12):
            day, month = month, day
    return datetime(year + 2000 if year < 100 else year, month, day, tzinfo=UTC)
