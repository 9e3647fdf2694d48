from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from games.accounts.ledger import open_book
from games.accounts.models import USERNAME_TAKEN, Player, Wallet
from games.fair.amounts import CHIP
from games.fair.refusal import Refusal

STARTING_CHIPS = 1_000 * CHIP
REFILL_BELOW = 10 * CHIP


@transaction.atomic
def create_guest() -> Player:
    player = Player.objects.create(password=make_password(None))
    with open_book() as book:
        book.grant(Wallet.objects.create(player=player), STARTING_CHIPS)
    return player


@transaction.atomic
def create_operator(*, username: str, password: str | None) -> Player:
    player = create_guest()
    player.username, player.password, player.is_staff = username, make_password(password), True
    player.save()
    return player


def take_username(*, player: Player, username: str, password: str) -> None:
    """Turn a guest into a named player, who keeps everything."""
    hashed = make_password(password)
    try:
        with transaction.atomic():
            guest = Player.objects.filter(pk=player.pk, username=None)
            if not guest.update(username=username, password=hashed):
                raise Refusal("This account already has a username.", "username")
    except IntegrityError:
        raise Refusal(USERNAME_TAKEN, "username") from None
    player.username, player.password = username, hashed
