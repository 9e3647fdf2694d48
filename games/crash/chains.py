"""Making and salting chains, and taking each round's hash from them."""

import logging
import secrets
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.crash import beacons, clock, rules
from games.crash.models import Chain, Checkpoint, Table
from games.fair.chain import walk
from games.fair.messages import Message
from games.fair.refusal import Refusal

log = logging.getLogger("fairhand.chains")

SELF = "self"
DEFAULT_LENGTH = 1_000_000
RUNNING_OUT = 150_000  # rounds: about a month of unbroken play
LEAD = timedelta(days=1)  # from publishing a chain to its salt, for others to keep a copy
LEAD_WHEN_CLOSED = timedelta(hours=1)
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
    chain.salted_at = now = clock.moment(clock.now())
    if number := beacons.drand_round(chain.salt_source):
        chain.salt_signature = beacons.drand_signature(number, value)
        chain.salt = beacons.drand_randomness(chain.salt_signature)
    else:
        chain.salt = beacons.block_hash(value, chain.published_at, now)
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
    return chain


def latest_chain() -> Chain | None:
    """The one in play, or the last that was."""
    return Chain.objects.exclude(first_round=None).order_by("-first_round").first()


def successors() -> QuerySet[Chain]:
    """Chains that have not begun. One that a later chain has overtaken counts only once salted."""
    unbegun = Chain.objects.filter(first_round=None, retired_at=None).order_by("id")
    latest = latest_chain()
    return unbegun.exclude(salt=None, pk__lt=latest.pk) if latest else unbegun


def chain_for(number: int) -> Chain | None:
    """The chain that gives this round, the next to be drawn. None closes the table."""
    latest = latest_chain()
    if latest and not latest.retired_at and number <= (last := latest.last_round or 0):
        if last - number < RUNNING_OUT:
            _see_to_a_successor(LEAD)
        return latest
    successor = successors().exclude(salt=None).first()
    if successor is None:
        # A house that has promised public salts must not quietly go back to its own.
        has_promised = latest.salt_source != SELF if latest else Chain.objects.exists()
        if settings.IS_PUBLIC or has_promised:
            _see_to_a_successor(LEAD_WHEN_CLOSED)
            return None
        successor = make_chain(length=DEFAULT_LENGTH, source=SELF)
    successor.first_round = number
    successor.save(update_fields=["first_round"])
    return successor


def _see_to_a_successor(lead: timedelta) -> None:
    """A house could try salts until it liked one, so a public site waits for drand's."""
    if settings.IS_PUBLIC and not successors().exists():
        number = beacons.drand_round_after(clock.moment(clock.now()) + lead)
        chain = make_chain(length=DEFAULT_LENGTH, source=f"drand:{number}")
        transaction.on_commit(lambda: log.warning(how_to_salt(chain)))


def remind_of_salts() -> None:
    for chain in successors().filter(salt=None):
        log.warning(how_to_salt(chain))


def how_to_salt(chain: Chain) -> str:
    """For the operator, ending in the command."""
    if number := beacons.drand_round(chain.salt_source):
        when = f"From {beacons.utc_text(beacons.drand_due(number))} UTC"
        value = f'"$(curl -s {beacons.drand_address(number)})"'
    else:
        when, value = f"Once block {chain.salt_source.partition(':')[2]} is mined", "HEADER"
    return (
        f"Crash chain {chain.pk} cannot be played until it has its salt. {when}, run with this "
        f"site's settings: fairhand chain salt --chain {chain.pk} {value}"
    )


def why_closed() -> Message:
    """For players, whenever the table has no chain to play."""
    sources = successors().filter(salt=None).values_list("salt_source", flat=True)
    if number := min(filter(None, map(beacons.drand_round, sources)), default=None):
        return Message(
            "table_closed",
            "This table is closed until {due!s} UTC, when drand publishes its chain's salt. "
            "It opens once the house has entered that.",
            due=beacons.utc_text(beacons.drand_due(number)),
        )
    return Message(
        "table_closed", "This table is closed until its next chain has been given a public salt."
    )


def hash_of(chain: Chain, number: int) -> str:
    assert chain.first_round is not None
    position = number - chain.first_round + 1
    nearest = chain.checkpoints.filter(position__gte=position).order_by("position")[0]
    return walk(nearest.secret, nearest.position - position)
