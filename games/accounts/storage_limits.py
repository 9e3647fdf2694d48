"""What an account and an address may store in a day.

Every change has a receipt, so receipts are what is counted. A wallet takes its `room` from the two
limits a portion at a time, and uses it up on its own row, which each move writes anyway.
"""

from collections.abc import Mapping
from datetime import timedelta
from itertools import chain

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from games.accounts import limits
from games.accounts.limits import Counts, Limit, Payer
from games.accounts.models import Player, Wallet
from games.fair.messages import Message, phrase
from games.fair.refusal import Later

KB, MB, DAY = 1_000, 1_000_000, timedelta(days=1)

ACCOUNT = Limit(phrase("moves stored for your account today"), 250 * MB, DAY)
ADDRESS = Limit(phrase("moves stored from your address today"), 1_000 * MB, DAY)
_REACHED = {
    ACCOUNT: phrase("Your account has stored as much play as one day allows."),
    ADDRESS: phrase("Players at your network address have stored as much play as one day allows."),
}
PORTION = 100 * KB
BYTES_BESIDE_A_RECEIPT = 800  # its round, bet or pair, its ledger entries, and their indexes
NEW_GUEST = 4 * KB  # with its session


def count(wallet: Wallet, note: str) -> None:
    """It never refuses: whatever has begun must be able to end. Room that is lacking is owed."""
    if settings.RATE_LIMITS:
        wallet.room -= len(note.encode()) + BYTES_BESIDE_A_RECEIPT


def count_guest(request: HttpRequest) -> None:
    """Raises `TooOften` past the address's limit."""
    limits.spend(ADDRESS, limits.client_address(request), NEW_GUEST)


def why_no_room(request: HttpRequest, player: Player) -> Later | None:
    """Ask before anything that a player could repeat without end. It takes more room if there is any."""
    return without_room({player: request}).get(player)


def without_room(asking: Mapping[Player, HttpRequest]) -> dict[Player, Later]:
    """`why_no_room` for many, in the same few statements."""
    payers = {
        player: [(ACCOUNT, player.public_id), (ADDRESS, limits.client_address(request))]
        for player, request in asking.items()
        if settings.RATE_LIMITS and player.wallet.room <= 0
    }
    if not payers:
        return {}
    counts = Counts(chain(*payers.values()))  # a refused flood takes no write lock
    refused = {player: why for player in payers if (why := _why_not(counts, payers[player]))}
    if wanting := {player: payers[player] for player in payers if player not in refused}:
        refused |= _take_room(counts, wanting)
    return refused


@transaction.atomic
def _take_room(counts: Counts, payers: dict[Player, list[Payer]]) -> dict[Player, Later]:
    """Returns those whose limit was reached just now."""
    players = {player.wallet.pk: player for player in payers}
    lacking = Wallet.objects.select_for_update().filter(pk__in=players, room__lte=0).order_by("id")
    rooms = {players[pk]: room for pk, room in lacking.values_list("pk", "room")}
    counts.lock()
    refused = {}
    for player, room in rooms.items():
        if why := _why_not(counts, payers[player]):
            refused[player] = why
            continue
        for payer in payers[player]:
            counts.add(payer, PORTION - room)
    counts.save()
    given = [player.wallet.pk for player in rooms if player not in refused]
    Wallet.objects.filter(pk__in=given).update(room=PORTION)
    return refused


def _why_not(counts: Counts, payers: list[Payer]) -> Later | None:
    longest = max(payers, key=counts.seconds_to_wait)
    seconds = counts.seconds_to_wait(longest)
    return _refusal(longest[0], seconds) if seconds else None


def _refusal(limit: Limit, seconds: int) -> Later:
    message = Message(
        "no_room_today",
        "{why} You can play on in {wait}. Until then you can still finish an open round "
        "(without skips), rotate to check your rounds, and export them.",
        why=_REACHED[limit],
        wait=limits.wait_text(seconds),
    )
    return Later(message, seconds)
