import pytest
from django.core.management import call_command
from django.db.models import F

from games.accounts.models import Entry, Wallet
from games.catalogue import GAMES
from games.crash.models import CrashRound
from games.rounds import services
from games.rounds.models import Pair, Round
from tests.support.history import play_everything


@pytest.fixture
def books(pit, player):
    play_everything(player, pit)
    services.start(player=player, rules=GAMES["hilo"], stake=10**6, params={"pricing": "flat"})


def test_honest_books_agree(books, capsys):
    call_command("reconcile")
    assert capsys.readouterr().out.startswith("verified: 5 wallets, 36 rounds and bets")


@pytest.mark.parametrize(
    ("plant", "fault"),
    [
        (lambda: Wallet.objects.update(balance=F("balance") + 1), "its ledger adds up to"),
        (
            lambda: Round.objects.filter(status="open").update(outcomes=["1S"]),
            "“1S” is not an outcome",
        ),
        (
            lambda: Entry.objects.create(
                wallet=Wallet.objects.first(), kind="payout", amount=5, ref="x"
            ),
            "ledger",
        ),
        (lambda: Pair.objects.filter(stage="next").update(secret="0" * 64), "does not hash"),
        (
            lambda: CrashRound.objects.filter(number=2).update(point=99),
            "crash point does not follow",
        ),
    ],
    ids=["balance", "outcome under a secret seed", "entry", "seed", "crash point"],
)
def test_a_planted_fault_is_found_without_telling_a_secret(books, capsys, plant, fault):
    plant()
    with pytest.raises(SystemExit, match="1"):
        call_command("reconcile")
    printed = capsys.readouterr().out
    assert fault in printed
    assert not [pair for pair in Pair.objects.filter(revealed_at=None) if pair.secret in printed]
