from random import Random

import pytest

from games.accounts.services import create_guest
from tests.support.play import play_at_random


def listed(visitor, path):
    links = []
    while path:
        page = visitor.get(path)
        links += [a["href"] for a in page.soup.select("table.history a")]
        older = page.soup.select_one("a[rel=next]")
        path = older and "/account/history/" + older["href"]
    return links


def test_pages_hold_each_own_round_once_newest_first(player, visitor):
    play_at_random(player, Random(1), rounds=30)
    play_at_random(create_guest(), Random(2), rounds=2)
    own = player.wallet.rounds.order_by("-id")
    assert listed(visitor, "/account/history/") == [f"/rounds/{r.public_id}/" for r in own]
    only = [f"/rounds/{r.public_id}/" for r in own if r.game == "rps"]
    assert listed(visitor, "/account/history/?game=rps") == only != []


@pytest.mark.parametrize(
    ("query", "cause"),
    [("game=poker", "no such game"), ("before=x", "page marker"), ("pair=%00", "commitment")],
)
def test_a_damaged_address_says_why(visitor, query, cause):
    page = visitor.get(f"/account/history/?{query}")
    assert (page.status, cause in page.text) == (400, True)
