from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from games.accounts.models import USERNAME_TAKEN, Player
from games.fair.amounts import CHIP
from games.fair.refusal import Refusal

REFILL_BELOW = 10 * CHIP


def create_guest() -> Player:
    return Player.objects.create_with_wallet()


def take_username(*, player: Player, username: str, password: str) -> None:
    """Turn a guest into a named player, who keeps everything."""
    hashed = make_password(password)
    try:
        with transaction.atomic():
            guest = Player.objects.filter(pk=player.pk, username=None)
            if not guest.update(username=username, password=hashed):
                raise Refusal.of(
                    "already_named", "This account already has a username.", "username"
                )
    except IntegrityError:
        raise Refusal(USERNAME_TAKEN, "username") from None
    player.username, player.password = username, hashed


def change_password(*, player: Player, password: str) -> bool:
    """False if another request has changed it since `player` was read."""
    hashed = make_password(password)
    if not Player.objects.filter(pk=player.pk, password=player.password).update(password=hashed):
        return False
    player.password = hashed
    return True
