from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Wallet, new_public_id
from games.fair import stream
from games.fair.amounts import Chips, Edge, Multiplier, paid_multiplier
from games.fair.rules import Bet, Replay, Rules, Terms
from games.rounds import reveal_mark


@dataclass(frozen=True)
class PublicPair:
    """All that may be shown of a pair. Pages and exports get this, never the row."""

    commitment: str
    next_commitment: str | None
    client_seed: str | None
    client_seed_source: str | None
    server_seed: str | None
    rounds: int
    revealed_at: datetime | None


class Pair(models.Model):
    """A server seed, which is committed to first, and the client seed that joins it later."""

    class Stage(models.TextChoices):
        NEXT = "next"
        ACTIVE = "active"
        REVEALED = "revealed"

    wallet = models.ForeignKey(Wallet, models.CASCADE, related_name="pairs")
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.NEXT)
    secret = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64, unique=True)
    next_commitment = models.CharField(max_length=64, null=True)
    client_seed = models.CharField(max_length=64, null=True)
    client_seed_source = models.CharField(max_length=6, null=True)
    round_count = models.BigIntegerField(default=0)
    revealed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["wallet", "stage"], condition=Q(revealed_at=None), name="one_live_pair"
            ),
            models.CheckConstraint(
                condition=Q(stage="next", client_seed=None, round_count=0, revealed_at=None)
                | Q(stage="active", client_seed__isnull=False, revealed_at=None)
                | Q(stage="revealed", client_seed__isnull=False, revealed_at__isnull=False),
                name="pair_fits_its_stage",
            ),
        ]

    def __str__(self) -> str:
        return self.commitment

    def public(self) -> PublicPair:
        if self.stage == self.Stage.REVEALED:
            reveal_mark.before_showing(self.secret)
        return PublicPair(
            commitment=self.commitment,
            next_commitment=self.next_commitment,
            client_seed=self.client_seed,
            client_seed_source=self.client_seed_source,
            server_seed=self.secret if self.stage == self.Stage.REVEALED else None,
            rounds=self.round_count,
            revealed_at=self.revealed_at,
        )

    def draws(self, nonce: int) -> stream.Draw:
        assert self.client_seed is not None
        return stream.draws(self.secret, self.client_seed, nonce)


class Wager(models.Model):
    """Chips at risk under stored terms."""

    public_id = models.CharField(max_length=32, unique=True, default=new_public_id)
    rules = models.PositiveSmallIntegerField()
    edge = models.PositiveSmallIntegerField()
    max_profit = models.BigIntegerField()
    stake = models.BigIntegerField()
    status = models.CharField(max_length=9, default="open")
    payout = models.BigIntegerField(null=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(status="open", payout=None)
                | Q(status="lost", payout=0, payout__isnull=False)
                | Q(status="won", payout__gt=0, payout__isnull=False)
                | Q(
                    status__in=["void", "withdrawn"], payout=models.F("stake"), payout__isnull=False
                ),
                name="%(class)s_payout_fits_status",
            )
        ]

    @property
    def terms(self) -> Terms:
        return Terms(Edge(self.edge), Chips(self.max_profit), self.rules)

    @property
    def paid_multiplier(self) -> Multiplier:
        return paid_multiplier(self.stake, self.payout or 0)

    @property
    def reached_max_profit(self) -> bool:
        return self.status == "won" and (self.payout or 0) - self.stake >= self.max_profit


@lru_cache(maxsize=4_096)  # every move lists the same recent rounds again
def round_address(public_id: str) -> str:
    return reverse("round", args=[public_id])


class Round(Wager):
    wallet = models.ForeignKey(Wallet, models.CASCADE, related_name="rounds", db_index=False)
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="rounds", db_index=False)
    nonce = models.BigIntegerField()
    game = models.CharField(max_length=16)
    params = models.JSONField(default=dict)
    moves = models.JSONField(default=list)
    outcomes = models.JSONField(default=list)
    multiplier = models.BigIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["wallet", "id"]),
            models.Index(fields=["wallet", "game", "id"]),
        ]
        constraints = [
            *Wager.Meta.constraints,
            models.UniqueConstraint(fields=["pair", "nonce"], name="one_round_per_nonce"),
            models.UniqueConstraint(
                fields=["wallet", "game"], condition=Q(payout=None), name="one_open_round"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} round {self.public_id}"

    def get_absolute_url(self) -> str:
        return round_address(self.public_id)

    @property
    def bet(self) -> Bet:
        return Bet(Chips(self.stake), self.terms, self.params)

    def replay(self, rules: Rules) -> Replay:
        return rules.at(self.rules).replay(self.bet, self.moves, self.pair.draws(self.nonce))


class GameRounds(models.Manager[Any]):
    """The manager of a game's proxy model: the rounds whose game is the app's label."""

    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(game=self.model._meta.app_label)
