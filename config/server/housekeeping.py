"""Housekeeping that every worker does by itself, so that there is no scheduler to set up."""

import asyncio
import logging

from django.db import connection

from games.maintenance.player_removal import tidy

log = logging.getLogger("fairhand.chores")

EVERY_SECONDS = 3_600


async def keep_tidy() -> None:
    while True:
        await asyncio.to_thread(_tidy)
        await asyncio.sleep(EVERY_SECONDS)


def _tidy() -> None:
    try:
        if cleared := tidy():
            log.info("cleared away %d guests who never played", cleared)
    except Exception:
        log.exception("tidying failed; it is tried again in an hour")
    finally:
        connection.close()
