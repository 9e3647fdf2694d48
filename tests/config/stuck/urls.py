import itertools
import os
import time
from fractions import Fraction

from django.http import HttpResponse
from django.urls import path

from config import urls
from config.urls import handler400, handler403, handler404, handler500  # noqa: F401
from games.fair import budget
from games.ui import pools
from games.ui.progress import PATIENCE_SECONDS, long_page

BRIEF = pools.Pool(at_once=2, limits=pools.Limits(seconds=0.2, killed_after=1))

FAULTS = {
    "loop": lambda: sum(itertools.repeat(0)),  # in C, where no signal handler of Python's runs
    "memory": lambda: bytes(2 << 30),
    "abort": os.abort,
}


@pools.runs_in(BRIEF)
def at_once(request, fault):
    FAULTS[fault]()


@pools.runs_in(BRIEF)
def midway(request, fault):
    def work():
        time.sleep(PATIENCE_SECONDS)
        yield Fraction(1, 2)
        FAULTS[fault]()

    return long_page(request, "verifier/audit.html", "verifier/audit_report.html", {}, work())


@pools.runs_in(pools.OWN_RECORDS)
def endless(request):
    FAULTS["loop"]()


@pools.runs_in(pools.LONG_WORK)
def growing(request):
    kept = []
    while not budget.is_spent():
        kept.append(b"x" * (1 << 20))
        time.sleep(0.001)
    return HttpResponse(str(len(kept)))


@pools.runs_in(pools.LONG_WORK)
def pid(request):
    return HttpResponse(str(os.getpid()))


urlpatterns = [
    path("at-once/<fault>", at_once),
    path("midway/<fault>", midway),
    *(path(view.__name__, view) for view in (endless, growing, pid)),
    *urls.urlpatterns,
]
