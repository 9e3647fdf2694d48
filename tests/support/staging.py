"""Moves a real server's crash tables on by their stored times. Under `PATIENT`, nothing else does."""

import time

from tests.support.site import wait_until

WAKE = "UPDATE crash_table SET due_at = 0, version = version + 1"


def stage(site, *statements):
    """The tables are locked first, as the server locks them, so neither overwrites the other."""
    site.sql(WAKE, *statements)


def now():
    return int(time.time() * 1000)


def end_pause(site, slug="chain"):
    """Returns the number of the round whose countdown begins. Somebody must watch the table."""
    here = f""""table" = '{slug}'"""
    stage(site, f"UPDATE crash_crashround SET crashes_at = 0 WHERE stage = 'crashed' AND {here}")
    betting = "SELECT number FROM crash_crashround WHERE stage = 'betting' AND flies_at > 0"
    ((number,),) = wait_until(lambda: site.sql(f"{betting} AND {here}"))
    return number


def new_round(site, slug="chain"):
    """`end_pause`, from wherever an earlier test left the table."""
    here = f""""table" = '{slug}'"""
    stage(
        site,
        f"UPDATE crash_crashround SET flies_at = 0 WHERE stage = 'betting' AND {here}",
        f"UPDATE crash_crashround SET crashes_at = 0 WHERE stage = 'flying' AND {here}",
    )
    return end_pause(site, slug)


def fly(site, *, seconds, point, crashed=False, slug="chain"):
    """As if the round had taken off that long ago. The point is not the one that its seeds give."""
    stage(
        site,
        f"UPDATE crash_crashround SET stage = 'flying', point = {point},"
        f" flies_at = {now() - seconds * 1000}, crashes_at = {now() + (0 if crashed else 600_000)}"
        f""" WHERE stage = 'betting' AND "table" = '{slug}'""",
    )


def play_out(site, slug):
    """To its true crash point. One flight in 66 million would outlast the five minutes given."""
    stage(
        site,
        f"UPDATE crash_crashround SET flies_at = {now() - 300_000}"
        f""" WHERE stage = 'betting' AND "table" = '{slug}'""",
    )
