"""Making and salting chains, and taking each round's hash from them."""

import secrets
from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from games.crash import beacons, clock, rules
from games.crash.models import Chain, Checkpoint, Table
from games.fair.chain import walk
from games.fair.refusal import Refusal

SELF = "self"
SELF_SALTED_LENGTH = 1_000_000
STRIDE = 2_000  # links between checkpoints: about a millisecond of hashing for each round


def make_chain(*, length: int, source: str, progress: Callable[[int], object] = int) -> Chain:
    """Hash a new secret `length` times, keep checkpoints, and publish the terminating hash."""
    if not 1 <= length <= rules.LONGEST_CHAIN:
        raise Refusal.of(
            "chain_length", "A chain has from 1 to {most:,} rounds.", most=rules.LONGEST_CHAIN
        )
    beacons.check_still_to_come(source, clock.moment(clock.now()))
    link, kept = secrets.token_hex(32), []
    for position in range(length, 0, -STRIDE):
        kept.append((position, link))
        link = walk(link, min(STRIDE, position))
        progress(min(STRIDE, position))

    with transaction.atomic():
        now = clock.moment(clock.now())
        beacons.check_still_to_come(source, now)  # again, since hashing takes time
        chain = Chain(terminating_hash=link, length=length, salt_source=source, published_at=now)
        if source == SELF:
            chain.salt, chain.salted_at = secrets.token_hex(32), now
        chain.save()
        for start in range(0, len(kept), 500):
            Checkpoint.objects.bulk_create(
                Checkpoint(chain=chain, position=position, secret=secret)
                for position, secret in kept[start : start + 500]
            )
    return chain


@transaction.atomic
def salt_chain(*, value: str, chain_id: int | None = None) -> Chain:
    Table.objects.filter(slug=rules.CHAIN.slug).update(due_at=0)  # locks it, and wakes it if closed
    chain = with_salt(value=value, chain_id=chain_id)
    chain.save()
    return chain


@transaction.atomic
def with_salt(*, value: str, chain_id: int | None = None) -> Chain:
    """The waiting chain as `value` would leave it. Nothing is saved."""
    waiting = Chain.objects.select_for_update().filter(salt=None, retired_at=None)
    found = list(waiting if chain_id is None else waiting.filter(pk=chain_id))
    if not found:
        raise Refusal.of(
            "no_chain_waiting",
            "No such chain is waiting for a salt. A chain is salted once, and for good.",
        )
    if len(found) > 1:
        raise Refusal.of(
            "several_chains_waiting",
            "Several chains are waiting for a salt. Name one with --chain.",
        )
    (chain,) = found
    chain.salt = beacons.salt_from(chain.salt_source, value, chain.published_at)
    if (
        other := Chain.objects.filter(salt=chain.salt)
        .exclude(salt_source=chain.salt_source)
        .first()
    ):
        raise Refusal.of(
            "salt_of_another",
            "That is the value of {other}, and this chain waits for {source}.",
            other=other.salt_source,
            source=chain.salt_source,
        )
    chain.salted_at = timezone.now()
    return chain


def latest_chain() -> Chain | None:
    """The one in play, or the last that was."""
    return Chain.objects.exclude(first_round=None).order_by("-first_round").first()


def chain_for(number: int) -> Chain | None:
    """The chain that gives this round, the next to be drawn. None closes the table."""
    latest = latest_chain()
    if latest and not latest.retired_at and number <= (latest.last_round or 0):
        return latest
    waiting = Chain.objects.filter(first_round=None, retired_at=None).order_by("id")
    successor = waiting.exclude(salt=None).first()
    if successor is None:
        # A house that has promised public salts must not quietly go back to its own.
        if latest.salt_source != SELF if latest else Chain.objects.exists():
            return None
        successor = make_chain(length=SELF_SALTED_LENGTH, source=SELF)
    successor.first_round = number
    successor.save(update_fields=["first_round"])
    return successor


def hash_of(chain: Chain, number: int) -> str:
    assert chain.first_round is not None
    position = number - chain.first_round + 1
    nearest = chain.checkpoints.filter(position__gte=position).order_by("position")[0]
    return walk(nearest.secret, nearest.position - position)
