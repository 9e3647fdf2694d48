"""Every way in gives one bet the same verdict."""

import csv
import io
import json
from decimal import Decimal
from random import Random
from urllib.parse import urlencode

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.catalogue import GAMES
from games.fair.evidence import crash_inputs, round_inputs
from tests.browser.doctoring import doctored, short_history
from tests.support import stake
from tests.support.history import as_file, audited, play_everything
from verifier import api
from verifier.audit.engine import revealed_seeds
from verifier.cli import verify as command
from verifier.schemes.fairhand.shortcut import Shortcut

SEEDS = revealed_seeds(stake.SEED)


def as_sheet(**row):
    out = io.StringIO()
    csv.writer(out).writerows([row, row.values()])
    return out.getvalue().encode()


@pytest.fixture
def verdicts(stranger, capsys):
    """By the page, a pasted link, the command line, Python and a spreadsheet."""

    def ask(operator, game, inputs):
        link = f"/verify/{operator}/{game}/?{urlencode(inputs)}"
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in inputs.items()]
        command.main([operator, game, *flags, "--json"])
        answers = [
            json.loads(capsys.readouterr().out),
            stranger.client.get(f"{link}&format=json").json(),
            stranger.client.post("/verify/", {"q": link, "format": "json"}).json(),
            api.verify(operator, game, **inputs),
            audited(as_sheet(operator=operator, game=game, **inputs)).as_json(),
        ]
        return {answer["verdict"] for answer in answers}

    return ask


@settings(max_examples=60)
@given(
    game=st.sampled_from(["dice", "limbo"]),
    nonce=st.integers(0, 500),
    is_secret=st.booleans(),
    change=st.sampled_from([None, "result", "payout", "payoutMultiplier"]),
    by=st.sampled_from([0.004, 0.013, 0.5]),
)
@example(game="dice", nonce=1, is_secret=False, change="result", by=0.004)
@example(game="dice", nonce=1, is_secret=False, change="payout", by=0.5)
def test_a_stake_bet(verdicts, game, nonce, is_secret, change, by):
    bet = stake.bet(game, nonce)
    state = bet[f"state{game.capitalize()}"]
    if change == "result" and not is_secret:
        state["result"] += by
    elif change in bet:
        bet[change] += by
    else:
        change = None
    inputs = {
        **({} if is_secret else {"server_seed": stake.SEED}),
        **{"commitment": stake.HASH, "client_seed": stake.CLIENT, "nonce": nonce},
        **{"claimed": state["result"], "target": state.get("target", 2)},
        **({"condition": "above"} if game == "dice" else {}),
        **{"stake": bet["amount"], "payout": bet["payout"], "multiplier": bet["payoutMultiplier"]},
    }
    archive = audited(json.dumps([bet]).encode(), seeds={} if is_secret else SEEDS)
    right = "mismatch" if change else "incomplete" if is_secret else "verified"
    if change == "result" and game == "dice" and state["result"] > 100:
        return  # in a spreadsheet that is the mark of a date
    assert verdicts("stake", game, inputs) | {archive.verdict} == {right}


def test_a_house_bet(verdicts, pit, player):
    records, pair, tried = play_everything(player, pit), None, set()
    for record in records:
        pair = record if record["type"] == "pair" else pair
        kind = record.get("game") or record.get("table")
        if not kind or (kind, record["status"]) in tried:
            continue
        tried.add((kind, record["status"]))
        honest = dict(record)
        for change in ({}, {"payout": str(Decimal(record["payout"]) + Decimal("0.01"))}):
            record.update(change)
            inputs = round_inputs(pair, record) if "game" in record else crash_inputs(record)
            export = audited(as_file(records))
            assert (export.failed, verdicts("fairhand", record.get("game", "crash"), inputs)) == (
                (1, {"mismatch"}) if change else (0, {"verified"})
            )
        record.update(honest)
    assert {kind for kind, _ in tried} == {*GAMES, "chain", "crowd"}


def test_the_exports_shortcut_changes_no_answer(pit, player, monkeypatch):
    honest = short_history(player, pit, list(GAMES), Random(2))
    files = [as_file(honest), *(file for _, file in doctored(honest, Random(2)))]
    confirm, confirmed = Shortcut.confirm, []
    monkeypatch.setattr(
        Shortcut, "confirm", lambda *each: confirmed.append(confirm(*each)) or confirmed[-1]
    )
    quick = [audited(file).as_json() for file in files]
    monkeypatch.setattr(Shortcut, "confirm", lambda *_: None)
    assert quick == [audited(file).as_json() for file in files]
    assert all(confirmed[: len(GAMES)])


def test_python_programs_audit_files_and_read_odds(tmp_path):
    (tmp_path / "day").write_text(json.dumps([stake.bet()]))
    assert api.audit(tmp_path / "day")["verdict"] == "incomplete"
    assert api.audit(tmp_path / "day", seeds=stake.SEED)["verdict"] == "verified"
    # From the rules: 0.99 / 0.495, and floor2(0.99 × floor2(13 / 12)).
    assert api.odds("dice", target="49.50", side="under") == {
        "chance": "99/200",
        "multiplier": "2.00",
        "return": "99/100",
    }
    assert api.odds("hilo", wins=(12,))["multiplier"] == "1.06"
    for game, bet in (("dice", {}), ("flip", {"wins": 11}), ("poker", {})):
        with pytest.raises(api.Refusal):
            api.odds(game, **bet)
