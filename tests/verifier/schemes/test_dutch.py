"""The operators' pages in another language: what they show, and that their fields take it."""

from urllib.parse import urlencode

import pytest
from django.test import Client

from games.fair.messages import Message
from tests.support.known import COMMITMENT, SEED, known
from tests.support.pages import Visitor
from verifier import api
from verifier.schemes import OPERATORS

PAIR = {"server_seed": SEED, "commitment": COMMITMENT, "client_seed": "kop", "nonce": "1"}
WORDS_TO_TYPE = ("actions", "guesses")  # their help only lists those


def submitted(operator, game, typed):
    """As the Dutch form sends it, with the hidden fields that say how it is spelled."""
    reader, path = Visitor(Client(HTTP_ACCEPT_LANGUAGE="nl")), f"/verify/{operator}/{game}/"
    hidden = reader.get(path).soup.select("form input[name^=local_]")
    sent = [*typed.items(), *((each["name"], each["value"]) for each in hidden)]
    return reader.get(f"{path}?{urlencode(sent)}")


def test_every_text_that_an_operator_declares_can_be_translated():
    for operator in OPERATORS.values():
        texts = [operator.where]
        for scheme in operator.schemes:
            texts += [scheme.evidence, scheme.caveat]
            texts += [field.label for field in scheme.accepted]
            texts += [f.help for f in scheme.accepted if f.name not in WORDS_TO_TYPE]
            texts += [pay.evidence] if (pay := getattr(scheme, "pay", None)) else []
            for era in getattr(scheme, "eras", ()):
                texts += [era.evidence, era.name if " " in era.name else ""]
        assert [text for text in texts if text and not isinstance(text, Message)] == []


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("operator", "game", "typed", "plain"),
    [
        ("fairhand", "rps", {"moves": "steen,uitbetalen"}, {"moves": "rock,cashout"}),
        ("stake", "rps", {"calls": "papier,schaar"}, {"calls": "paper,scissors"}),
        ("stake", "flip", {"calls": "kop,munt"}, {"calls": "heads,tails"}),
        ("housebets", "flip", {"calls": "kop,munt"}, {"calls": "heads,tails"}),
        ("any", "tower", {"difficulty": "makkelijk"}, {"difficulty": "easy"}),
    ],
)
def test_a_field_takes_the_words_of_its_page_and_a_seed_stays_as_it_is(
    operator, game, typed, plain
):
    page = submitted(operator, game, PAIR | typed)
    assert page.path.partition("?")[2] == urlencode(PAIR | plain)


@pytest.mark.django_db
def test_the_working_of_a_house_round_names_its_outcomes_in_dutch():
    page = submitted("fairhand", "rps", known(11).inputs())
    working = page.read(".step:nth-of-type(2) dd:last-child")
    assert working.endswith(("steen", "papier", "schaar"))


@pytest.mark.parametrize("between", [" ", ", ", "; "])
def test_a_list_of_multipliers_may_have_decimal_commas(between):
    drawn = api.verify("stake", "drill", **PAIR)["outcomes"]
    shown = [each.replace(".", ",") for each in drawn]
    for claimed, verdict in ((shown, "verified"), (shown[::-1], "mismatch")):
        answer = api.verify("stake", "drill", **PAIR, claimed=between.join(claimed))
        assert answer["verdict"] == verdict
