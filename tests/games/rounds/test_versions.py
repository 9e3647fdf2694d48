"""A round that was opened under version 1, once version 2 has become the game's rules."""

import copy

import pytest

from games.catalogue import GAMES
from games.fair.fields import Field
from games.fair.stream import SPAN
from games.rounds import services
from games.rounds.models import Round
from tests.support.history import audited
from tests.support.known import balance, known, seat


def release_version_2(monkeypatch, slug, *new_params):
    """Other draws and more pay. Done in place, so that every importer sees it."""
    rules = GAMES[slug]

    class Second(type(rules)):
        version = 2
        previous = copy.copy(rules)
        params = (*rules.params, *new_params)

        def outcome(self, h, terms):
            return super().outcome(SPAN - 1 - h, terms)

        def multiplier(self, bet, wins):
            return 2 * super().multiplier(bet, wins)

        def pays(self, bet):
            return {"slow": 2, "fast": 3}[bet.params["pace"]] * super().pays(bet)

        def classic_step(self, ways):
            return 2 * super().classic_step(ways)

    monkeypatch.setattr(rules, "__class__", Second)


@pytest.mark.parametrize(
    ("nonce", "buttons", "paid"),
    [
        # After 10S and 5D. Higher wins on 9 ranks and lower on 5: floor2(13/9) and floor2(13/5).
        (20, ["×1.85", "×3.34"], 6_231_000),
        (24, ["×3.84", "×3.84"], 251_004_000),  # floor2(1.96^2)
    ],
)
def test_an_open_round_is_priced_played_on_and_replayed_under_its_own_rules(
    player, visitor, monkeypatch, nonce, buttons, paid
):
    played = known(nonce)
    first, *rest = played.moves.split(",")
    seat(player)
    for _ in range(nonce):  # an audit would miss them
        services.start(player=player, rules=GAMES["limbo"], stake=10**5, params={"target": "2.00"})
    chips = balance(player)
    visitor.get(f"/{played.game}/")
    visitor.press("start", stake=played.stake)
    before = visitor.press(first)

    release_version_2(monkeypatch, played.game)
    after = visitor.get(f"/{played.game}/")
    assert [price.text for price in after.soup.select("button.move b")] == buttons
    assert after.text == before.text  # which holds Hi-Lo's steps too

    for move in rest:
        page = visitor.press(move)
    assert f"×{played.multiplier} paid" in page.text
    assert page.soup.select_one("#status .amount")["data-exact"] == played.payout
    assert balance(player) == chips - 300_000 + paid
    old = Round.objects.get(nonce=nonce)
    assert (old.rules, ",".join(old.outcomes)) == (1, played.outcomes)

    visitor.press("start")
    visitor.finish_run()
    assert Round.objects.latest("id").rules == 2
    visitor.rotate()
    for round_ in Round.objects.filter(game=played.game):
        record = visitor.get(f"{round_.get_absolute_url()}?format=json").response.json()
        assert (record["verdict"], record["terms"]["rules"]) == ("verified", round_.rules)
    link = visitor.get(f"{old.get_absolute_url()}?format=json").response.json()["verifier"]
    for version, verdict in (("1", "verified"), ("2", "mismatch")):
        asked = link.replace("rules=1", f"rules={version}") + "&format=json"
        assert visitor.get(asked).response.json()["verdict"] == verdict
    for kind in ("jsonl", "csv"):
        answer = audited(visitor.download(f"/account/export.{kind}")).as_json()
        assert (answer["verdict"], answer["rounds"]) == ("verified", nonce + 2)


def test_a_finished_run_keeps_its_ladder_while_the_next_bet_is_priced_anew(
    player, visitor, monkeypatch
):
    seat(player, 24)
    visitor.get("/flip/")
    for action in ("start", "tails", "cashout"):
        visitor.press(action)
    release_version_2(monkeypatch, "flip")
    page = visitor.get("/flip/")
    assert page.read(".ladder [aria-current] b") == "×1.96"
    assert page.read("button.move b") == "×3.92"


def test_the_next_bet_starts_from_the_default_of_a_choice_that_is_new(player, visitor, monkeypatch):
    visitor.get("/limbo/")
    visitor.press("start", target="3.00")
    release_version_2(monkeypatch, "limbo", Field("pace", "Pace", default="slow"))
    assert visitor.get("/limbo/").read("#quote").endswith("for ×6.00")
