import json

from django.db import transaction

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
