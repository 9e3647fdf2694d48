"""The one life cycle of a round: start, move, settle. The game's rules arrive as an argument."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction

from games.accounts import prepared_writes
from games.accounts.ledger import Book, lock_wallet, open_book
from games.accounts.models import Player, Wallet
from games.accounts.prepared_reads import PreparedRead
from games.fair.amounts import Chips
from games.fair.ladder import Ladder
from games.fair.messages import Message
from games.fair.refusal import Later, Refusal, Stale
from games.fair.rules import Bet, Rules, State, Terms
from games.fair.run import Run
from games.rounds import seeds
from games.rounds.models import Pair, Round
from games.rounds.records import round_record

MOVED_ON = Message(
    "moved_on",
    "That was already sent, or the game moved on in another tab. This is where it stands.",
)
_LATEST = PreparedRead(
    Round,
    Pair,
    source="rounds_round JOIN rounds_pair ON rounds_pair.id = rounds_round.pair_id"
    " WHERE rounds_round.wallet_id = %s AND game = %s ORDER BY rounds_round.id DESC LIMIT 1",
)


@dataclass(frozen=True)
class Seen:
    """What the player's page showed. A script may leave any of it out, and act on the present."""

    round: str | None = None  # the latest round's id; empty before the first
    step: str | None = None  # how many moves it had
    commitment: str | None = None
    terms: str | None = None


@dataclass(frozen=True)
class Played:
    round: Round
    state: State
    receipts: tuple[str, ...] = ()  # those that this act wrote


def terms_on_offer(rules: Rules) -> Terms:
    return Terms(settings.EDGES[rules.slug], settings.MAX_PROFIT, rules.version)


def terms_token(terms: Terms) -> str:
    return f"{terms.rules}/{terms.edge}/{terms.max_profit}"


def latest_round(wallet: Wallet, rules: Rules) -> Round | None:
    if not (found := _LATEST.first(wallet.pk, rules.slug)):
        return None
    round_: Round = found[0]
    round_.pair = found[1]
    return round_


@transaction.atomic
def start(
    *,
    player: Player,
    rules: Rules,
    stake: Chips,
    params: Mapping[str, str],
    client_seed: str | None = None,
    throw: str | None = None,
    seen: Seen = Seen(),
) -> Played:
    wallet = lock_wallet(player)
    latest = latest_round(wallet, rules)
    if seen.round not in (None, latest.public_id if latest else ""):
        raise Stale(MOVED_ON)
    if latest and latest.status == "open":
        raise Stale.of("round_open", "You already have a round open. Finish it first.")

    still_active = latest and latest.pair.stage == Pair.Stage.ACTIVE
    pair = latest.pair if latest and still_active else seeds.locked_pair(wallet)
    terms = terms_on_offer(rules)
    if seen.commitment not in (None, pair.commitment):
        raise Stale.of(
            "seeds_rotated",
            "Your seeds were rotated. The new commitment is below; bet again when ready.",
        )
    if seen.terms not in (None, terms_token(terms)):
        raise Stale.of(
            "terms_changed", "The house changed its terms. The prices below are the new ones."
        )
    if opening := pair.stage == Pair.Stage.NEXT:
        seeds.open_pair(pair, client_seed)
    elif client_seed not in (None, pair.client_seed):
        raise Stale.of(
            "client_seed_set",
            "Another bet has already set your client seed. Bet again to play on it, or rotate to change it.",
        )

    round_ = Round(
        wallet=wallet,
        pair=pair,
        nonce=pair.round_count,
        game=rules.slug,
        rules=terms.rules,
        edge=terms.edge,
        max_profit=terms.max_profit,
        stake=stake,
        params=dict(params),
    )
    state = rules.start(Bet(stake, terms, params), pair.draws(round_.nonce))
    # Only a ladder draws nothing at the start. Elsewhere, a refused move would give a draw away.
    if throw and isinstance(rules, Ladder):
        state = rules.step(state, throw, pair.draws(round_.nonce))
        round_.moves = [throw]
    with open_book() as book:
        if opening:
            seeds.sign_pair(book, wallet, pair)
        book.stake(wallet, round_.public_id, stake)
        _store_and_settle(book, wallet, round_, rules, state)
    round_.save(force_insert=True)
    pair.round_count += 1
    prepared_writes.update([pair], "round_count")
    return Played(round_, state, book.notes)


@transaction.atomic
def move(
    *, player: Player, rules: Rules, action: str, seen: Seen = Seen(), no_room: Later | None = None
) -> Played:
    """With `no_room`, only a move that can end the round is taken."""
    wallet = lock_wallet(player)
    round_ = latest_round(wallet, rules)
    if seen.round and (round_ is None or seen.round != round_.public_id):
        if seen.round.isalnum() and wallet.rounds.filter(public_id=seen.round).exists():
            raise Stale(MOVED_ON)
        raise Refusal.of("not_your_round", "That round is not yours.")
    if round_ and (seen.round == "" or seen.step not in (None, str(len(round_.moves)))):
        raise Stale(MOVED_ON)
    if round_ is None or round_.status != "open":
        raise Refusal.of("no_open_round", "You have no round open. Place a stake to start one.")

    rules = rules.at(round_.rules)
    before = round_.replay(rules).state
    if no_room and isinstance(rules, Run) and action in rules.free_moves(before):
        raise no_room
    state = rules.step(before, action, round_.pair.draws(round_.nonce))
    round_.moves.append(action)
    with open_book() as book:
        _store_and_settle(book, wallet, round_, rules, state)
    prepared_writes.update([round_], "moves", "outcomes", "status", "multiplier", "payout")
    return Played(round_, state, book.notes)


def _store_and_settle(
    book: Book, wallet: Wallet, round_: Round, rules: Rules, state: State
) -> None:
    round_.outcomes = list(state.outcomes)
    round_.status, round_.multiplier, round_.payout = state.status, state.multiplier, state.payout
    if state.payout is not None:
        book.settle(
            wallet,
            round_.public_id,
            game=rules.slug,
            stake=round_.stake,
            payout=state.payout,
            expected=rules.expected(state),
        )
    book.sign(wallet, round_record(round_, round_.pair.commitment), round_.pair.next_commitment)
