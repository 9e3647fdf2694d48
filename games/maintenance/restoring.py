"""Making a restored backup safe. Its secrets may have been revealed since it was made."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from games.accounts.ledger import open_book
from games.accounts.models import AccessToken, Wallet, new_public_id
from games.crash import tables
from games.crash.models import Chain, CrashBet, CrashRound
from games.crash.records import bet_record
from games.crash.rules import TABLES
from games.maintenance import older_copies
from games.rounds import seeds
from games.rounds.models import Pair, Round
from games.rounds.records import round_record


@transaction.atomic
def make_safe() -> int:
    """Returns how many open rounds and bets were refunded."""
    held = [tables.lock_table(slug) for slug in TABLES]
    refunded = sum(map(_begin_anew, list(Wallet.objects.values_list("pk", flat=True))))

    # A round in flight may have paid someone already, and they are owed its proof.
    rounds, stage = CrashRound.objects, CrashRound.Stage
    for flying in rounds.filter(stage=stage.FLYING):
        tables.end_flight(flying)
    rounds.filter(stage__in=[stage.BETTING, stage.NEXT]).update(stage=stage.VOID)
    Chain.objects.filter(retired_at=None).update(retired_at=timezone.now())
    for table in held:
        table.number = rounds.filter(table=table.slug).aggregate(last=Max("number"))["last"] or 0
        table.due_at = 0
        tables.mark_changed(table)
    # A token may have been revoked since. A nameless one cannot have been, and is its guest's only key.
    AccessToken.objects.exclude(name="").delete()
    older_copies.pass_every_mark()
    return refunded


def _begin_anew(wallet_id: int) -> int:
    """A new epoch, since the serials after the backup's last may have been sent already."""
    held = Wallet.objects.select_for_update(of=["self"]).select_related("player")
    wallet = held.get(pk=wallet_id)
    announced = seeds.next_commitment(wallet)
    restore = {"type": "restore", "previous_epoch": wallet.epoch, "last_serial": wallet.serial}
    wallet.epoch, wallet.serial = new_public_id(), 0
    wagers: list[Round | CrashBet] = [
        *wallet.rounds.filter(payout=None),
        *wallet.crash_bets.filter(payout=None),
    ]
    with open_book() as book:
        book.sign(wallet, restore, announced)
        for wager in wagers:
            wager.status, wager.payout = "void", wager.stake
            wager.save(update_fields=["status", "payout"])
            book.refund(wallet, wager.public_id, wager.stake)
            book.sign(wallet, _record(wager), announced)

        # The next seed is opened and revealed too, so that the chain of announcements has no break.
        for pair in list(wallet.pairs.filter(revealed_at=None).order_by("id")):
            if pair.stage == Pair.Stage.NEXT:
                seeds.sign_pair(book, wallet, seeds.open_pair(pair, None))
            seeds.reveal(pair)
            seeds.sign_pair(book, wallet, pair)
    return len(wagers)


def _record(wager: Round | CrashBet) -> object:
    if isinstance(wager, Round):
        return round_record(wager, wager.pair.commitment)
    return bet_record(wager)
