"""The crash odds page, with the audit's readers behind its "Is it rigged?" test."""

from typing import IO

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from games.accounts import limits
from games.crash.odds.views import MOST_ROUNDS, odds_page
from games.fair.refusal import Refusal
from games.ui import pools
from games.ui.http import page_methods
from verifier.engine.evidence import CrashHistory, CutShort
from verifier.intake import files
from verifier.intake.opening import MAX_UPLOAD, Allowance


def _points(file: IO[bytes]) -> list[int]:
    points: list[int] = []
    try:
        for item in files.read(file, Allowance(MAX_UPLOAD)):
            if isinstance(item, CrashHistory) and item.results:
                points += item.by_round()
    except CutShort:
        raise Refusal.of("cut_short", "The file is cut short. Download it again.") from None
    if not points:
        raise Refusal.of("no_points", "No column of crash points was found in this file.")
    if len(points) > MOST_ROUNDS:
        raise Refusal.of("too_many_points", "Give at most {most:,} points.", most=MOST_ROUNDS)
    return points


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1, posted=limits.LONG)
@csrf_exempt  # a paste changes nothing
@page_methods
def page(request: HttpRequest) -> HttpResponse:
    return odds_page(request, _points)
