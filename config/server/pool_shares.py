"""One address may have half of a pool, so that there is always room for somebody else."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from games.ui.pools import Pool


class Shares:
    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.jobs: Counter[str] = Counter()  # running or waiting, by address
        self.places: dict[str, asyncio.Semaphore] = {}

    def has_room_for(self, address: str) -> bool:
        most = self.pool.most_jobs
        return self.jobs.total() < most and self.jobs[address] < most // 2

    @asynccontextmanager
    async def place_for(self, address: str) -> AsyncIterator[None]:
        self.jobs[address] += 1
        try:
            async with self.places.setdefault(address, asyncio.Semaphore(self.pool.at_once // 2)):
                yield
        finally:
            self.jobs[address] -= 1
            if not self.jobs[address]:
                del self.jobs[address], self.places[address]
