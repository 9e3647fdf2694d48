from random import Random

import pytest
from django.db import IntegrityError, transaction
from django.db.models import Sum

from games.accounts import tally
from games.accounts.models import Entry, Wallet
from games.accounts.services import create_guest
from games.catalogue import GAMES
from games.fair import stream
from games.rounds import services
from games.rounds.models import Round
from tests.support.play import play_at_random


@pytest.mark.one_in(5)
@pytest.mark.parametrize("seed", range(25))
def test_stored_rounds_equal_their_replay_and_the_wallet_its_ledger(player, seed):
    play_at_random(player, Random(seed), rounds=12)
    wallet = Wallet.objects.get(player=player)
    rounds = list(wallet.rounds.select_related("pair").order_by("id"))
    for stored in rounds:
        draw = stream.draws(stored.pair.secret, stored.pair.client_seed, stored.nonce)
        state = GAMES[stored.game].replay(stored.bet, stored.moves, draw).state
        assert (stored.outcomes, stored.status, stored.multiplier, stored.payout) == (
            list(state.outcomes),
            state.status,
            state.multiplier,
            state.payout,
        )
    for pair in wallet.pairs.all():
        assert [r.nonce for r in rounds if r.pair == pair] == list(range(pair.round_count))
    result = sum(r.payout - r.stake for r in rounds)
    assert wallet.balance == wallet.entries.aggregate(sum=Sum("amount"))["sum"] == 10**9 + result
    assert tally.overall(wallet.tally).result == result


def copy_of(stored, **changes):
    fields = {
        f.attname: getattr(stored, f.attname)
        for f in stored._meta.fields
        if f.name not in ("id", "public_id")
    }
    return type(stored).objects.create(**fields | changes)


@pytest.mark.parametrize(
    "wrong",
    [
        lambda r: Wallet.objects.update(balance=-1),
        lambda r: copy_of(r, game="other"),
        lambda r: copy_of(r, nonce=1),
        lambda r: Round.objects.update(status="won"),
        lambda r: [
            Entry.objects.create(wallet=r.wallet, kind=k, amount=1, ref=r.public_id)
            for k in ("payout", "refund")
        ],
        lambda r: Entry.objects.filter(kind="grant").update(amount=5),
        lambda r: Entry.objects.filter(kind="stake").delete(),
    ],
    ids=[
        "overdraft",
        "nonce twice",
        "two open",
        "win unpaid",
        "paid twice",
        "entry changed",
        "entry deleted",
    ],
)
def test_the_database_refuses(committed_db, wrong):
    opened = services.start(player=create_guest(), rules=GAMES["rps"], stake=10**6, params={})
    with pytest.raises(IntegrityError), transaction.atomic():
        wrong(opened.round)
