"""Making a restored backup safe. Its secrets may have been revealed since it was made."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from games.accounts.ledger import open_book
from games.accounts.models import Wallet
from games.crash import tables
from games.crash.models import Chain, CrashBet, CrashRound
from games.crash.rules import TABLES
from games.rounds import seeds
from games.rounds.models import Pair, Round, Wager


@transaction.atomic
def make_safe() -> int:
    """Returns how many open rounds and bets were refunded."""
    held = [tables.lock_table(slug) for slug in TABLES]
    wagers: list[Wager] = [
        *Round.objects.filter(payout=None),
        *CrashBet.objects.filter(payout=None),
    ]
    for wager in wagers:
        wager.status, wager.payout = "void", wager.stake
        wager.save(update_fields=["status", "payout"])
        with open_book() as book:
            wallet = Wallet.objects.select_for_update().get(pk=wager.serializable_value("wallet"))
            book.refund(wallet, wager.public_id, wager.stake)

    # The next seed is opened and revealed too, so that the chain of announcements has no break.
    for pair in Pair.objects.filter(stage=Pair.Stage.ACTIVE):
        seeds.reveal(pair)
    for pair in list(Pair.objects.filter(stage=Pair.Stage.NEXT)):
        seeds.reveal(seeds.open_pair(pair, None))

    # A round in flight may have paid someone already, and they are owed its proof.
    rounds, stage = CrashRound.objects, CrashRound.Stage
    rounds.filter(stage=stage.FLYING).update(stage=stage.CRASHED)
    rounds.filter(stage__in=[stage.BETTING, stage.NEXT]).update(stage=stage.VOID)
    Chain.objects.filter(retired_at=None).update(retired_at=timezone.now())
    for table in held:
        table.number = rounds.filter(table=table.slug).aggregate(last=Max("number"))["last"] or 0
        table.due_at = 0
        tables.mark_changed(table)
    return len(wagers)
