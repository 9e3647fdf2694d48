"""A table on an injected clock, with rounds whose crash points are known."""

import hashlib
import hmac
from functools import cache

from games.crash import chains, clock, tables
from games.crash.models import CrashRound, Table

START = 1_800_000_000_000
SALT = "5a" * 32


@cache
def hash_that_crashes_at(point):
    """Found by search, with the formula written out from the rules."""
    for attempt in range(10**6):
        candidate = hashlib.sha256(b"%d" % attempt).digest()
        h = int(hmac.new(SALT.encode(), candidate, "sha256").hexdigest()[:13], 16)
        if max(100, 99 * 2**52 // (2**52 - h)) == point:
            return candidate.hex()
    raise LookupError(point)


class Pit:
    def __init__(self, monkeypatch):
        self.now = START
        monkeypatch.setattr(clock, "now", lambda: self.now)
        monkeypatch.setattr(chains, "SELF_SALTED_LENGTH", 50)
        tables.prepare()

    def open(self, point):
        """Open betting at the chain table, on a round with this crash point."""
        tables.advance("chain", watched=True)
        current = self.round("chain")
        current.secret, current.chain.salt = hash_that_crashes_at(point), SALT
        current.save()
        current.chain.save()

    def round(self, slug):
        return CrashRound.objects.get(table=slug, number=Table.objects.get(slug=slug).number)

    def fly(self, ms, slug="chain", *, advance=True):
        """Set the clock to `ms` after take-off."""
        self.now = self.round(slug).flies_at + ms
        if advance:
            tables.advance(slug, watched=False)

    def play_out(self, slug="chain"):
        tables.advance(slug, watched=True)
        self.now += 10**6
        tables.advance(slug, watched=False)
