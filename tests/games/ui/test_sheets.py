import pytest

from games.fair.amounts import Figure
from games.fair.messages import phrase
from games.ui.sheets import Sheet

# As the first release gave them. Scripts read these, so they never change.
KEYS = {
    "/odds/": {
        "costs": "game stated_edge_percent one_bet_percent three_wins_percent ten_wins_percent the_bet"
    },
    "/odds/hilo/": {
        "calls": "ranks_that_win chance_percent pays edge_percent fair_price step the_floor_takes_percent",
        "cards": "card cheaper higher_pays higher_edge_percent lower_pays lower_edge_percent",
        "strategies": "side_chosen mean_edge_percent",
        "runs": "calls ranks_that_win chance_percent odds classic_pays classic_edge_percent flat_pays flat_edge_percent",
        "ladder": "calls ranks_that_win chance_percent odds classic_pays classic_edge_percent flat_pays flat_edge_percent",
        "second_ladder": "calls ranks_that_win chance_percent odds classic_pays classic_edge_percent flat_pays flat_edge_percent",
    },
    "/odds/rps/": {"ladder": "wins pays edge_percent return_percent chance_percent odds"},
    "/odds/flip/": {"ladder": "wins pays edge_percent return_percent chance_percent odds"},
    "/odds/dice/": {"targets": "target chance_percent pays return_percent edge_percent"},
    "/odds/limbo/": {"targets": "target chance_percent pays return_percent edge_percent"},
    "/odds/crash/?edge=1.5": {
        "reach": "target reached_at_99_percent reached_at_985_percent reached_at_97_percent rounds_per_hit_at_99 rounds_per_hit_at_985 rounds_per_hit_at_97",
        "loss": "target a_win_pays expected_return_percent expected_loss",
        "busts": "rtp_percent end_at_x100_percent reach_x150_percent",
        "longest_run": "losses_in_a_row chance_percent this_long_or_longer_percent",
        "streaks": "target median_longest_run 10_given_rounds_all_lose_percent",
        "droughts": "target given_rounds all_miss_percent",
        "ruin": "rounds broke_by_then_percent",
        "reaction": "delay_in_ms lands_on rounds_won_percent expected_return_percent",
        "operators": "game rtp_percent reaches_x200_percent model mapping_published",
    },
    "/odds/rps/replay/?seed=a&rounds=10": {"rates": "rate measured_percent exact_percent"},
    "/outs/": {
        "rules": "method chance_percent error_in_points",
        "spread": "outs_drawn exactly_percent at_least_percent",
        "by_draws": "draws exact_percent 2_rule_percent 100u_rule_percent",
    },
}
PASTE_KEYS = {
    "estimate": "rounds bust_rate_percent estimated_rtp_percent from_percent to_percent",
    "checks": "test reading seen chance_allows typical",
}


def keys_of(answer):
    return {name: " ".join(rows[0]) for name, rows in answer.json()["tables"].items()}


@pytest.mark.parametrize("address", KEYS)
def test_json_keys_and_csv_headings_are_the_released_ones(stranger, address):
    asked = f"{address}{'&' if '?' in address else '?'}format="
    assert keys_of(stranger.client.get(asked + "json")) == KEYS[address]
    headings = stranger.download(asked + "csv").decode().splitlines()[0].split(",")
    assert headings == ["table", *dict.fromkeys(" ".join(KEYS[address].values()).split())]


def test_so_are_those_of_pasted_crash_points(stranger):
    found = keys_of(stranger.client.post("/odds/crash/?format=json", {"points": "2.31"}))
    assert {name: found[name] for name in PASTE_KEYS} == PASTE_KEYS


def test_a_key_does_not_follow_its_label():
    sheet = Sheet("", {"chance_percent": phrase("Kans")}, [[Figure("1,000.5%")]])
    assert sheet.records() == [{"chance_percent": "1000.5"}]
