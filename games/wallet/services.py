from django.db import transaction

from games.accounts.ledger import lock_wallet, open_book
from games.accounts.models import STARTING_CHIPS, SUSPENDED, Entry, Player, Wallet
from games.accounts.services import REFILL_BELOW
from games.fair.amounts import CHIP
from games.fair.messages import Message
from games.fair.refusal import Refusal
from games.rounds import seeds
from games.rounds.records import grant_record


def why_no_refill(wallet: Wallet) -> str:
    """Empty when a refill is on offer."""
    if not wallet.player.is_active:
        return SUSPENDED
    if wallet.balance >= REFILL_BELOW:
        return Message(
            "too_rich_to_refill",
            "A free refill is offered when you have fewer than {chips} chips.",
            chips=REFILL_BELOW // CHIP,
        )
    if wallet.rounds.filter(payout=None).exists():
        return Message(
            "round_open",
            "Finish your open round first; a refill is offered when nothing is in play.",
        )
    if wallet.crash_bets.filter(payout=None).exists():
        return Message(
            "crash_bet_open",
            "Your crash bet is still open or waiting; a refill is offered when nothing is in play.",
        )
    return ""


@transaction.atomic
def refill(*, player: Player) -> None:
    wallet = lock_wallet(player)
    latest = wallet.entries.order_by("-id").values_list("kind", flat=True)[:2]
    if len(latest) == 2 and latest[0] == Entry.Kind.GRANT:
        return  # just refilled: the same request again
    if reason := why_no_refill(wallet):
        raise Refusal(reason)
    with open_book() as book:
        grant = book.grant(wallet, STARTING_CHIPS - wallet.balance)
        book.sign(wallet, grant_record(grant), seeds.next_commitment(wallet))
