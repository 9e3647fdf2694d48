"""The verifier's pages follow the language. Its addresses, its data and people's own text do not."""

from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django.test import Client

from tests.support.known import COMMITMENT, SEED, known, seat
from tests.support.pages import Visitor
from tests.verifier.paste.known import FOUR, LINES, ROLL
from verifier import api

DICE = "/verify/stake/dice/"
BET = {**FOUR, "claimed": ROLL, "target": "50.00", "condition": "above", "stake": "0.60"}
PASTED = f"Stake dice\n{LINES}\nResult: {ROLL}\nTarget: 50.00\nCondition: above\nStake: 0.60\n"


@pytest.fixture
def dutch(db):
    return Visitor(Client(headers={"Accept-Language": "nl"}))


def filled(page, selector, **typed):
    """What that form sends, as pairs: a name may come more than once."""
    sent = []
    for field in page.soup.select(f"{selector} [name]"):
        holder = (
            (field.select_one("[selected]") or field.option) if field.name == "select" else field
        )
        sent.append((field["name"], typed.get(field["name"], holder.get("value", ""))))
    return sent


def submit(visitor, **typed):
    path = urlsplit(visitor.page.soup.select_one("#answer form")["action"]).path
    return visitor.get(f"{path}?{urlencode(filled(visitor.page, '#answer form', **typed))}")


def value(page, name):
    return page.soup.select_one(f"#id_{name}")["value"]


def query(page):
    return dict(parse_qsl(urlsplit(page.path).query))


@pytest.mark.parametrize("seed", ["1.5", "rock", "1,000"])
def test_a_client_seed_is_never_respelled(dutch, player, visitor, seed):
    page = dutch.get(f"{DICE}?{urlencode({**FOUR, 'client_seed': seed})}")
    assert value(page, "client_seed") == seed
    assert f"{seed}:44:0" in [each.text for each in page.soup.select(".step dd")]
    assert query(submit(dutch))["client_seed"] == seed

    page = dutch.post("/verify/", {"q": f"Stake dice\n{LINES}", "client_seed": seed})
    assert page.soup.select_one("#read_client_seed")["value"] == seed

    seat(player, client_seed=seed)
    visitor.get("/dice/")
    link = visitor.press("start").soup.select_one(".strip a")["href"]
    assert dutch.get(link).read(".facts code.seed") == seed


def test_a_form_takes_what_its_page_shows_and_leads_to_the_plain_address(dutch):
    page = dutch.get(f"{DICE}?{urlencode(BET)}")
    assert (value(page, "claimed"), value(page, "stake")) == ("68,70", "0,60")

    page = submit(dutch, payout="1,188", status="gewonnen")
    assert query(page) == BET | {"payout": "1.188", "status": "won"}
    assert page.read("#verdict h2") == "Geverifieerd"
    assert page.read(".result p") == "Multiplier ×1,98, uitbetaling 1,188"
    assert "68.70" in [each.text for each in page.soup.select(".step dd")]
    assert submit(dutch).path == page.path

    page = submit(dutch, claimed="99,88")
    assert query(page)["claimed"] == "99.88"
    assert "De uitkomst is 68,70, maar getoond werd 99,88." in page.read("#verdict")


def test_a_claim_may_be_typed_in_dutch_words(dutch):
    pair = {"server_seed": SEED, "commitment": COMMITMENT, "client_seed": "fairhand", "nonce": 1}
    dutch.get(f"/verify/fairhand/rps/?{urlencode(pair | {'moves': 'scissors'})}")
    page = submit(dutch, claimed="steen")
    assert (query(page)["claimed"], page.read("#verdict h2")) == ("rock", "Geverifieerd")


def test_an_amount_that_could_mean_two_things_is_refused_with_both(dutch):
    dutch.get(f"{DICE}?{urlencode(BET)}")
    page = submit(dutch, payout="1.000")
    assert (page.status, value(page, "payout")) == (400, "1.000")
    assert all(each in page.read("#error_payout") for each in ("“1.000”", " 1000 ", " 1,000"))


def test_a_multiplier_given_for_a_slot_is_a_figure_too(dutch):
    dutch.get(f"/verify/stake/plinko/?{urlencode({**FOUR, 'rows': 16, 'risk': 'high'})}")
    assert submit(dutch, claimed="1.000x").status == 400


def test_a_list_of_outcomes_is_not_taken_for_one_number(dutch):
    pair = {"server_seed": "323d470df849d31038224972f224893c", "nonce": 0, "rounds": 1}
    pair["client_seed"] = "5de0bfa2035f29d4d12042e5118cdb42"
    page = dutch.get(f"/verify/stake/packs/?{urlencode(pair)}")
    assert page.rows(".figures") == [["0", "122, 128, 205, 207, 214"]]
    assert "122,128,205,207,214" in page.read("#help_claimed")


@pytest.mark.parametrize(
    "address",
    [
        f"{DICE}?{urlencode(BET | {'payout': '1.188', 'rounds': 3})}",
        f"{DICE}?{urlencode(BET | {'payout': '1,188'})}",
        f"{DICE}?{urlencode(BET | {'client_seed': ' ' + FOUR['client_seed'].upper()})}",
        f"/verify/fairhand/rps/?{urlencode(known(11).inputs())}",
        f"/verify/?{urlencode({'q': PASTED + 'Payout: 1.188'})}",
        f"/verify/?{urlencode({'q': PASTED + 'Payout: 1,188'})}",
        f"/verify/?{urlencode({'q': LINES})}",
    ],
    ids=["verified", "ambiguous", "miscopied", "words", "paste", "ambiguous paste", "partial"],
)
def test_an_address_means_the_same_in_both_languages(dutch, stranger, address):
    verdicts = {
        each.get(address).soup.select_one("#verdict")["data-verdict"] for each in (dutch, stranger)
    }
    assert verdicts == {dutch.client.get(f"{address}&format=json").json()["verdict"]}
    for kind in ("json",) if address.startswith("/verify/?") else ("json", "csv"):
        ours, theirs = (each.download(f"{address}&format={kind}") for each in (dutch, stranger))
        assert ours == theirs


def test_the_advice_on_an_ambiguous_pasted_number_works_in_both_forms_below_it(dutch):
    page = dutch.post("/verify/", {"q": PASTED + "Payout: 1,188"})
    assert page.read("#error_payout").startswith("Het geplakte “1,188”")
    assert page.read("#error_payout").endswith("1188 of 1,188 in.")
    assert submit(dutch).status == 400
    assert submit(dutch, payout="1,188").read("#verdict h2") == "Geverifieerd"

    for typed, verdict in (({}, "Niet te lezen"), ({"payout": "1,188"}, "Geverifieerd")):
        sent = filled(page, "#read", **typed)
        data = {name: [text for each, text in sent if each == name] for name, _ in sent}
        assert dutch.post("/verify/", data).read("#verdict h2") == verdict


def test_what_was_recognised_is_said_in_dutch(dutch):
    page = dutch.post("/verify/", {"q": f"Stake dice\n{LINES} Kopiëren\nUitkomst: 68,70"})
    assert "client seed, nonce, getoonde uitkomst." in page.text
    assert page.read("#verdict h2") == "Geverifieerd"


def test_several_causes_make_one_dutch_sentence(dutch):
    given = BET | {"client_seed": " " + FOUR["client_seed"].upper()}
    assert "line break and upper case" in api.verify("stake", "dice", **given)["hints"][0]
    assert "regelovergang en hoofdletters" in dutch.get(f"{DICE}?{urlencode(given)}").read(".hint")
