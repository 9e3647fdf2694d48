"""Removing players: at their own request, and guests who never played."""

from datetime import timedelta

from django.contrib.admin.models import LogEntry
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.ledger import lock_wallet
from games.accounts.models import Entry, Player, Usage, Wallet
from games.crash.models import CrashBet
from games.fair.refusal import Refusal
from games.rounds.models import Round

UNPLAYED_GUESTS_STAY = timedelta(days=30)
BATCH = 200


@transaction.atomic
def delete_account(*, player: Player) -> None:
    wallet = lock_wallet(player)
    if wallet.crash_bets.filter(payout=None).exists():
        raise Refusal.of(
            "crash_bet_open", "You have a crash bet open. Withdraw it, or let its round end, first."
        )
    _erase([player.pk])


def tidy() -> int:
    """Clear away what has lapsed. Returns how many guests went."""
    SessionStore.clear_expired()
    Usage.objects.filter(until__lt=timezone.now()).delete()
    cleared = 0
    while batch := list(_unplayed().values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            list(Wallet.objects.select_for_update().filter(player__in=batch).order_by("id"))
            # Asked again under the locks, since one of them may just have placed a first bet.
            batch = list(_unplayed().filter(pk__in=batch).values_list("pk", flat=True))
            _erase(batch)
        cleared += len(batch)
    return cleared


def _unplayed() -> QuerySet[Player]:
    played = (Exists(kind.objects.filter(wallet=OuterRef("wallet"))) for kind in (Round, CrashBet))
    old = Player.objects.filter(username=None, joined_at__lt=timezone.now() - UNPLAYED_GUESTS_STAY)
    return old.filter(*(~each for each in played))


def _erase(players: list[int]) -> None:
    wallets = list(Wallet.objects.filter(player__in=players).values_list("pk", flat=True))
    Player.objects.filter(pk__in=players).delete()
    Entry.objects.filter(wallet__in=wallets).delete()  # the ledger allows it only now
    LogEntry.objects.filter(content_type__model="player", object_id__in=map(str, players)).delete()
