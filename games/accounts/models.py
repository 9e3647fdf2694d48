import secrets
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.db.models import Q
from django.db.models.functions import Lower
from django.dispatch import Signal
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy

from games.fair.amounts import CHIP, chips_text
from games.fair.messages import Message

STARTING_CHIPS = 1_000 * CHIP
USERNAME_TAKEN = Message("username_taken", "That username is taken. Try another.")
SUSPENDED = Message(
    "suspended",
    "This account is suspended, so it cannot bet. Only the site's operator can lift that.",
)

account_opened = Signal()  # with `grant`, inside the transaction that makes the wallet


def new_public_id() -> str:
    return secrets.token_hex(16)


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.alias(lowered=Lower("username")).get(lowered=(username or "").lower())

    @transaction.atomic
    def create_with_wallet(self, password: str | None = None, **fields: object) -> "Player":
        """No player is ever without a wallet, nor a wallet without its first grant."""
        player = self.create(password=make_password(password), **fields)
        wallet = Wallet.objects.create(player=player, balance=STARTING_CHIPS)
        grant = wallet.entries.create(kind=Entry.Kind.GRANT, amount=STARTING_CHIPS)
        account_opened.send(Player, grant=grant)
        return player

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        """What `fairhand createsuperuser` calls."""
        return self.create_with_wallet(password, username=username, is_staff=True)


class Player(AbstractBaseUser):
    """A guest until they take a username."""

    username = models.CharField(
        max_length=24,
        null=True,
        unique=True,
        error_messages={"unique": USERNAME_TAKEN},
        validators=[
            RegexValidator(
                r"\A[A-Za-z0-9][A-Za-z0-9_.-]{2,}\Z",
                gettext_lazy(
                    "Use 3 to 24 letters, digits, dots, dashes or underscores, "
                    "starting with a letter or a digit."
                ),
            )
        ],
    )
    public_id = models.CharField(max_length=32, default=new_public_id, editable=False)
    is_active = models.BooleanField("may play", default=True)
    is_staff = models.BooleanField("operator", default=False)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_any_case", violation_error_message=USERNAME_TAKEN
            )
        ]

    def __str__(self) -> str:
        return self.name_for(self.username, self.public_id)

    @staticmethod
    def name_for(username: str | None, public_id: str) -> str:
        # The space keeps a guest's name apart from every username.
        return username or f"Guest {public_id[:4]}"

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @property
    def password_stamp(self) -> str:
        """Changes with the password, and tells nothing of it."""
        return salted_hmac("password stamp", self.password, algorithm="sha256").hexdigest()

    # The admin asks these two. An operator may do all that it offers.
    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_staff


class AccessToken(models.Model):
    """What a program plays with, in place of a cookie. Only its hash is kept: see tokens.py."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    name = models.CharField(max_length=40)  # empty for the one that a guest was made with
    made_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name


class OwnedWallets(models.Manager["Wallet"]):
    """A deleted player's wallet is off the books at once, and is erased bit by bit."""

    def get_queryset(self) -> models.QuerySet["Wallet"]:
        return super().get_queryset().filter(player__isnull=False)


class Wallet(models.Model):
    """A player's chips. Locking this row serialises everything that the player writes."""

    player: Player  # None only in a wallet that `objects` leaves out
    player = models.OneToOneField(Player, models.SET_NULL, null=True)  # type: ignore[assignment]
    balance = models.BigIntegerField(default=0)
    tally = models.JSONField(default=dict, editable=False)  # see tally.py
    epoch = models.CharField(max_length=32, default=new_public_id, editable=False)
    serial = models.BigIntegerField(default=0, editable=False)  # of the epoch's last receipt
    room = models.BigIntegerField(default=0, editable=False)  # in bytes: see storage.py

    objects = OwnedWallets()
    with_ownerless = models.Manager["Wallet"]()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(balance__gte=0), name="no_overdraft")]

    def __str__(self) -> str:
        return f"wallet {self.pk}"


class Entry(models.Model):
    """One line of the ledger. `triggers.py` keeps it from being changed."""

    class Kind(models.TextChoices):
        GRANT = "grant"
        STAKE = "stake"
        PAYOUT = "payout"
        REFUND = "refund"

    wallet = models.ForeignKey(Wallet, models.DO_NOTHING, related_name="entries", db_index=False)
    kind = models.CharField(max_length=6, choices=Kind)
    amount = models.BigIntegerField()
    ref = models.CharField(max_length=32, null=True)  # the public id of a round or a crash bet
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["wallet", "id"]),
            models.Index(fields=["wallet"], condition=Q(kind="grant"), name="grants"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(kind="grant", amount__gt=0, ref=None)
                | Q(kind="stake", amount__lt=0, ref__isnull=False)
                | Q(kind__in=["payout", "refund"], amount__gt=0, ref__isnull=False),
                name="entry_fits_its_kind",
            ),
            models.UniqueConstraint(fields=["ref"], condition=Q(amount__lt=0), name="staked_once"),
            models.UniqueConstraint(fields=["ref"], condition=Q(amount__gt=0), name="paid_once"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {chips_text(self.amount)}"


class StoredReceipt(models.Model):
    """A signed note, kept as it was sent, so that no later key or release can word it differently."""

    wallet = models.ForeignKey(Wallet, models.CASCADE, related_name="receipts", db_index=False)
    epoch = models.CharField(max_length=32)
    serial = models.BigIntegerField()
    note = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["wallet"], condition=Q(serial=1), name="first_receipts")]
        constraints = [
            models.UniqueConstraint(fields=["wallet", "epoch", "serial"], name="serial_used_once")
        ]

    def __str__(self) -> str:
        return f"receipt {self.serial}"


class PublicKey(models.Model):
    """The public half of a key that the house signs with, or once did."""

    text = models.CharField(max_length=128, unique=True)

    def __str__(self) -> str:
        return self.text


class Usage(models.Model):
    """How much of a rate limit someone has used. The key is a keyed hash, so it names nobody."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key
