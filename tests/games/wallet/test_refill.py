from games.accounts.ledger import open_book
from tests.support.known import balance


def spend_down_to(player, left):
    with open_book() as book:
        book.stake(player.wallet, "spent", player.wallet.balance - left)


def test_a_refill_tops_up_to_1000_once(player, visitor):
    spend_down_to(player, 9_999_999)
    form = visitor.get("/account/").form("refill")
    assert [visitor.post(*form).status for _ in range(2)] == [200, 200]
    assert player.wallet.entries.filter(kind="grant").count() == 2
    assert balance(player) == 1_000_000_000


def test_there_is_no_refill_at_ten_chips(player, visitor):
    spend_down_to(player, 10_000_000)
    assert "refill" not in visitor.get("/account/").actions
    assert "fewer than 10" in visitor.press("refill").text


def test_there_is_no_refill_with_a_round_open(player, visitor):
    visitor.get("/rps/")
    visitor.press("start", stake="1000")
    visitor.get("/account/")
    assert "open round" in visitor.press("refill").text
    assert balance(player) == 0
