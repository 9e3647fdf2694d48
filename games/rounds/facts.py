"""What a page shows, restated as data for the browser's witness."""

from typing import Any

import orjson
from django.utils import timezone

from games.accounts.models import Player
from games.rounds.models import PublicPair


def facts(player: Player, pair: PublicPair | None = None, **shown: Any) -> str:
    if pair:
        shown["pair"] = {
            name: getattr(pair, name) for name in ("commitment", "next_commitment", "client_seed")
        }
    return orjson.dumps({"account": player.public_id, "now": timezone.now(), **shown}).decode()
