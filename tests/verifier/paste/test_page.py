import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.rounds.models import Round
from tests.support.marks import slow
from tests.verifier.paste.known import (
    C_OF_BYTES,
    CLIENT,
    DIALOG,
    FOUR,
    LINES,
    OTHER,
    ROLL,
    C,
    S,
)
from verifier.schemes import OPERATORS


@pytest.fixture
def ask(stranger):
    return lambda q: stranger.client.post("/verify/", {"q": q, "format": "json"}).json()


def test_the_page_lists_every_game_and_those_with_no_recipe(stranger):
    page = stranger.get("/verify/")
    links = {link["href"] for link in page.soup.select("a[href]")}
    covered = {f"/verify/{o.slug}/{s.game}/" for o in OPERATORS.values() for s in o.schemes}
    assert covered | {"/odds/crash/#rigged"} <= links
    assert not page.soup.select("#verdict")


def test_a_dialog_leads_by_plain_forms_to_a_pass(stranger):
    page = stranger.post("/verify/", {"q": DIALOG})
    assert page.read("#verdict h2") == "Not fully checked"
    assert "hashes to the commitment" in page.read("#verdict")
    form = {each["name"]: each["value"] for each in page.soup.select("#understood input")}
    assert form == FOUR | {"claimed": ""}
    form |= {"operator": "stake", "game": "dice", "format": "json"}
    for claimed, verdict in (("", "computed"), (ROLL, "verified"), ("68.71", "mismatch")):
        answer = stranger.client.get("/verify/", form | {"claimed": claimed}).json()
        assert (answer["verdict"], answer["outcomes"]) == (verdict, [ROLL])


@pytest.mark.parametrize(
    ("text", "verdict", "says"),
    [
        (DIALOG, "computed", "Choose the operator"),
        (f"Stake Dice\n{LINES}", "computed", "result that you were shown"),
        (f"Stake Dice\n{LINES}\nResult: {ROLL}", "verified", ROLL),
        (f"{C} {CLIENT} 44", "computed", "Add the commitment"),
        (LINES.replace(f"Server Seed: {S}\n", ""), "incomplete", "Rotate"),
        (f"{S} {C}", "computed", f"'server_seed': '{S}'"),
        (f"{C} {S}", "computed", f"'server_seed': '{S}'"),
        (f"{C_OF_BYTES} {S}", "computed", "as bytes"),
        (f"{S} {OTHER}", "incomplete", "cannot tell"),
        (LINES.replace(C, OTHER), "incomplete", "accuses no one"),
        (LINES.replace(S, C), "incomplete", "is its hash"),
        (LINES.replace(S, S.upper()), "computed", "was miscopied"),
        (LINES.replace(S, S + " "), "computed", "hashes to the commitment"),
        (f"{S}\u200b\n{C}", "computed", "hashes to the commitment"),
        (f"JetX {S}", "incomplete", "no recipe"),
        (LINES.replace("Nonce: 44", "Nonce: -1"), "computed", "'missing': ['operator'"),
        (LINES.replace(C, C[:63]), "invalid", "this has 63"),
        (f"Casino: Nowhere\n{LINES}", "incomplete", "We do not cover “Nowhere”"),
        (f"Stake\nGame: Marbles\n{LINES}", "invalid", "No such game"),
        ('{"serverSeed": "ab', "invalid", "No seed"),
        (f"Hash: {OTHER}\nSalt: abc", "incomplete", "'operator': 'custom'"),
        ('[{"gameName": "dice"}, {"gameName": "keno"}]', "invalid", "'file': \"This is not"),
        ('{"type":"header","format":"fairhand-export"}', "invalid", "'file': 'Line 1"),
        ("hello there", "invalid", "No seed"),
        ("", "invalid", "Paste a"),
    ],
)
def test_each_paste_gets_its_verdict_and_the_reason(ask, text, verdict, says):
    answer = ask(text)
    assert answer["verdict"] == verdict
    assert says in str(answer)


@pytest.mark.parametrize("nonce", ["Nonce: 1,204", "Nonce #1204", "Nonce\n#1204"])
def test_a_nonce_may_be_grouped_or_numbered(ask, nonce):
    text = f"Stake Dice\n{LINES}"
    assert ask(text.replace("Nonce: 44", nonce)) == ask(text.replace("Nonce: 44", "Nonce: 1204"))


@pytest.mark.parametrize("path", ["/verify/", "/verify/stake/dice/"])
def test_an_error_names_its_field_and_links_to_it(stranger, path):
    page = stranger.get(f"{path}?server_seed={S}&commitment=xyz&client_seed=a&nonce=1")
    assert page.read("#verdict a[href='#id_commitment']") == "Commitment"


def test_a_link_to_a_round_here_leads_to_its_record(visitor, stranger, ask):
    visitor.get("/flip/")
    visitor.press("start")
    path = f"/rounds/{Round.objects.get().public_id}/"
    response = stranger.client.get("/verify/", {"q": f"http://localhost{path}", "format": "json"})
    assert response["Location"] == f"{path}?format=json"
    assert "not one of this site's" in ask(f"http://localhost/rounds/{'0' * 32}/")["errors"]["q"]


def test_another_sites_crash_round_is_not_mistaken_for_ours(pit, stranger, ask):
    pit.play_out()
    page = stranger.post("/verify/", {"q": "http://testserver/crash/chain/1/"})
    assert page.path == "/crash/chain/1/"
    assert ask("https://example.org/crash/chain/1/")["verdict"] == "invalid"
    assert ask("/crash/chain/999/")["verdict"] == "invalid"


def test_pasted_markup_stays_text(stranger):
    markup = 'x"></textarea><b id=injected>'
    page = stranger.post("/verify/", {"q": LINES.replace(CLIENT, json.dumps(markup))})
    assert not page.soup.select("#injected")
    assert page.soup.select_one("#id_client_seed")["value"] == markup


PIECES = [
    *DIALOG.split("\n"),
    *'\n\n\n :=,#{}[]"\0\u200b',
    *("Stake", "Duel", "Dice", "Mines", "Crash", "Aviator", "Game", "Hash", "Seed", "Result"),
    *("Next ", "Copy", "https://", "/rounds/", "/crash/chain/", "/verify/", "?q=", "2.31x"),
]


@pytest.mark.parametrize("texts", [20, slow(150)])
def test_no_text_crashes_the_box(stranger, monkeypatch, texts):
    @settings(max_examples=texts)
    @given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=25).map("".join))
    @example('{"clientSeed": "\\ud800", "nonce": 1e999}')
    @example('{"nonce": ' + "9" * 5_000 + "}")
    @example("http://[/")
    @example("[" * 60_000)
    def paste(text):
        assert stranger.client.post("/verify/", {"q": text}).status_code in (200, 303, 400)

    monkeypatch.setattr("verifier.views.walks.WEB_LINKS", 10)
    paste()


def test_a_roll_as_skin_club_gives_it_is_tied_to_its_salted_commitment(ask):
    # From github.com/skinclub-tech/provably-fair-validator.
    answer = ask(
        'skin.club {"server_seed": "c4ca4238a0b92382", "secret_salt": "0dcc509a6f75849b", '
        '"public_hash": "dc883b29588c1204fcad00984aaa2404c2251f9a0e5300106eb39aaebcc0f493", '
        '"client_seed": "my_seed", "nonce": "4", "roll": "21752"}'
    )
    assert (answer["verdict"], answer["operator"]) == ("verified", "skin-club")
