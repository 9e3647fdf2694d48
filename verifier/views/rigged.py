"""The crash odds page, with the audit's readers behind its "Is it rigged?" test."""

from typing import IO

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from games.accounts import limits
from games.crash.odds.views import MOST_ROUNDS, odds_page
from games.fair.refusal import Refusal, quoted
from games.ui import pools
from games.ui.http import page_methods
from verifier.engine.evidence import CrashHistory, CutShort
from verifier.intake import files
from verifier.intake.csv_file import NoHeader
from verifier.intake.opening import MAX_UPLOAD, Allowance


def _refuse_what_is_no_point(history: CrashHistory) -> None:
    """To leave it out unsaid would bend the test. Some sites write an instant bust as 0."""
    column = history.results[0]
    for line, point, cell in zip(history.lines, column.points, column.cells, strict=True):
        if cell and (point is None or 0 < point < 100):
            raise Refusal.of(
                "not_a_crash_point",
                "Line {line:,}: {text} is not a crash point, such as 2.31x.",
                line=line,
                text=quoted(cell),
            )


def read_points(file: IO[bytes]) -> list[int]:
    points: list[int] = []
    try:
        for item in files.read(file, Allowance(MAX_UPLOAD), told={"game": "crash"}):
            if isinstance(item, CrashHistory) and item.results:
                _refuse_what_is_no_point(item)
                points += item.by_round()
    except NoHeader:
        pass
    except CutShort:
        raise Refusal.of("cut_short", "The file is cut short. Download it again.") from None
    if not points:
        raise Refusal.of("no_points", "No crash points were found. Paste numbers such as 2.31x.")
    if len(points) > MOST_ROUNDS:
        raise Refusal.of("too_many_points", "Give at most {most:,} points.", most=MOST_ROUNDS)
    return points


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1, posted=limits.LONG)
@csrf_exempt  # a paste changes nothing
@page_methods
def page(request: HttpRequest) -> HttpResponse:
    return odds_page(request, read_points)
