import pytest

PAGE = "/odds/systems/"
SHORT = "bankroll=7&goal=1&rounds=10"


def test_the_systems_keep_their_order_whichever_is_asked_for(stranger):
    for system in ("flat", "fibonacci"):
        page = stranger.get(f"{PAGE}?{SHORT}&system={system}")
        names = [cell.text for cell in page.soup.select("#side-by-side tbody th")]
        assert names == [
            "Flat stakes",
            "Martingale",
            "Paroli",
            "D’Alembert",
            "Fibonacci",
            "One bold bet",
        ]


def test_a_rare_loss_has_a_bar_that_can_be_seen_and_its_figure(stranger):
    chart = stranger.get(f"{PAGE}?bankroll=1023&goal=1&rounds=10").soup.select(".chart > svg")[1]
    assert float(chart.select_one("rect.series-2")["height"]) >= 3
    assert [figure.text for figure in chart.select(".bar-figure")] == ["0.11%", "99.89%"]


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("bankroll=0.5", "bankroll"),
        ("chance=0&multiplier=2", "chance"),
        ("system=custom&rounds=1000000", "rounds"),
        ("system=custom&on_loss=-100", "on_loss"),
        ("system=lucky", "system"),
        ("goal=", "goal"),
        ("stake=%00", "stake"),
        ("game=limbo&target=1", "target"),
        ("operator=stake&game=mines&mines=99", "mines"),
    ],
)
def test_bad_input_gets_a_sentence_beside_its_field(stranger, query, field):
    answer = stranger.client.get(f"{PAGE}?{query}&format=json")
    assert (answer.status_code, list(answer.json()["errors"])) == (400, [field])
    assert stranger.get(f"{PAGE}?{query}").read(f"#error_{field}") == answer.json()["errors"][field]


def test_a_hidden_field_cannot_be_at_fault(stranger):
    assert stranger.client.get(f"{PAGE}?{SHORT}&system=flat&on_win=x").status_code == 200


def test_our_own_game_has_this_sites_edge(stranger, settings):
    settings.EDGES = {**settings.EDGES, "limbo": 250}
    assert stranger.client.get(f"{PAGE}?{SHORT}&game=limbo&format=json").json()["edge"] == 0.025


@pytest.mark.parametrize(
    ("start", "bet"),
    [
        ("/odds/", {"game": "dice"}),
        ("/odds/rps/?edge=2", {"game": "rps", "edge": "2"}),
        ("/odds/crash/?target=3&edge=&bankroll=&rounds=20000", {"game": "crash", "target": "3"}),
        ("/odds/liqd/mines/?mines=5", {"operator": "liqd", "game": "mines", "mines": "5"}),
    ],
)
def test_an_odds_page_leads_here_with_its_bet(stranger, start, bet):
    link = stranger.get(start).soup.select_one(f"a[href^='{PAGE}']")["href"]
    answer = stranger.client.get(f"{link}&goal=1&bankroll=7&compare=no&format=json").json()
    assert bet.items() <= answer["parameters"].items()


def test_choosing_another_game_keeps_the_sitting_and_not_the_bet(stranger):
    links = stranger.get(f"{PAGE}?{SHORT}&game=dice&target=90").soup.select("#system-bets a")
    assert len(links) > 50
    assert all("bankroll=7" in link["href"] and "target" not in link["href"] for link in links)


def test_a_dutch_form_is_read_and_answered_in_dutch_figures(stranger):
    typed = {"chance": "49,5", "multiplier": "2", "bankroll": "1.023,00", "goal": "1,0"}
    page = stranger.client.get(
        PAGE, {**typed, "local_figure": list(typed)}, follow=True, headers={"Accept-Language": "nl"}
    )
    assert "In 1 van de 927 sessies verlies je 1.023." in page.content.decode()
