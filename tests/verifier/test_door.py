"""The one form as a browser without scripts sends it, the examples, and links to a round."""

import hashlib
import hmac
from urllib.parse import parse_qsl

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.verifier.audit.test_containers import HEADER, SEED, as_csv, bet
from tests.verifier.paste.known import FOUR, LINES, ROLL
from verifier.views import examples, share

DIALOG = f"Stake Dice\n{LINES}\nResult: {ROLL}"
NO_SEED = as_csv([*HEADER[:-1], "Glück"], bet(1, seed=""))


@pytest.fixture
def verdict(stranger):
    def of(path, **fields):
        return stranger.client.post(path, fields | {"format": "json"}).json()["verdict"]

    return of


def test_the_address_for_files_takes_a_paste_too(verdict):
    assert verdict("/verify/audit/", q=DIALOG) == "verified"
    assert verdict("/verify/audit/", q=DIALOG.replace(ROLL, "68.71")) == "mismatch"
    assert verdict("/verify/audit/", q=" ") == "invalid"


@pytest.mark.parametrize("name", ["q", "seeds", "earlier_seeds"])
def test_seeds_beside_files_are_matched(verdict, name):
    def sent(**more):
        file = SimpleUploadedFile("bets.csv", NO_SEED)
        return verdict("/verify/audit/", file=file, column="claimed=Glück", **more)

    assert (sent(), sent(**{name: f"mine: {SEED}"})) == ("incomplete", "verified")


def test_a_pasted_history_takes_seeds_too(verdict):
    text = as_csv(HEADER, *(bet(nonce, seed="") for nonce in range(1, 40))).decode()
    assert verdict("/verify/", q=text) == "incomplete"
    assert verdict("/verify/", q=text, seeds=SEED) == "verified"


def test_the_notice_comes_before_the_button(stranger):
    said = stranger.get("/verify/").read("#audit-form")
    assert (
        said.index("IP addresses and user id") < said.index("fairhand audit") < said.index("Verify")
    )


def test_each_example_is_checked_and_marked(stranger):
    answers = []
    for link in stranger.get("/verify/").soup.select("#examples a"):
        assert "made-up example" in stranger.get(link["href"]).read("main > .notice")
        answers.append(stranger.client.get(f"{link['href']}&format=json").json())
    assert not stranger.get("/verify/").soup.select(".notice")
    honest, short, picked, proof = answers
    assert honest["verdict"] == "verified"
    assert (short["verdict"], short["payout"]) == ("mismatch", "19.80")  # 10.00 at ×1.98
    assert (picked["rounds"], picked["failed"], picked["verdict"]) == (40, 0, "incomplete")
    assert "picked_seeds" in {each["code"] for each in picked["findings"]}
    assert proof["proven"]
    assert [each["code"] for each in proof["findings"] if each["level"] == "failure"] == ["payout"]
    assert proof["keys"][0].startswith("made-up-house+")
    assert proof["keys"][0] not in stranger.client.get("/fair/keys").content.decode()


def test_the_honest_roll_is_right_by_the_published_formula():
    told = examples.ROUNDS["honest-bet"]
    digest = hmac.new(told["server_seed"].encode(), b"made-up-example-0-0", hashlib.sha256)
    assert int(told["claimed"].replace(".", "")) == int(digest.hexdigest()[:13], 16) * 10_000 >> 52


def test_a_link_gives_the_same_answer_posted_or_pasted(verdict):
    for claimed, expected in ((ROLL, "verified"), ("68.71", "mismatch")):
        link = share.link("stake", "dice", FOUR | {"claimed": claimed})
        address, fragment = link.split("#")
        assert address == "/verify/"
        assert verdict(address, **dict(parse_qsl(fragment))) == expected
        assert verdict(address, q=f"https://example.org{link}") == expected


def test_a_link_leaves_out_an_account_id():
    assert "5f5f" not in share.link("500casino", "dice", {"game_seed": "5f" * 12, "nonce": "1"})


def test_a_doubt_that_was_held_back_gets_no_link_that_would_accuse(stranger):
    def links(text):
        return stranger.post("/verify/", {"q": text}).soup.select("[data-link]")

    wrong = DIALOG.replace(ROLL, "68.71")
    assert len(links(wrong)) == 1
    assert links(wrong.replace(f"Server Seed (Hashed): {FOUR['commitment']}\n", "")) == []


def test_several_pasted_rounds_take_seeds_too(verdict):
    hidden = DIALOG.replace(f"Server Seed: {FOUR['server_seed']}\n", "")
    text = f"{hidden}\n\n{hidden.replace('Nonce: 44', 'Nonce: 45')}"  # one roll cannot be both
    assert verdict("/verify/", q=text) == "incomplete"
    assert verdict("/verify/", q=text, seeds=FOUR["server_seed"]) == "mismatch"
