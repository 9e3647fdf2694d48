"""Pages follow the reader's language, and addresses and data do not."""

import re

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.utils import translation
from django.utils.html import strip_tags

from games.catalogue import SLUGS
from games.fair.amounts import Figure
from games.fair.messages import phrase
from games.ui import language
from games.ui.sheets import Sheet
from tests.support.pages import Visitor

DUTCH = {"Accept-Language": "nl-BE,nl;q=0.9,en;q=0.5"}
FIGURES = [
    "/odds/",
    *(f"/odds/{slug}/?edge=1.5" for slug in (*SLUGS, "crash")),
    "/odds/dice/replay/?seed=1.5&rounds=100",
    "/odds/systems/?bankroll=1500.5&goal=2.5&rounds=12",
    "/outs/?unseen=47&outs=9&draws=2",
]
FOR_PEOPLE = ("lang", "aria-label", "aria-current", "data-label", "placeholder", "value")


@pytest.fixture
def dutch(player):
    client = Client(headers=DUTCH)
    client.force_login(player)
    return Visitor(client)


def test_the_switch_overrides_the_browser_and_returns_to_the_page(db):
    visitor = Visitor(Client(headers=DUTCH, enforce_csrf_checks=True))
    page = visitor.get("/odds/dice/?edge=2")
    assert (page.soup.html["lang"], page.read("h1")) == ("nl", "Wat Dice kost")
    assert "Accept-Language" in page.response["Vary"]
    back = page.soup.select_one("footer [name=next]")["value"]
    page = visitor.post("/language/", {"language": "en", "next": back})
    assert (page.path, page.read("h1")) == ("/odds/dice/?edge=2", "What Dice costs")
    assert visitor.post("/language/", {"language": "xx", "next": "//example.org"}).path == "/"


def test_an_unknown_language_gets_english(db):
    page = Visitor(Client(headers={"Accept-Language": "de"})).get("/nowhere/")
    assert page.read("h1") == "No such page"


@pytest.mark.parametrize(
    ("typed", "balance"),
    [("1,50", "998,50"), ("1.5", "998,50"), ("1.000,00", "0,00"), ("1000", "0,00")],
)
def test_a_stake_is_taken_as_its_page_shows_it(dutch, typed, balance):
    assert dutch.get("/hilo/").read("#balance") == "1.000,00"
    assert dutch.press("start", stake=typed).read("#balance") == balance


@pytest.mark.parametrize("path", ["/hilo/", "/crash/chain/"])
def test_a_stake_that_could_mean_two_things_is_refused_with_both(dutch, pit, path):
    dutch.get(path)
    page = dutch.press("start", stake="1.000")
    assert page.read("#error_stake") == "“1.000” kan twee dingen betekenen: schrijf 1000 of 1,000."
    assert page.soup.select_one("#id_stake")["value"] == "1.000"
    assert (page.status, page.read("#balance")) == (400, "1.000,00")


def test_a_form_as_shown_is_a_bet_with_plain_records(dutch):
    form = dutch.get("/dice/").form("start")[1]
    assert (form["stake"], form["target"], form["side"]) == ("1,00", "49,50", "under")
    assert "×2,00" in dutch.press("start").read("#quote")
    export = dutch.download("/account/export.jsonl").decode()
    assert '"target":"49.50"' in export.replace(" ", "")


def test_a_missing_field_is_named_in_the_readers_language(dutch):
    dutch.get("/dice/")
    assert dutch.press("start", target="").read("#error_target") == "Vul ‘Doel’ in."


def test_a_form_leads_to_the_address_that_everyone_uses(dutch):
    fields = dutch.get("/odds/crash/?bankroll=1.188").soup.select("form.inputs [name]")
    sent = [(field["name"], field["value"]) for field in fields]
    assert ("bankroll", "1,188") in sent
    answer = dutch.client.get("/odds/crash/", sent)
    assert answer["Location"] == "/odds/crash/?edge=&target=&rounds=&bankroll=1.188&stake="


@pytest.mark.one_in(3)
@pytest.mark.parametrize("path", FIGURES)
def test_data_links_and_drawings_are_the_same_in_every_language(db, path):
    def marks(client):
        page = Visitor(client).get(path).soup.main
        return [
            {k: v for k, v in tag.attrs.items() if k not in FOR_PEOPLE}
            for tag in page.select(":not([type=hidden])")
        ]

    english, dutch = Client(), Client(headers=DUTCH)
    for kind in ("json", "csv"):
        address = f"{path}{'&' if '?' in path else '?'}format={kind}"
        assert dutch.get(address).content == english.get(address).content
    assert marks(dutch) == marks(english)
    # A point stands only between thousands.
    assert re.findall(
        r"\S*\d\.(?:\d\d?|\d{4,})(?!\d)\S*", Visitor(dutch).get(path).read("main")
    ) in ([], ["2.31."])


def test_only_figures_and_terms_follow_the_language():
    told = phrase(
        "{a} {b:,} {c} {d!s} {e!s} {f} {g}",
        a=Figure("×1,226.77"),
        b=1204,
        c="rock, paper",
        d="1.5",
        e="rock",
        f="1,226.5",
        g="3,10",
    )
    with translation.override("nl"):
        assert language.worded(told) == "×1.226,77 1.204 steen, papier 1.5 rock 1,226.5 3,10"


def test_a_cell_of_text_that_looks_like_a_figure_stays_as_it_is():
    sheet = Sheet("Bets", {"seed": "Seed", "pays": "Pays"}, [["1,226.5%", Figure("×1,226.50")]])
    with translation.override("nl"):
        page = render_to_string("ui/table.html", {"sheet": sheet})
    assert re.findall(r"\S*\d\S*", strip_tags(page.replace("<", " <"))) == ["1,226.5%", "×1.226,50"]
    assert sheet.records() == [{"seed": "1,226.5%", "pays": "1226.50"}]
