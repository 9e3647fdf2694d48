"""Rate limits. The counts are in the database, so they hold across processes and servers."""

import ipaddress
import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from math import ceil
from typing import cast

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.accounts import patience
from games.accounts.models import Usage
from games.fair.messages import Message, phrase
from games.ui.pools import View

log = logging.getLogger("fairhand.limits")


@dataclass(frozen=True)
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
            "There have been too many {what}. Try again in {seconds:,} s.",
            what=limit.what,
            seconds=seconds,
        )
        super().__init__(self.message)
        self.seconds = seconds


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy appends its peer, so anything further left is the client's own claim."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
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


def spend(limit: Limit, who: str, amount: int = 1) -> None:
    """Raises `TooOften` once `who` is past the limit."""
    if not settings.RATE_LIMITS:
        return
    key, now = salted_hmac(limit.what, who, algorithm="sha256").hexdigest(), timezone.now()
    # Read first, so that a refused flood takes no write lock.
    usage = Usage.objects.filter(key=key, until__gt=now, used__gte=limit.most).first()
    if usage is None:
        with transaction.atomic():
            usage, _ = Usage.objects.select_for_update().get_or_create(key=key)
            if usage.until <= timezone.now():
                usage.used, usage.until = 0, now + limit.window
            if (before := usage.used) < limit.most:
                usage.used += amount
                usage.save()
        if before < limit.most:
            if usage.used >= limit.most:
                log.warning("a limit is reached: %s (%s)", limit.what, key[:8])
            return
    raise TooOften(limit, max(1, ceil((usage.until - timezone.now()).total_seconds())))


def spend_on_work(request: HttpRequest, amount: int) -> None:
    """The verifier and the odds pages work without a database, and then go uncounted."""
    patience.if_it_answers(lambda: spend(WORK, client_address(request), amount), None)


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
