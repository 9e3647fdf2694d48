"""What a page shows, restated as data for the browser's witness."""

from collections.abc import Sequence

import msgspec
from django.utils import timezone

from games.accounts import signing
from games.accounts.models import Player, Wallet
from games.rounds import reveal_mark
from games.rounds.models import PublicPair


def receipts_to_send(wallet: Wallet, committed: Sequence[str] = ()) -> tuple[int, Sequence[str]]:
    """Those that this request has committed, or without any the latest, after the last one's serial."""
    if committed:
        reveal_mark.follow_play()
    serial, receipts = (wallet.serial, committed) if committed else signing.latest(wallet)
    for note in receipts:
        reveal_mark.before_sending(note)
    return serial, receipts


def heading(player: Player, serial: int, **signed: object) -> dict[str, object]:
    """Whose facts these are, of what moment, and how far the house has signed."""
    key, epoch = str(signing.signer().key), player.wallet.epoch
    return {
        "account": player.public_id,
        "now": timezone.now().isoformat(),
        "signed": {"key": key, "epoch": epoch, "serial": serial, **signed},
    }


def facts(
    player: Player, pair: PublicPair | None = None, *, receipts: Sequence[str] = (), **shown: object
) -> str:
    """`receipts` are those that this request has committed. Without any, the latest are read."""
    serial, receipts = receipts_to_send(player.wallet, receipts)
    if pair:
        shown["pair"] = {
            name: getattr(pair, name) for name in ("commitment", "next_commitment", "client_seed")
        }
    return msgspec.json.encode(heading(player, serial, receipts=receipts) | shown).decode()
