"""Every movement of chips. Callers hold a transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.core.signals import request_started
from django.dispatch import receiver

from games.accounts import tally
from games.accounts.models import SUSPENDED, Entry, Player, Wallet
from games.fair.amounts import chips_text
from games.fair.refusal import Refusal

# Once a request has written an entry, a later failure cannot say whether it was committed.
written_in_this_request = ContextVar("written_in_this_request", default=False)


@receiver(request_started)
def _nothing_written_yet(**_: object) -> None:
    written_in_this_request.set(False)


def lock_wallet(player: Player) -> Wallet:
    """The player's wallet, freshly read and held until the transaction ends."""
    try:
        wallet = Wallet.objects.select_for_update().get(player=player)
    except Wallet.DoesNotExist:
        raise Refusal.of("no_account", "This account no longer exists.") from None
    player.wallet = wallet
    return wallet


class Book:
    """Movements on locked wallets, collected so that they are written in few statements."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.wallets: dict[int, Wallet] = {}

    def grant(self, wallet: Wallet, amount: int) -> None:
        self._post(wallet, Entry.Kind.GRANT, amount, None)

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
        self._post(wallet, Entry.Kind.PAYOUT, payout, ref)

    def _post(self, wallet: Wallet, kind: str, amount: int, ref: str | None) -> None:
        self.wallets[wallet.pk] = wallet
        if amount:
            wallet.balance += amount
            self.entries.append(Entry(wallet=wallet, kind=kind, amount=amount, ref=ref))


@contextmanager
def open_book() -> Iterator[Book]:
    book = Book()
    yield book
    if Entry.objects.bulk_create(book.entries):
        written_in_this_request.set(True)
    for wallet in book.wallets.values():
        wallet.save(update_fields=["balance", "tally"])
