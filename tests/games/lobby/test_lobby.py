from games.crash import bets


def test_the_lobby_states_what_a_bet_really_costs(stranger):
    page = stranger.get("/")
    # RPS: 1 - 1.97 / 2. Hi-Lo, seven ranks: 1 - 1.83 * 7 / 13.
    assert page.read(".tile[href='/rps/'] small") == "A near-even bet costs 1.5%"
    assert page.read(".tile[href='/hilo/'] small") == "A near-even bet costs 1.46%"
    assert page.read(".tile[href='/crash/crowd/'] small") == "Any bet costs 3%"


def test_what_is_in_play_is_one_tap_from_every_other_page(player, visitor, pit):
    def links(path):
        return {a.text: a["href"] for a in visitor.get(path).soup.select(".in-play a")}

    assert links("/") == {}
    visitor.get("/hilo/")
    visitor.press("start")
    pit.open(4_321)
    bets.place(player=player, slug="chain", stake=10**6, target=200)
    crash = {"Crash: chain table": "/crash/chain/"}
    assert links("/verify/") == links("/dice/") == {"Hi-Lo": "/hilo/", **crash}
    assert links("/hilo/") == crash
