"""What a page shows, restated as data for the browser's witness."""

import msgspec
from django.utils import timezone

from games.accounts.models import Player
from games.rounds.models import PublicPair


def facts(player: Player, pair: PublicPair | None = None, **shown: object) -> str:
    if pair:
        shown["pair"] = {
            name: getattr(pair, name) for name in ("commitment", "next_commitment", "client_seed")
        }
    now = timezone.now().isoformat()
    return msgspec.json.encode({"account": player.public_id, "now": now, **shown}).decode()
