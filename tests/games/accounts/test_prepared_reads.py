import pytest

from games.accounts import tokens
from games.accounts.access import PlayerBackend
from games.accounts.ledger import lock_wallet
from games.accounts.models import Player, Wallet
from games.catalogue import GAMES
from games.crash import tables
from games.crash.models import CrashRound, Table
from games.rounds import services
from games.rounds.models import Round
from tests.support.programs import Program


def typed_values(row):
    values = (getattr(row, field.attname) for field in row._meta.concrete_fields)
    return [(type(value), value) for value in values]


@pytest.mark.parametrize("game", ["dice", "hilo"])
def test_a_prepared_read_gives_what_the_orm_gives(player, game):
    bot = Program.of(player)
    for path in ("/dice/", "/dice/", "/hilo/"):
        bot.post(path, action="start", stake="1", target="50", side="over", pricing="flat")
    stored = (
        Player.objects.get(),
        Wallet.objects.get(),
        Round.objects.filter(game=game).latest("id"),
    )
    latest = services.latest_round(player.wallet, GAMES[game])
    assert typed_values(latest.pair) == typed_values(stored[2].pair)
    for found in (PlayerBackend().get_user(player.pk), tokens.owner(tokens.issue(player))):
        assert typed_values(found.wallet) == typed_values(stored[1])
        read = found, lock_wallet(found), latest
        assert list(map(typed_values, read)) == list(map(typed_values, stored))
    assert services.latest_round(player.wallet, GAMES["flip"]) is None


def test_so_does_that_of_a_table_and_its_round(pit):
    pit.play_out("crowd")
    table = tables.lock_table("crowd")
    stored = Table.objects.get(slug="crowd"), CrashRound.objects.get(table="crowd", number=1)
    read = table, tables.round_at(table, 1 - table.number)
    assert list(map(typed_values, read)) == list(map(typed_values, stored))
    assert tables.round_at(table, 2) is None
