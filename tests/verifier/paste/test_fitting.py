import json
from fractions import Fraction

import pytest

from tests.verifier.paste.known import CLIENT, FOUR, LINES, ROLL, C, S

FOREIGN = f"Stake dice\nСид: {S}\nХеш: {C}\nКлиент: {CLIENT}\nНомер: 44\nИтог: {ROLL}"


@pytest.fixture
def ask(stranger):
    return lambda q: stranger.client.post("/verify/", {"q": q, "format": "json"}).json()


def test_labels_in_any_language_are_read_by_their_values(ask):
    answer = ask(FOREIGN)
    assert (answer["verdict"], answer["operator"], answer["game"]) == ("verified", "stake", "dice")
    assert answer["read"] == FOUR | {"claimed": ROLL}
    assert Fraction(answer["luck"]) < Fraction(1, 5_000)


def test_a_fit_among_many_readings_is_no_pass(ask):
    answer = ask(FOREIGN + "\n" + " ".join(map(str, range(100, 120))))
    assert (answer["verdict"], answer["read"]["nonce"]) == ("computed", "44")
    assert Fraction(answer["luck"]) > Fraction(1, 1_000)


def test_a_guess_accuses_no_one_but_labels_and_a_name_do(ask):
    assert ask(FOREIGN.replace(ROLL, "12.34"))["verdict"] == "incomplete"
    assert ask(f"dice, my stake was 5\n{LINES}\nResult: 12.34")["verdict"] == "incomplete"
    assert ask(f"Stake dice\n{LINES}\nResult: 12.34")["verdict"] == "mismatch"


@pytest.mark.parametrize(
    "text",
    [
        f"Stake dice\n{LINES}\nResult: {ROLL}\nNonce: 45\nResult: 12.34",
        "operator\tgame\tserver_seed\tcommitment\tclient_seed\tnonce\tclaimed\n"
        + "".join(f"stake\tdice\t{S}\t{C}\t{CLIENT}\t{r}\n" for r in (f"44\t{ROLL}", "45\t12.34")),
        "Stake dice "
        + json.dumps([FOUR | {"roll": ROLL}, FOUR | {"nonce": 45, "roll": "12.34"}])[1:-1],
    ],
    ids=["dialogs", "rows", "json"],
)
def test_several_rounds_are_an_audit(ask, text):
    answer = ask(text)
    assert (answer["rounds"], answer["verified"], answer["failed"]) == (2, 1, 1)


@pytest.mark.parametrize("text", ["predict the next round", f"unhash server seed hash: {C}"])
def test_the_impossible_is_answered_plainly(stranger, text):
    assert "is a fraud" in stranger.post("/verify/", {"q": text}).read("main")


def test_what_was_read_can_be_corrected_in_place(stranger):
    page = stranger.post("/verify/", {"q": FOREIGN.replace("Номер: 44", "Номер: 45")})
    form = {each["name"]: each["value"] for each in page.soup.select("#read input")}
    assert form == FOUR | {"nonce": "45", "claimed": ROLL}
    form |= {"operator": "stake", "game": "dice", "nonce": "44"}
    assert stranger.post("/verify/", form).read("#verdict h2") == "Verified"
