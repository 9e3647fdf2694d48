"""For every game and every reader: no changed claim passes, and no harmless respelling is accused."""

import csv
import io
import json
import re
from decimal import Decimal
from random import Random
from urllib.parse import urlencode

import pytest

from games.history import export
from tests.support import stake
from tests.support.claims import EVERY_GAME, honest
from tests.support.history import as_file, audited, play_everything
from verifier import api
from verifier.audit.seeds import revealed_seeds
from verifier.intake.paste import reading

RESPELLINGS = {
    "as it is": lambda name, text: text,
    "padded": lambda name, text: text if "seed" in name else f" {text} ",
    "upper case": lambda name, text: text if "seed" in name or name == "salt" else text.upper(),
    "decimal commas": lambda name, text: re.sub(r"^(\d+)\.(\d\d)$", r"\1,\2", text),
    "no trailing zeros": lambda name, text: re.sub(r"^(\d+)(\.0+|(\.\d*?)0+)$", r"\1\3", text),
    "times signs": lambda name, text: f"{text}×" if name == "multiplier" else text,
    "spaced lists": lambda name, text: text.replace(",", ", "),
}


def as_sheet(rows, delimiter=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([rows[0], *(row.values() for row in rows)])
    return out.getvalue().encode(encoding)


def verdicts(operator, game, given):
    """From an address, a pasted link and a spreadsheet."""
    paste = reading.read(f"/verify/{operator}/{game}/?{urlencode(given)}")
    return {
        api.verify(operator, game, **given)["verdict"],
        api.verify(paste.operator, paste.game, **paste.inputs)["verdict"],
        audited(as_sheet([{"operator": operator, "game": game, **given}])).verdict,
    }


# For when every round that was played happens to open alike.
FIRST_DRAWS = {"flip": ("heads", "tails"), "rps": ("rock", "paper"), "hilo": ("2S", "3S")}


def changed(text, others, random):
    if text in ("won", "lost"):
        return {"won": "lost", "lost": "won"}[text]
    if re.fullmatch(r"\d+\.\d+", text):
        return str(Decimal(text) + random.choice([Decimal("0.02"), 1, Decimal(text) / 3 + 1]))
    # Not a shorter run of the same draws, which would be true too.
    return next(
        each
        for each in others
        if not f"{text},".startswith(f"{each},") and not f"{each},".startswith(f"{text},")
    )


@pytest.mark.one_in(5)
@pytest.mark.parametrize(("operator", "game"), EVERY_GAME)
def test_one_round(operator, game):
    random = Random(f"{operator} {game}")
    inputs, claims = honest(operator, game, random)
    # Nothing public lets us check the beacon of a Skin.Club battle.
    best = "computed" if (operator, game) == ("skin-club", "battle") else "verified"
    assert verdicts(operator, game, inputs | claims) == {best}
    others = (honest(operator, game, random)[1]["claimed"] for _ in range(100))
    for name in (*claims, *({"payout", "multiplier"} - claims.keys())):
        false = {name: changed(claims.get(name, "1.00"), others, random)}
        assert "verified" not in verdicts(operator, game, inputs | claims | false), false
    for how in random.sample(list(RESPELLINGS), 1 if "hash" in inputs else len(RESPELLINGS)):
        given = {
            name.title(): RESPELLINGS[how](name, text) for name, text in (inputs | claims).items()
        }
        assert "mismatch" not in verdicts(operator, game, given), how


@pytest.mark.parametrize("game", stake.GAMES)
def test_stakes_archive(game):
    def verdict(bet):
        return audited(json.dumps([bet]).encode(), seeds=revealed_seeds(stake.SEED)).verdict

    random, key = Random(game), f"state{game.capitalize()}"
    for nonce in random.sample(range(1_000), 5):
        bet = stake.bet(game, nonce)
        as_text = {
            name: str(bet[name]) for name in ("nonce", "amount", "payout", "payoutMultiplier")
        }
        for same in (as_text, {"gameName": game.upper()}, {"serverSeedHash": stake.HASH.upper()}):
            assert verdict(bet | same) == "verified", same
        assert verdict(bet | {"payout": round(bet["payout"], 2)}) != "mismatch"
        other = next(s for n in range(9) if (s := stake.bet(game, 2_000 + n)[key]) != bet[key])
        for false in ({key: other}, {"payout": bet["payout"] + 0.02}, {"payoutMultiplier": 77}):
            assert verdict(bet | false) != "verified", false


def test_the_houses_csv(pit, player):
    records, random = play_everything(player, pit), Random(3)
    with export.spooled(export.records(player.wallet.pk), export.write_csv) as file:
        rows = list(csv.DictReader(io.StringIO(file.read().decode())))
    assert audited(as_file(records)).verdict == audited(as_sheet(rows)).verdict == "verified"
    for at, row in enumerate(rows):
        name = random.choice(
            [n for n in ("claimed", "status", "multiplier", "payout", "cashed_at") if row[n]]
        )
        others = [each["claimed"] for each in rows if each["game"] == row["game"]]
        others += FIRST_DRAWS.get(row["game"], ())
        false = row | {name: changed(row[name], others, random)}
        assert audited(as_sheet([*rows[:at], false, *rows[at + 1 :]])).verdict != "verified", false
    for how, respell in RESPELLINGS.items():
        respelled = [
            {name: cell and respell(name, cell) for name, cell in row.items()} for row in rows
        ]
        file = as_sheet(respelled, random.choice(",;\t"), random.choice(["utf-16", "cp1252"]))
        assert audited(file).verdict != "mismatch", how
    cents = [row | {"payout": f"{Decimal(row['payout']):.2f}"} for row in rows]
    assert audited(as_sheet(cents)).verdict == "incomplete"
