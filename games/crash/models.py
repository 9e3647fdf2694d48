"""Times here are milliseconds on `clock.now()`."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Wallet
from games.crash import rules
from games.rounds.models import Wager


class Table(models.Model):
    """The row that is locked to change anything at a table."""

    slug = models.CharField(max_length=8, primary_key=True)
    number = models.BigIntegerField(default=0)  # the round in play, or the last one played
    version = models.BigIntegerField(default=0)  # raised by every change
    due_at = models.BigIntegerField(default=0, editable=False)  # secret: it may be the crash
    seen_at = models.BigIntegerField(db_default=0, editable=False)  # the clock at the last change
    busy = models.BooleanField(default=False)  # it must go on even with nobody watching

    def __str__(self) -> str:
        return self.slug


class Chain(models.Model):
    terminating_hash = models.CharField(max_length=64, unique=True)
    length = models.BigIntegerField()
    salt_source = models.CharField(max_length=32)
    salt = models.CharField(max_length=64, null=True)
    # drand's, where it was kept. Never add one later: signed proofs of the chain would then differ.
    salt_signature = models.CharField(max_length=96, null=True)
    first_round = models.BigIntegerField(null=True, unique=True)
    published_at = models.DateTimeField(default=timezone.now)
    salted_at = models.DateTimeField(null=True)
    retired_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"chain {self.pk}"

    @property
    def last_round(self) -> int | None:
        return None if self.first_round is None else self.first_round + self.length - 1


class Checkpoint(models.Model):
    """A link of a chain, `position` links before its terminating hash."""

    chain = models.ForeignKey(Chain, models.CASCADE, related_name="checkpoints", db_index=False)
    position = models.BigIntegerField()
    secret = models.CharField(max_length=64, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["chain", "position"], name="one_link_a_position")
        ]

    def __str__(self) -> str:
        return f"checkpoint {self.position}"


class CrashRound(models.Model):
    class Stage(models.TextChoices):
        NEXT = "next"
        BETTING = "betting"
        FLYING = "flying"
        CRASHED = "crashed"
        VOID = "void"

    table = models.CharField(max_length=8)
    number = models.BigIntegerField()
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.NEXT)
    chain = models.ForeignKey(Chain, models.PROTECT, null=True, related_name="rounds")
    commitment = models.CharField(max_length=64, null=True)  # at the crowd table
    client_seeds = models.JSONField(default=list)
    speed = models.PositiveSmallIntegerField(default=1)
    flies_at = models.BigIntegerField(null=True)
    # These three are secret until the crash. `secret` is the chain's hash or the server seed.
    secret = models.CharField(max_length=64, editable=False, db_index=True)
    point = models.BigIntegerField(null=True, editable=False)
    crashes_at = models.BigIntegerField(null=True, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.table} round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("crash-round", args=[self.table, self.number])

    def reaches_at(self, multiplier: int) -> int:
        assert self.flies_at is not None
        return self.flies_at - (-rules.time_to(multiplier) // self.speed)

    def takes_bets(self, now: int) -> bool:
        if self.stage == self.Stage.BETTING:
            assert self.flies_at is not None
            return now < self.flies_at
        return self.stage == self.Stage.NEXT


class CrashBet(Wager):
    # A deleted account leaves its bets behind, since other players' proofs depend on their seeds.
    wallet = models.ForeignKey(
        Wallet, models.SET_NULL, null=True, related_name="crash_bets", db_index=False
    )
    round = models.ForeignKey(CrashRound, models.PROTECT, related_name="bets")
    table = models.CharField(max_length=8)
    target = models.BigIntegerField()
    seed = models.CharField(max_length=20, null=True)
    cashed_at = models.BigIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["wallet", "id"]),
            models.Index(fields=["wallet", "table", "id"]),
        ]
        constraints = [
            *Wager.Meta.constraints,
            models.UniqueConstraint(
                fields=["round", "wallet"], condition=~Q(status="withdrawn"), name="one_bet_a_round"
            ),
            models.UniqueConstraint(
                fields=["table", "wallet"], condition=Q(payout=None), name="one_open_bet"
            ),
        ]

    def __str__(self) -> str:
        return f"crash bet {self.public_id}"

    @property
    def reached_max_profit(self) -> bool:
        """A bet leaves at a whole hundredth, so it stops at the last one that the max profit allows."""
        one_higher = (self.payout or 0) + self.stake // 100
        return self.status == "won" and one_higher - self.stake > self.max_profit
