from games.accounts.services import create_guest
from games.catalogue import GAMES
from games.crash import bets
from games.crash.models import Chain, Checkpoint, CrashRound
from games.history import export
from games.maintenance.restoring import make_safe
from games.rounds import seeds, services
from games.rounds.models import Pair
from tests.support.history import as_file, audited
from tests.support.known import balance
from verifier.reconcile import reconcile


def test_what_was_open_is_refunded_and_no_old_secret_is_played_again(pit, player):
    paid = create_guest()
    services.start(player=player, rules=GAMES["hilo"], stake=10**6, params={"pricing": "flat"})
    bets.place(player=player, slug="crowd", stake=10**6, target=200)
    for who, target in ((player, 10**6), (paid, 101)):
        bets.place(player=who, slug="chain", stake=10**6, target=target)
    pit.fly(165)  # before any crash or target
    secrets = {
        row.secret for model in (Pair, CrashRound, Checkpoint) for row in model.objects.all()
    }

    assert make_safe() == 4
    assert balance(player) == balance(paid) == 10**9
    played = services.start(
        player=player, rules=GAMES["limbo"], stake=10**6, params={"target": "2.00"}
    ).round
    placed = [
        bets.place(player=player, slug=slug, stake=10**6, target=200) for slug in ("chain", "crowd")
    ]
    assert not secrets & {played.pair.secret, *(bet.round.secret for bet in placed)}
    assert placed[0].round.chain == Chain.objects.get(retired_at=None)

    pit.play_out("chain")
    pit.play_out("crowd")
    seeds.rotate(player=player, client_seed="after")
    audit = audited(as_file(export.records(player.wallet.pk)))
    assert (audit.verdict, audit.verified, audit.unverified) == ("incomplete", 3, 3)
    assert [f.code for f in audit.findings if f.level != "note"] == ["void"] * 3
    assert reconcile().faults == []
