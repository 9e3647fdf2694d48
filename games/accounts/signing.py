"""The house's key, and the notes that it signs for a wallet."""

from collections.abc import Iterator
from functools import lru_cache

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.accounts.models import PublicKey, StoredReceipt, Wallet
from games.fair.amounts import chips_text
from games.fair.notes import Signer
from games.fair.receipts import Receipt
from games.fair.records import timestamp

NAME = "fairhand"  # not a host name, since a key's id would change with it
FEW = 4  # more than any one request writes


def signer() -> Signer:
    return _signer(settings.SIGNING_KEY)


@lru_cache(maxsize=1)
def _signer(seed: bytes) -> Signer:
    return Signer(NAME, seed)


def listed_keys() -> list[str]:
    """Every public key that the site has signed with, the one in force first."""
    return list(PublicKey.objects.order_by("-id").values_list("text", flat=True))


def key_in_force() -> str:
    """A site that has none yet takes this process's."""
    if listed := listed_keys():
        return listed[0]
    return PublicKey.objects.get_or_create(text=str(signer().key))[0].text


def public_keys() -> list[str]:
    """The present one first."""
    return list(dict.fromkeys([str(signer().key), *listed_keys()]))


def sign(
    wallet: Wallet,
    record: object,
    next_commitment: str | None,
    *,
    statement: bool = False,
    by: Signer | None = None,
) -> str:
    receipt = Receipt(
        account=wallet.player.public_id,
        epoch=wallet.epoch,
        serial=wallet.serial,
        at=timestamp(timezone.now()),
        balance=chips_text(wallet.balance),
        next_commitment=next_commitment,
        record=record,
        statement=statement,
    )
    return (by or signer()).sign(receipt.text)


def latest(wallet: Wallet) -> tuple[int, list[str]]:
    """The last serial and the last few notes, as stored: a refused request may have left more in memory."""
    stored = StoredReceipt.objects.filter(wallet=wallet, epoch=wallet.epoch).order_by("-serial")
    rows = list(stored.values_list("serial", "note")[:FEW])
    return rows[0][0] if rows else 0, [note for _, note in reversed(rows)]


def stored(wallet: Wallet, after: int | None = None) -> Iterator[str]:
    """All notes in order, or the present epoch's from `after` on, with those that tell of a restore."""
    wanted = Q(wallet=wallet)
    if after is not None:
        restores = Q(serial=1, note__contains='"record":{"type":"restore"')
        wanted = wanted & restores | wanted & Q(epoch=wallet.epoch, serial__gt=after)
    notes = StoredReceipt.objects.filter(wanted).order_by("id")
    return notes.values_list("note", flat=True).iterator()
