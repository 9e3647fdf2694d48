"""A count in the database that each reveal raises, and a copy of it in a file, outside the database.

A database whose count is below the file's is an older copy. The order is: commit, then the file, then
the secret leaves. So a power cut can only leave the file behind, which is harmless. Whoever shows a
secret sees to the file, since the process that revealed it may have died or be on another machine.
"""

import fcntl
import os
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection, models, transaction

from games.accounts import db_timeouts

PLAY_SECONDS = 10.0
WIDTH = 20  # digits; written over in place, the file needs no room on a full disk

_saved: dict[str, int] = {}
_raised_at = time.monotonic()


class Mark(models.Model):
    """One row, which the first start makes."""

    site = models.CharField(max_length=64, primary_key=True)
    count = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"mark {self.count}"


def count_reveal() -> None:
    """In the reveal's own transaction. The row's lock comes after every table's and wallet's."""
    Mark.objects.update(count=models.F("count") + 1)


def before_showing(secret: str) -> None:
    """`secret` is a revealed one, or any name for it. A transaction's secrets leave after its end."""
    if not connection.in_atomic_block:
        _save_once_for(secret)
    elif not any(waiting is save for _, waiting, *_ in connection.run_on_commit):
        transaction.on_commit(save)


def before_sending(note: str) -> None:
    if '"server_seed":"' in note or '"proof":{' in note:
        before_showing(note[-64:])


@lru_cache(maxsize=4_096)
def _save_once_for(_secret: str) -> None:
    save()


def follow_play() -> None:
    """Now and then, so that a copy that lacks only bets is caught too: their serials are spent."""
    global _raised_at
    if connection.in_atomic_block or time.monotonic() - _raised_at < PLAY_SECONDS:
        return
    _raised_at = time.monotonic()
    # The bet is stored, and is owed its answer.
    with suppress(DatabaseError), db_timeouts.at_most(0.25):
        count_reveal()
        save()


def save() -> None:
    """Brings the file up to the committed count."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT site, count FROM rounds_mark")
        rows = cursor.fetchall()
    for site, count in rows:
        if count > _saved.get(site, -1):
            try:
                _raise_file(site, count)
            except OSError as error:
                raise OperationalError(f"Cannot write {file_of(site)}: {error}") from error
            _saved[site] = count


def file_of(site: str) -> Path:
    return Path(settings.DATA_DIR, f"mark-{site[:16]}")


def saved_count(site: str) -> int:
    try:
        with file_of(site).open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH)
            return _count_in(file.read(WIDTH))
    except FileNotFoundError:
        return 0


def _count_in(text: bytes) -> int:
    """A power cut can leave a new file empty, or full of zero bytes."""
    return int(text) if text.isdigit() else 0


def _raise_file(site: str, count: int) -> None:
    file = os.open(file_of(site), os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(file, fcntl.LOCK_EX)
        if count >= _count_in(os.pread(file, WIDTH, 0)):
            os.pwrite(file, b"%0*d" % (WIDTH, count), 0)
            os.fsync(file)
    finally:
        os.close(file)
