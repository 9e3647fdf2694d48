import json

import pytest

from tests.verifier.paste.known import CLIENT, DIALOG, FOUR, LINES, OTHER, C, S
from verifier.intake.paste.reading import read

CAMEL = {"serverSeedHash": C, "serverSeed": S, "clientSeed": CLIENT, "nonce": 44}
NESTED = {
    "serverSeed": {"seed": S, "seedHash": C},
    "nextServerSeed": {"seedHash": OTHER},
    "clientSeed": {"seed": CLIENT},
    "nonce": 44,
    "ip": "192.0.2.1",
}
LAYOUTS = {
    "labels above": DIALOG,
    "labels before": LINES,
    "windows line ends": DIALOG.replace("\n", "\r\n\r\n"),
    "indented": "  " + DIALOG.replace("\n", "\n  "),
    "copy buttons below": DIALOG.replace("\n", "\nCopy\n"),
    "copy buttons beside": LINES.replace("\n", " Copy\n"),
    "table cells": LINES.replace(": ", "\t"),
    "one line": LINES.replace("\n", ", "),
    "one line with no colons": DIALOG.replace("\n", " "),
    "camel case": json.dumps(CAMEL, indent=2),
    "nested": json.dumps({"data": {"bet": NESTED}}),
    "link": f"https://example.org/c?serverSeed={S}&hash={C}&clientSeed={CLIENT}&nonce=44",
    "bare lines": f"{C}\n{S}\n{CLIENT}\n44",
    "bare commas": f"{S},{C},{CLIENT},44",
    "wrapped seed": DIALOG.replace(S, f"{S[:40]}\n{S[40:]}"),
    "crossed labels": f"Server seed: {C}\nServer seed hash: {S}\nClient seed: {CLIENT}\nNonce: 44",
    "next pair by label": f"{DIALOG}\nTotal bets made with pair\n97\nNew Client Seed\nabc\nChange\n"
    f"Next Server Seed (Hashed)\n{OTHER}",
    "next pair by heading": f"Current seeds\n{DIALOG}\nNew seeds\nServer Seed (hash)\n{OTHER}\n"
    "Client Seed\nabc\nNonce\n0",
    "previous pair": f"Active Server Seed (Hashed): {OTHER}\nActive Client Seed: abc\n"
    + "\n".join(f"Previous {line}" for line in LINES.split("\n")),
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_four_values(text):
    alone, named = read(text), read(f"Stake\nDice\n{text}")
    assert (alone.operator, alone.game, alone.inputs, alone.errors) == ("", "", FOUR, {})
    assert (named.operator, named.game, named.inputs) == ("stake", "dice", FOUR)


def test_the_count_of_bets_is_no_nonce_and_the_next_hash_no_commitment():
    paste = read(
        f"Active Client Seed\n{CLIENT}\nActive Server Seed (Hashed)\n{C}\nTotal bets made with "
        f"pair\n97\nRotate Seed Pair\nNew Client Seed\nabc\nNext Server Seed (Hashed)\n{OTHER}"
    )
    assert paste.inputs == {"client_seed": CLIENT, "commitment": C}


def test_a_box_that_copied_as_nothing_does_not_take_the_next_label():
    assert read(DIALOG.replace(f"{S}\n", "")).inputs.keys() == FOUR.keys() - {"server_seed"}


@pytest.mark.parametrize(
    "seed", ["Stake", "dice", "my lucky nonce 7", "a:b", "1204", "my seed", "_abc"]
)
@pytest.mark.parametrize("text", [DIALOG, LINES])
def test_a_client_seed_is_kept_whatever_it_spells(text, seed):
    paste = read(text.replace(CLIENT, seed))
    assert (paste.operator, paste.game, paste.inputs) == ("", "", FOUR | {"client_seed": seed})


def test_stake_and_mines_are_names_or_labels_by_what_follows():
    paste = read(f"Stake\nGame\nMines\n{DIALOG}\nMines\n3")
    assert (paste.operator, paste.game, paste.inputs["mines"]) == ("stake", "mines", "3")
    assert read(f"Stake: 1.00\n{LINES}").operator == ""


def test_what_is_given_two_ways_is_asked_for():
    assert read(f"Stake Duel Dice\n{LINES}").operator == ""
    assert "nonce" in read(f"{LINES}\nNonce: 45").guessed
    assert read(f"{S} {OTHER}").inputs == {}


@pytest.mark.parametrize(
    ("text", "operator"),
    [
        (S.upper(), "any"),
        (f"{S[:30]}\n{S[30:]}", "any"),
        (f"is this hash fair? {S}", "any"),
        (f"Game Hash\n{S}", "any"),
        (f"https://example.org/?g={S}", "any"),
        (f"https://bustabit.github.io/verifier/?hash={S[:9]}\n{S[9:]}", "bustabit"),
        (f"BC.Game {S}", "bcgame"),
        (f"Roobet\nServer seed: {S}", "roobet"),
    ],
)
def test_a_lone_hash_is_a_crash_round(text, operator):
    paste = read(text)
    assert (paste.operator, paste.game, paste.inputs["hash"].lower()) == (operator, "crash", S)


@pytest.mark.parametrize("claim", ["2.31x", "x2.31", "2,31", "1,226.77x"])
@pytest.mark.parametrize("layout", ["{} {}", "Hash: {} {}", "{}\nCrashed at {}", "{},{}"])
def test_a_result_beside_a_hash_is_its_claim(layout, claim):
    assert read(layout.format(S, claim)).inputs == {"hash": S, "claimed": claim.strip("x")}


def test_bettors_seeds_are_kept_in_order():
    players = "".join(f"Player N{n}: d***{n}\nSeed: seed{n}\n" for n in (1, 2, 3))
    paste = read(f"Aviator\nServer Seed: abc\n{players}Combined SHA512 Hash: {S}{C}\nResult: 2.31")
    assert (paste.operator, paste.game) == ("aviator", "crash")
    assert paste.inputs["client_seeds"] == "seed1,seed2,seed3"


def test_the_limits_are_exact_and_named():
    assert not read(S.ljust(65_536)).errors
    assert "64 KB" in read(S.ljust(65_537)).errors["q"]
    assert "64 KB" in read("é" * 40_000).errors["q"]
    assert read("[" * 500 + json.dumps(CAMEL) + "]" * 500).inputs == FOUR
    assert "Paste less" in read("a " * 10_001).errors["q"]
