"""Changing the house's signing key."""

import hmac
from collections.abc import Iterable

from django.db import transaction

from games.accounts import signing
from games.accounts.ledger import Book, open_book
from games.accounts.models import PublicKey, Wallet
from games.fair.notes import Signer
from games.rounds import seeds

BATCH = 500


def derived_signer(secret_keys: Iterable[str]) -> Signer | None:
    """The key in force, if it is one that an earlier release derived from a secret key."""
    in_force = signing.key_in_force()
    for secret in secret_keys:
        seed = hmac.digest(secret.encode(), b"fairhand signing key", "sha256")
        if str((old := Signer(signing.NAME, seed)).key) == in_force:
            return old
    return None


@transaction.atomic
def take_over(old: Signer | None) -> None:
    """Puts this process's key in force. With `old`, each account gets a hand-over from that key."""
    new = str(signing.signer().key)
    was_listed, _ = PublicKey.objects.filter(text=new).delete()
    PublicKey.objects.create(text=new)
    if old is None or was_listed:  # hand-overs never go round in a circle
        return
    held = Wallet.objects.select_for_update(of=["self"]).select_related("player").order_by("id")
    last = 0
    while wallets := list(held.filter(pk__gt=last)[:BATCH]):
        last = wallets[-1].pk
        announced = seeds.next_commitments([wallet.pk for wallet in wallets])
        with open_book() as book:
            for wallet in wallets:
                _hand_over(book, wallet, old, announced.get(wallet.pk))


def _hand_over(book: Book, wallet: Wallet, old: Signer, announced: str | None) -> None:
    """Its serial says where the old key stops. The new key signs it too, to own the old one."""
    record = {"type": "handover", "old": str(old.key), "new": str(signing.signer().key)}
    book.sign(wallet, record, announced)
    book.receipts[-1].note = signing.sign(wallet, record, announced, by=old)
    book.sign(wallet, record, announced)
