"""A player's history under the house's signature: receipts, statements and the export."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import IO

import msgspec

from games.accounts import signing
from games.accounts.models import Wallet
from games.fair import budget
from games.fair.records import End, Header
from games.history import export
from games.rounds import reveal_mark, seeds

# These are generators, so that they read nothing before the snapshot that spools them.


def key_lines() -> Iterator[str]:
    return (f"{key}\n" for key in signing.public_keys())


def receipts(wallet_id: int, after: int | None) -> Iterator[str]:
    yield from key_lines()
    for note in signing.stored(Wallet.objects.get(pk=wallet_id), after):
        reveal_mark.before_sending(note)
        yield note


def statements(wallet_id: int, *, pair: str, bet: str) -> Iterator[str]:
    """How one pair with its rounds, or one crash bet, stands now."""
    wallet = Wallet.objects.select_related("player").get(pk=wallet_id)
    announced = seeds.next_commitment(wallet)
    yield from key_lines()
    for record in export.evidence(wallet, pair=pair, bet=bet):
        if not isinstance(record, Header):
            budget.is_spent()
            yield signing.sign(wallet, record, announced, statement=True)


def export_lines(wallet_id: int) -> Iterator[str]:
    """The last line signs every byte before it."""
    wallet = Wallet.objects.select_related("player").get(pk=wallet_id)
    digest = hashlib.sha256()
    for record in export.records(wallet_id):
        if isinstance(record, End):
            covered = {"type": "export", "sha256": digest.hexdigest()}
            announced = seeds.next_commitment(wallet)
            record.signature = signing.sign(wallet, covered, announced, statement=True)
        line = msgspec.json.encode(record) + b"\n"
        digest.update(line)
        yield line.decode()


def write(texts: Iterable[str], out: IO[bytes]) -> None:
    out.writelines(text.encode() for text in texts)
