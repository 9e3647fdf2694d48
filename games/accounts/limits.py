"""Rate limits. The counts are in the database, so they hold across processes and servers."""

import ipaddress
import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from math import ceil
from typing import cast

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.accounts import db_timeouts, prepared_writes
from games.accounts.models import Usage
from games.fair.messages import Message, phrase
from games.ui.pools import View

log = logging.getLogger("fairhand.limits")


@dataclass(frozen=True, eq=False)
class Limit:
    what: str
    most: int
    window: timedelta


PASSWORDS = Limit(phrase("password attempts from your address"), 30, timedelta(minutes=5))
# Above what one address is allowed, so that one address cannot lock a player out.
USERNAME = Limit(phrase("attempts to sign in to that account"), 100, timedelta(minutes=5))
GUESTS = Limit(phrase("new guests from your address"), 200, timedelta(hours=1))
WORK = Limit(phrase("checks and calculations from your address"), 600, timedelta(minutes=1))
LONG = 10  # what an audit, a replay, an export or a chain walk counts for against WORK


class TooOften(Exception):
    def __init__(self, limit: Limit, seconds: int) -> None:
        self.message = Message(
            "too_often",
            "There have been too many {what}. Try again in {wait}.",
            what=limit.what,
            wait=wait_text(seconds),
        )
        super().__init__(self.message)
        self.seconds = seconds


def wait_text(seconds: int) -> Message:
    """
    >>> wait_text(299), wait_text(3_599), wait_text(18_661)
    ('299 s', '1 h 0 min', '5 h 12 min')
    """
    if seconds <= 300:
        return phrase("{seconds} s", seconds=seconds)
    hours, minutes = divmod(ceil(seconds / 60), 60)
    if not hours:
        return phrase("{minutes} min", minutes=minutes)
    return phrase("{hours} h {minutes} min", hours=hours, minutes=minutes)


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy appends its peer, so anything further left is the client's own claim."""
    forwarded: list[str] = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    hops = [*forwarded, request.META.get("REMOTE_ADDR", "")]
    text = hops[-settings.PROXIES - 1 :][0].strip() or hops[-1]
    # Some proxies add the client's port, which changes with every connection.
    if text.startswith("[") or text.count(":") == 1:
        text = text.partition("]")[0].removeprefix("[") if "]" in text else text.partition(":")[0]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return hops[-1]
    if isinstance(address, ipaddress.IPv6Address):  # one subscriber has a whole /64
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return str(address)


def _key(limit: Limit, who: str) -> str:
    return salted_hmac(limit.what, who, algorithm="sha256").hexdigest()


Payer = tuple[Limit, str]  # and who is counted against it


class Counts:
    """What some payers have used, read together. `lock` them before adding and saving."""

    def __init__(self, payers: Iterable[Payer]) -> None:
        now = timezone.now()
        self.usages = {payer: Usage(_key(*payer), 0, now) for payer in set(payers)}
        self._read(Usage.objects.all())

    def lock(self) -> None:
        in_order = sorted(self.usages.values(), key=lambda usage: usage.key)
        prepared_writes.insert_if_new(in_order, "key", "used", "until")
        self._read(Usage.objects.select_for_update().order_by("key"))

    def _read(self, rows: QuerySet[Usage]) -> None:
        self.now = timezone.now()
        by_key = {usage.key: usage for usage in self.usages.values()}
        for key, used, until in rows.filter(key__in=by_key).values_list("key", "used", "until"):
            by_key[key].used, by_key[key].until = used, until

    def seconds_to_wait(self, payer: Payer) -> int:
        """0 below the limit."""
        usage = self.usages[payer]
        if usage.used < payer[0].most:
            return 0
        return max(0, ceil((usage.until - self.now).total_seconds()))

    def add(self, payer: Payer, amount: int) -> None:
        usage, limit = self.usages[payer], payer[0]
        if usage.until <= self.now or not usage.used:
            usage.used, usage.until = 0, self.now + limit.window
        usage.used += amount
        if usage.used >= limit.most:
            log.warning("a limit is reached: %s (%s)", limit.what, usage.key[:8])

    def save(self) -> None:
        prepared_writes.update(self.usages.values(), "used", "until")


def spend(limit: Limit, who: str, amount: int = 1) -> None:
    """Raises `TooOften` once `who` is past the limit."""
    if not settings.RATE_LIMITS:
        return
    payer = limit, who
    counts = Counts([payer])
    if seconds := counts.seconds_to_wait(payer):  # a refused flood takes no write lock
        raise TooOften(limit, seconds)
    with transaction.atomic():
        counts.lock()
        if seconds := counts.seconds_to_wait(payer):
            raise TooOften(limit, seconds)
        counts.add(payer, amount)
        counts.save()


def spend_on_work(request: HttpRequest, amount: int) -> None:
    """The verifier and the odds pages work without a database, and then go uncounted."""
    db_timeouts.query_or(lambda: spend(WORK, client_address(request), amount), None)


def _counted(count: Callable[[HttpRequest], None]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def counted(request: HttpRequest, /, *args: object, **kwargs: object) -> HttpResponseBase:
            count(request)
            return view(request, *args, **kwargs)

        return cast(View, counted)

    return decorate


def costs(amount: int, *, posted: int | None = None) -> Callable[[View], View]:
    """For a view that checks or calculates: what each request counts for against WORK."""
    by_method: dict[str | None, int] = {"POST": posted or amount}
    return _counted(lambda request: spend_on_work(request, by_method.get(request.method, amount)))


def takes_a_password(view: View) -> View:
    def count(request: HttpRequest) -> None:
        if request.method == "POST":
            spend(PASSWORDS, client_address(request))

    return _counted(count)(view)
