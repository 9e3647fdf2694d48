from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from games.accounts import tokens
from games.accounts.ledger import lock_wallet
from games.accounts.models import USERNAME_TAKEN, Player
from games.fair.amounts import CHIP
from games.fair.refusal import Refusal

REFILL_BELOW = 10 * CHIP


def create_guest() -> Player:
    return Player.objects.create_with_wallet()


@transaction.atomic
def create_guest_with_token() -> tuple[Player, str]:
    guest = create_guest()
    return guest, tokens.issue(guest)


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
    with transaction.atomic():
        lock_wallet(player)  # before the player's row, as a deletion takes them
        unchanged = Player.objects.filter(pk=player.pk, password=player.password)
        if not unchanged.update(password=hashed):
            return False
        tokens.revoke_all(player)
    player.password = hashed
    return True
