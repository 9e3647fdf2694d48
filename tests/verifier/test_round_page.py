from games.accounts.services import take_username
from tests.support.known import COMMITMENT, seat


def test_a_round_is_public_nameless_and_verified_once_its_seed_is_revealed(
    player, visitor, stranger
):
    seat(player, nonce=20)
    visitor.get("/hilo/")
    visitor.press("start")
    visitor.press("lower")
    link = visitor.press("cashout").soup.select_one(".strip a")["href"]
    before = stranger.get(link)
    assert COMMITMENT in before.text
    assert "rotates their seeds" in before.text
    assert stranger.client.get(link, {"format": "json"}).json()["verdict"] == "incomplete"

    visitor.rotate()
    take_username(player=player, username="Adalovelace", password="x")
    after = stranger.get(link)
    assert after.read("#verdict h2") == "Verified"
    assert "Adalovelace" not in after.html

    player.wallet.rounds.update(payout=1)
    assert stranger.get(link).read("#verdict h2") == "Mismatch"


def test_an_unknown_round_is_not_found(stranger):
    assert stranger.get(f"/rounds/{'0' * 32}/").status == 404
