"""A crowd that rushes the crowd table on both servers, again and again, among the other players."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from random import Random

from tests.support.crowd import guests, post

SIZE, AT_ONCE, REST_SECONDS = 200, 64, 15


class Crowd:
    def __init__(self, sites):
        self.random, self.ports = Random(0), [site.port for site in sites]
        self.sessions = [session for _, session in guests(sites[0], SIZE)]
        self.acknowledged, self.receipts, self.counts = set(), set(), Counter()

    def play(self, enough):
        while not enough.is_set():
            asyncio.run(self._rush())
            enough.wait(REST_SECONDS)

    async def _rush(self):
        waiting = iter(self.sessions)

        async def keep_betting():
            for session in waiting:
                with suppress(OSError):  # its worker was killed
                    await self._bet(session)

        await asyncio.gather(*(keep_betting() for _ in range(AT_ONCE)))

    async def _bet(self, session):
        form = {
            "stake": f"0.{self.random.randint(10, 99)}",
            "target": self.random.choice(["1.10", "2", "9.90"]),
        }
        answer = await post(
            self.random.choice(self.ports), "crowd", session, action="start", **form
        )
        assert answer[9:12] in (b"", b"200", b"400", b"409", b"503"), answer[:300]
        head, _, body = answer.partition(b"\r\n\r\n")
        if b"application/json" in head and body.endswith(b"}"):  # whole, in spite of any kill
            placed = json.loads(body)
            self.counts["bets of the crowd"] += 1
            self.acknowledged.add(placed["bet"]["id"])
            self.receipts.update(placed["receipts"])

    def check(self, site):
        """Every acknowledged bet is stored with its receipt, and was settled by its target."""
        stored = site.sql(
            "SELECT public_id, stake, target, point, payout FROM crash_crashbet b"
            " JOIN crash_crashround r ON r.id = b.round_id"
        )
        ours = [row[1:] for row in stored if row[0] in self.acknowledged]
        assert len(ours) == len(self.acknowledged) > 0
        for stake, target, point, payout in ours:
            assert payout == (stake * target // 100 if target <= point else 0)
        notes = {note for (note,) in site.sql("SELECT note FROM accounts_storedreceipt")}
        assert len(self.receipts) >= len(ours)
        assert self.receipts <= notes
        print(f"  the crowd: {len(ours):,} acknowledged bets stored, signed for and settled")
