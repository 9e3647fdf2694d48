"""Telling a site's own database from an older copy of it, by the mark of `games.rounds.reveal_mark`."""

import time

from games.crash import rules
from games.crash.models import CrashRound
from games.rounds import reveal_mark
from games.rounds.reveal_mark import Mark


def _site() -> str | None:
    """A site's first commitment names it, in copies from before there were marks too."""
    first = CrashRound.objects.filter(table=rules.CROWD.slug).order_by("number")
    return first.values_list("commitment", flat=True).first()


def is_older_copy() -> bool:
    if not (site := _site()):
        return False
    saved = reveal_mark.saved_count(site)  # first, since other servers may be raising both
    return saved > (Mark.objects.values_list("count", flat=True).first() or 0)


def start_marking() -> None:
    """From 1, so that a copy from before there were marks is older too."""
    Mark.objects.get_or_create(site=_site(), defaults={"count": 1})
    reveal_mark.save()


def pass_every_mark() -> None:
    """For a restore. Other servers' files cannot be read, but no count rises as fast as the clock."""
    if site := _site():
        count = max(reveal_mark.saved_count(site) + 1, time.time_ns() // 1_000)
        Mark.objects.get_or_create(site=site)
        Mark.objects.filter(count__lt=count).update(count=count)
