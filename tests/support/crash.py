"""A table on an injected clock, with rounds whose crash points are known."""

import hashlib
import hmac
from functools import cache

from games.crash import chains, clock, tables
from games.crash.models import CrashRound, Table

START = 1_800_000_000_000
SALT = "5a" * 32
# drand quicknet's round 1000, from github.com/drand/drand-client.
SIGNATURE = "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39"
RANDOMNESS = "fe290beca10872ef2fb164d2aa4442de4566183ec51c56ff3cd603d930e54fdd"
DUE_MS = (1_692_803_367 + 999 * 3) * 1_000
# Bitcoin's block 840,000: version, previous block, Merkle root, time, bits and nonce.
HEADER = (
    "00e05f2aab948491071265ad552351d0ad625745668da54b017201000000000000000000"
    "4f89a5d73bd4d4887f25981fe81892ccafda10c27f52d6f3dd28183a7c411b03b7072366194203177d9863ea"
)
HEADER_HASH = "0000000000000000000320283a032748cef8227873ff4872689bf23f1cda83a5"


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
        monkeypatch.setattr(chains, "DEFAULT_LENGTH", 50)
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
