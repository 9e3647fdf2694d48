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
from tests.support.history import as_file, audited
from tests.verifier.test_units import IN_32_BITS, as_stake_gives_it
from verifier import api
from verifier.audit.seeds import revealed_seeds
from verifier.cli import verify as command
from verifier.schemes.fairhand.shortcut import Shortcut
from verifier.schemes.stake.chain_games import SALT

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


CAPTIONS = {
    **{"server_seed": "Secret seed", "commitment": "Server seed hash", "client_seed": "Your seed"},
    **{"nonce": "Nonce", "round": "Game number", "claimed": "Result", "target": "Target"},
    **{"condition": "Condition", "stake": "Bet amount", "payout": "Payout"},
}


@pytest.fixture
def answers(stranger):
    """Each medium's verdict, and which of the link's hints it gives."""

    def ask(game, inputs, archived):
        row = {"Casino": "Stake", "Game": game} | {CAPTIONS[n]: v for n, v in inputs.items()}
        text = "\n".join(f"{caption}: {value}" for caption, value in row.items())
        link = stranger.client.get(f"/verify/stake/{game}/", inputs | {"format": "json"}).json()
        paste = stranger.client.post("/verify/", {"q": text, "format": "json"}).json()
        found = {"link": link, "paste": paste}
        found = {name: (each["verdict"], each["hints"]) for name, each in found.items()}
        files = {"sheet": as_sheet(**row), "list": json.dumps([row]).encode()}
        for name, file in (files | {"archive": json.dumps([archived]).encode()}).items():
            audit = audited(file, seeds=SEEDS)
            said = " ".join(finding.message for finding in audit.findings)
            found[name] = audit.verdict, [hint for hint in link["hints"] if hint in said]
        return found

    return ask


@settings(max_examples=12, derandomize=True)
@given(
    game=st.sampled_from(["dice", "limbo"]),
    nonce=st.integers(1, 500),
    fault=st.sampled_from([None, "nonce", "payout"]),
)
@example(game="dice", nonce=4, fault="nonce")
def test_one_bet_has_one_verdict_and_the_same_hints_in_every_medium(answers, game, nonce, fault):
    bet = stake.bet(game, nonce, drawn_at=nonce + (fault == "nonce"))
    bet["payout"] += 0.5 * (fault == "payout")
    state = bet[f"state{game.capitalize()}"]
    inputs = {
        **{"server_seed": stake.SEED, "commitment": stake.HASH, "client_seed": stake.CLIENT},
        **{"nonce": nonce, "claimed": state["result"], "target": state.get("target", 2)},
        **({"condition": "above"} if game == "dice" else {}),
        **{"stake": bet["amount"], "payout": bet["payout"]},
    }
    found = answers(game, inputs, bet)
    hints = found["link"][1]
    assert found == dict.fromkeys(found, ("mismatch" if fault else "verified", hints))
    if (game, fault) == ("dice", "nonce"):
        assert "nonce" in hints[0]


@settings(max_examples=6, derandomize=True)
@given(number=st.integers(IN_32_BITS - 10, IN_32_BITS + 10), extra=st.sampled_from([0, 0.5]))
@example(number=IN_32_BITS, extra=0)
def test_so_has_a_crash_bet(answers, number, extra):
    point = as_stake_gives_it(number)
    pays = 1.5 * (float(point) >= 1.5)
    bet = {"id": "c", "type": "crash", "gameName": "crash", "seed": SALT, "seedNumber": number}
    bet |= {"amount": 1, "payout": pays + extra, "payoutMultiplier": pays, "cashoutAt": 1.5}
    bet["result"] = "autocashout" if pays else "busted"
    inputs = {"round": number, "claimed": point, "target": 1.5, "stake": 1, "payout": pays + extra}
    found = answers("crash", inputs, bet)
    assert found == dict.fromkeys(found, ("mismatch" if extra else "verified", found["link"][1]))


def test_a_house_bet(verdicts, records):
    pair, tried = None, set()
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


@pytest.mark.slow
def test_the_exports_shortcut_changes_no_answer(pit, player, monkeypatch):
    honest = short_history(player, pit, list(GAMES), Random(2))
    files = [as_file(honest), *(file for _, file in doctored(honest, Random(2)))]
    monkeypatch.setattr("verifier.audit.tally.MOST_DIAGNOSED", 0)  # the same search on both sides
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
