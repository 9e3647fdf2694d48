import json

from django.db import transaction

from games.accounts.models import Player
from games.accounts.services import create_guest
from games.crash import bets, tables
from games.crash.feed import Feed
from tests.support.crash import START


def parsed(events):
    return [json.loads(event.removeprefix(b"data: ")) for event in events.split(b"\n\n") if event]


def test_two_rounds_that_differ_only_in_their_crash_point_send_the_same_events(pit, player):
    tables.advance("chain", watched=True)
    bets.place(player=player, slug="chain", stake=10**6, target=120)
    sent = {}
    for point in (150, 400):
        with transaction.atomic():
            pit.now = START
            pit.open(point)
            feed, sent[point] = Feed("chain"), {}
            for ms in [*range(-5_000, 6_869, 100), 6_868, 6_869]:  # x1.51 comes at 6,869
                pit.fly(ms, advance=False)
                sent[point][ms] = feed.poll(), feed.whole()
            transaction.set_rollback(True)
    early, late = sent[150].pop(6_869), sent[400].pop(6_869)
    assert sent[150] == sent[400]
    assert b'"cashed_at":"1.20"' in sent[150][3_100][0]
    assert (parsed(early[0])[0]["round"]["crash_point"], late[0]) == ("1.50", b"")


def test_a_crash_that_another_process_ran_past_is_still_told(pit):
    feed = Feed("crowd")
    feed.poll()
    pit.play_out("crowd")
    pit.play_out("crowd")
    told = [(event["round"]["number"], event["round"]["stage"]) for event in parsed(feed.poll())]
    assert told == [(1, "crashed"), (2, "crashed"), (3, "betting")]


class Screen:
    """Applies events as the page does."""

    def __init__(self, feed, player=None):
        self.feed, self.bets, self.totals = feed, {}, None
        self.name = player and Player.name_for(player.username, player.public_id)
        self.take(feed.whole(self.name))

    def hear(self, common):
        concerned = self.name in self.feed.concerned()
        self.take(self.feed.events_for(self.name) if concerned else common)

    def take(self, events):
        for event in parsed(events):
            for gone in event.get("gone", ()):
                del self.bets[gone]
            self.bets |= {bet["id"]: bet for bet in event.get("bets", ())}
            self.totals = event.get("totals", self.totals)

    def stakes(self):
        return sorted(int(bet["stake"].removesuffix(".00")) for bet in self.bets.values())


def test_a_crowd_is_told_as_its_largest_stakes_its_seeds_its_totals_and_ones_own_bet(pit):
    crowd, feed = [create_guest() for _ in range(30)], Feed("crowd")
    for number, player in enumerate(crowd):
        player.username = f"player{number}"
        player.save()
    feed.poll()
    stranger, fifth, last = Screen(feed), Screen(feed, crowd[4]), Screen(feed, crowd[-1])

    def poll(ms):
        pit.now += ms
        common = feed.poll()
        for screen in (stranger, fifth, last):
            screen.hear(common)
        return common

    sent = []
    for stake, player in enumerate(crowd, 1):
        bets.place(player=player, slug="crowd", stake=stake * 10**6, target=200)
        sent.append(bool(poll(1)))
    assert sent == [True] * 20 + [False] * 10
    assert last.stakes() == [*range(1, 21), 30]  # one's own bet does not wait for the list

    poll(1_000)
    assert stranger.stakes() == last.stakes() == [1, 2, 3, *range(11, 31)]
    assert fifth.stakes() == Screen(feed, crowd[4]).stakes() == [1, 2, 3, 5, *range(11, 31)]
    assert stranger.totals == [
        {"round": 1, "bets": 30, "staked": "465.00", "cashed_out": 0, "paid": "0.00"}
    ]

    for player in (crowd[0], crowd[-1]):
        bets.withdraw(player=player, slug="crowd")
    poll(1)
    assert 30 not in last.stakes()
    poll(1_000)
    assert stranger.stakes() == last.stakes() == [2, 3, 4, *range(10, 30)]

    poll(10**7)
    poll(0)
    assert [bet["status"] for bet in fifth.bets.values() if bet["status"] == "open"] == []
    assert fifth.bets == Screen(feed, crowd[4]).bets
