"""Every movement of chips, and the receipt for every change. Callers hold a transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.core.signals import request_started
from django.dispatch import receiver

from games.accounts import prepared_writes, signing, storage_limits, tally
from games.accounts.models import SUSPENDED, Entry, Player, StoredReceipt, Wallet
from games.accounts.prepared_reads import PreparedRead
from games.fair.amounts import chips_text
from games.fair.messages import Message
from games.fair.refusal import NotSignedIn, Refusal

NO_ACCOUNT = Message("no_account", "This account no longer exists.")
_WALLET = PreparedRead(Wallet, source="accounts_wallet WHERE player_id = %s")

# Once a request has written an entry, a later failure cannot say whether it was committed.
written_in_this_request = ContextVar("written_in_this_request", default=False)


@receiver(request_started)
def _nothing_written_yet(**_: object) -> None:
    written_in_this_request.set(False)


def lock_wallet(player: Player) -> Wallet:
    """The player's wallet, freshly read and held until the transaction ends."""
    wallet: Wallet | None = _WALLET.one(player.pk, locked=True)
    if wallet is None:
        raise NotSignedIn(NO_ACCOUNT)
    player.wallet = wallet
    return wallet


class Book:
    """Movements on locked wallets, collected so that they are written in few statements."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.receipts: list[StoredReceipt] = []
        self.wallets: dict[int, Wallet] = {}
        self.has_settled = False

    def sign(self, wallet: Wallet, record: object, next_commitment: str | None) -> None:
        """A receipt for `record` as it now stands. Call it after the chips have moved."""
        self.wallets[wallet.pk] = wallet
        wallet.serial += 1
        note = signing.sign(wallet, record, next_commitment)
        storage_limits.count(wallet, note)
        self.receipts.append(
            StoredReceipt(wallet_id=wallet.pk, epoch=wallet.epoch, serial=wallet.serial, note=note)
        )

    @property
    def notes(self) -> tuple[str, ...]:
        """None of these may leave the house before the transaction has committed."""
        return tuple(receipt.note for receipt in self.receipts)

    def grant(self, wallet: Wallet, amount: int) -> Entry:
        self._post(wallet, Entry.Kind.GRANT, amount, None)
        return self.entries[-1]

    def stake(self, wallet: Wallet, ref: str, amount: int) -> None:
        if not wallet.player.is_active:
            raise Refusal(SUSPENDED)
        if amount > wallet.balance:
            balance = chips_text(wallet.balance, grouped=True)
            raise Refusal.of(
                "over_balance",
                "That is more than your balance of {balance} chips.",
                "stake",
                balance=balance,
            )
        self._post(wallet, Entry.Kind.STAKE, -amount, ref)

    def refund(self, wallet: Wallet, ref: str, amount: int) -> None:
        self._post(wallet, Entry.Kind.REFUND, amount, ref)

    def settle(
        self, wallet: Wallet, ref: str, *, game: str, stake: int, payout: int, expected: int
    ) -> None:
        tally.add(wallet.tally, game, tally.Totals(1, stake, payout, expected))
        self.has_settled = True
        self._post(wallet, Entry.Kind.PAYOUT, payout, ref)

    def _post(self, wallet: Wallet, kind: str, amount: int, ref: str | None) -> None:
        self.wallets[wallet.pk] = wallet
        if amount:
            wallet.balance += amount
            self.entries.append(Entry(wallet_id=wallet.pk, kind=kind, amount=amount, ref=ref))


@contextmanager
def open_book() -> Iterator[Book]:
    book = Book()
    yield book
    prepared_writes.insert(book.entries, "wallet", "kind", "amount", "ref", "at")
    if book.entries:
        written_in_this_request.set(True)
    prepared_writes.insert(book.receipts, "wallet", "epoch", "serial", "note")
    tallies = ["tally"] if book.has_settled else []  # a regular's is kilobytes of JSON
    prepared_writes.update(book.wallets.values(), "balance", "epoch", "serial", "room", *tallies)
