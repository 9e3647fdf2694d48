from tests.support.known import seat


def test_a_button_shows_its_step_and_the_total(player, visitor):
    seat(player, nonce=20)  # 10S, 5D, 10S
    visitor.get("/hilo/")
    page = visitor.press("start", stake="1")
    assert page.read("#move-2") == "Lower or same total ×1.28 step ×1.30 76.92% · edge 1.54%"
    assert page.actions == ["higher", "lower", "skip"]
    visitor.press("lower")
    page = visitor.press("higher")
    assert page.read("#move-2").startswith("Lower or same total ×2.40 step ×1.30 76.92%")
    assert page.read("#cashout") == "Cash out 1.85"  # floor2(1.30 * 1.44 * 0.99)
    assert page.read(".cost").endswith("1.48%")  # 1 - 1.85 * 10/13 * 9/13


def test_the_button_that_reaches_the_cap_shows_the_capped_pay(player, visitor, settings):
    settings.MAX_PROFIT = 1_000_000
    seat(player, nonce=20)
    visitor.get("/hilo/")
    page = visitor.press("start", stake="1")
    assert page.read("#move-1") == "Higher or same total ×2.00 step ×3.25 30.77% · capped at 2.00"


def test_the_board_shows_no_card_before_it_is_played(player, visitor):
    seat(player, nonce=20)
    visitor.get("/hilo/")
    page = visitor.press("start")
    assert {card["data-outcome"] for card in page.soup.select("[data-outcome]")} == {"10S"}
