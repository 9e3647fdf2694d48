"""Bearer tokens. One is 256 random bits, so a plain hash keeps it safe and can be looked up."""

import hashlib
import secrets
from collections.abc import Iterable

from django.db import transaction

from games.accounts.access import player_by_digest
from games.accounts.ledger import lock_wallet
from games.accounts.models import AccessToken, Player
from games.fair.fields import Field
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal, Stale, quoted

PREFIX = "fh_"  # before 64 hex digits, which the log hides as it hides seeds
MOST, LONGEST_NAME = 10, 40
BAD_TOKEN = Message(
    "bad_token", "That token is not in force. It is mistyped or revoked, or its account is gone."
)


def bearer(authorization: str) -> str | None:
    """The token of an `Authorization` header. Any other scheme is a proxy's business.

    >>> bearer("bearer  fh_1f"), bearer("Bearer"), bearer("Basic eDp5"), bearer("")
    ('fh_1f', '', None, None)
    """
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue(player: Player, name: str = "") -> str:
    """The token itself, which cannot be had again."""
    token = PREFIX + secrets.token_hex(32)
    AccessToken.objects.create(player=player, digest=_digest(token), name=name)
    return token


def owner(token: str) -> Player | None:
    return player_by_digest(_digest(token))


def owners(tokens: Iterable[str]) -> dict[str, Player]:
    """In one query, each with their wallet. A token that is not in force is left out."""
    asked = {_digest(token): token for token in tokens}
    if not asked:
        return {}
    found = AccessToken.objects.filter(digest__in=asked).select_related("player__wallet")
    return {asked[row.digest]: row.player for row in found.defer("player__wallet__tally")}


def _name(text: str) -> str:
    if len(text) > LONGEST_NAME or not text.isprintable():
        raise Refusal.of(
            "bad_token_name", "Use at most {most} characters, on one line.", most=LONGEST_NAME
        )
    return text


NAME = Field("name", phrase("Name of the token"), _name, required=True)


@transaction.atomic
def make(*, player: Player, name: str) -> str:
    """A player's tokens differ in name, so the same form again makes no second one."""
    lock_wallet(player)
    if not Player.objects.filter(pk=player.pk, password=player.password).exists():
        raise Stale.of("password_changed", "Your password was just changed somewhere else.")
    names = list(player.tokens.values_list("name", flat=True))
    if name in names:
        raise Stale.of(
            "token_name_taken",
            "You already have a token named {name}. If you did not copy it, revoke it and make another.",
            NAME.name,
            name=quoted(name),
        )
    if len(names) >= MOST:
        raise Refusal.of(
            "too_many_tokens", "You can have {most} tokens. Revoke one first.", NAME.name, most=MOST
        )
    return issue(player, name)


def revoke(*, player: Player, token_id: str) -> None:
    for token in player.tokens.all():
        if str(token.pk) == token_id:
            token.delete()


@transaction.atomic
def revoke_all(player: Player) -> None:
    """With a new password. The lock keeps one from being made under the old password meanwhile."""
    lock_wallet(player)
    player.tokens.all().delete()
