"""What a page shows, restated as data for the browser's witness."""

from collections.abc import Sequence

import msgspec
from django.utils import timezone

from games.accounts import signing
from games.accounts.models import Player
from games.rounds.models import PublicPair


def facts(
    player: Player, pair: PublicPair | None = None, *, receipts: Sequence[str] = (), **shown: object
) -> str:
    """`receipts` are those that this request has committed. Without any, the latest are read."""
    wallet = player.wallet
    serial, receipts = (wallet.serial, receipts) if receipts else signing.latest(wallet)
    key = str(signing.signer().key)
    shown["signed"] = {"key": key, "epoch": wallet.epoch, "serial": serial, "receipts": receipts}
    if pair:
        shown["pair"] = {
            name: getattr(pair, name) for name in ("commitment", "next_commitment", "client_seed")
        }
    now = timezone.now().isoformat()
    return msgspec.json.encode({"account": player.public_id, "now": now, **shown}).decode()
