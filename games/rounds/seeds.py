"""The life of a seed pair: committed to, opened by a client seed, revealed by rotation."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from games.accounts import signing
from games.accounts.ledger import Book, lock_wallet, open_book
from games.accounts.models import Entry, Player, Wallet
from games.fair import parsing, stream
from games.fair.fields import Field
from games.fair.messages import phrase
from games.fair.refusal import Refusal, Stale
from games.rounds import reveal_mark
from games.rounds.models import Pair, Round
from games.rounds.records import grant_record, pair_record

CLIENT_SEED = Field(
    "client_seed",
    phrase("Client seed"),
    parsing.client_seed,
    help=phrase(
        "Your half of the shuffle: any text up to 64 characters. Left empty, the house draws one."
    ),
    verbatim=True,
)


def pair_in_force(player: Player) -> Pair:
    """The pair that the next bet will use: the active one, or before any bet the next seed."""
    if pair := _unrevealed_pair(player.wallet):
        return pair
    with transaction.atomic():
        return locked_pair(lock_wallet(player))


def locked_pair(wallet: Wallet) -> Pair:
    """`pair_in_force`, for a caller that holds the wallet's lock."""
    return _unrevealed_pair(wallet) or _commit_to_new_seed(wallet)


def _unrevealed_pair(wallet: Wallet) -> Pair | None:
    return Pair.objects.filter(wallet=wallet, revealed_at=None).order_by("stage").first()


def _commit_to_new_seed(wallet: Wallet) -> Pair:
    secret = stream.new_server_seed()
    return Pair.objects.create(wallet=wallet, secret=secret, commitment=stream.commit(secret))


def next_commitments(wallets: Collection[int]) -> dict[int, str]:
    """What each wallet's next pair will open on, for those that have a seed waiting."""
    waiting = Pair.objects.filter(wallet__in=wallets, revealed_at=None, stage=Pair.Stage.NEXT)
    return dict(waiting.values_list("wallet", "commitment"))


def next_commitment(wallet: Wallet) -> str | None:
    return next_commitments([wallet.pk]).get(wallet.pk)


def sign_first_grant(*, grant: Entry, **_: object) -> None:
    """The first seed is drawn now, so that it too is signed for before the client seed is known."""
    signing.key_in_force()  # an admin may be made before any server has started
    with open_book() as book:
        book.sign(grant.wallet, grant_record(grant), _commit_to_new_seed(grant.wallet).commitment)


def sign_pair(book: Book, wallet: Wallet, pair: Pair) -> None:
    """Just after it was opened or revealed."""
    book.sign(wallet, pair_record(pair.public()), pair.next_commitment)


def open_pair(pair: Pair, client_seed: str | None) -> Pair:
    """Join a client seed to the next server seed, and commit to the one after it."""
    pair.stage = Pair.Stage.ACTIVE
    pair.client_seed = client_seed or stream.new_client_seed()
    pair.client_seed_source = "player" if client_seed else "house"
    pair.save()  # first, since a wallet has one next seed at a time
    pair.next_commitment = _commit_to_new_seed(pair.wallet).commitment
    pair.save(update_fields=["next_commitment"])
    return pair


def reveal(pair: Pair) -> None:
    pair.stage, pair.revealed_at = Pair.Stage.REVEALED, timezone.now()
    pair.save(update_fields=["stage", "revealed_at"])
    reveal_mark.count_reveal()


@transaction.atomic
def rotate(*, player: Player, client_seed: str | None, announced: str | None = None) -> Pair:
    """Reveal the active seed and open the next. `announced` is the next commitment as shown."""
    wallet = lock_wallet(player)
    pair = locked_pair(wallet)
    chosen = pair.client_seed if pair.client_seed_source == "player" else None
    if pair.stage == Pair.Stage.ACTIVE and (announced, client_seed or None, 0) == (
        pair.commitment,
        chosen,
        pair.round_count,
    ):
        return pair  # the same form again: it has opened this pair
    if announced not in (None, pair.next_commitment or pair.commitment):
        raise Stale.of(
            "seeds_changed",
            "Your seeds changed after that page was loaded. This is how they stand now.",
        )
    if (
        pair.stage == Pair.Stage.ACTIVE
        and Round.objects.filter(wallet=wallet, payout=None).exists()
    ):
        raise Refusal.of(
            "round_open",
            "Finish your open round first: the seed would show what comes next in it.",
        )
    with open_book() as book:
        if pair.stage == Pair.Stage.ACTIVE:
            reveal(pair)
            sign_pair(book, wallet, pair)
            pair = locked_pair(wallet)
        sign_pair(book, wallet, open_pair(pair, client_seed))
    return pair
