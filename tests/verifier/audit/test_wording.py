"""What the answer to a history opens with, on the page and on the command line."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.verifier.audit.test_spreadsheet import HASH, SEED, audited, dice, sheet
from verifier.cli import audit as command
from verifier.cli.audit_text import render


def archived(nonce, **changes):
    """A lost bet on a roll above 99.99, as Stake's archive holds it."""
    data = {
        "id": f"id-{nonce}",
        "iid": f"house:{9000 + nonce}",
        "type": "casino",
        "game": "dice",
        "gameName": "Dice",
        "currency": "btc",
        "amount": 0.00012345,
        "payout": 0,
        "payoutMultiplier": 0,
        "createdAt": 1772625600000,
        "nonce": nonce,
        "clientSeed": "mine",
        "serverSeedHash": HASH,
        "stateDice": {"condition": "above", "target": 98, "result": float(dice(nonce)["claimed"])},
    }
    return {"id": f"id-{nonce}", "data": data | changes}


def archive(*bets):
    return json.dumps(bets)


def test_right_rolls_lead_and_the_missing_column_is_named():
    rows = [dice(n, stake="1", payout="0", condition="above") for n in range(29)]
    answer = audited(sheet(rows)).answer
    assert answer.known == (
        "All 29 rolls are right. The payouts could not be checked, since the file has no target."
    )
    assert (answer.step.code, answer.account) == ("add_columns", [])


def test_rolls_with_no_commitment_are_not_called_right():
    answer = audited(sheet([dice(n, commitment="") for n in range(3)])).answer
    assert "nothing shows that the seeds were fixed" in answer.known
    assert "right" not in answer.known


def test_every_round_is_in_the_account_once():
    rows = [dice(0), dice(1), dice(2, claimed="100.00"), dice(3, claimed=""), dice(4, game="x")]
    rows += [dice(5, server_seed="", commitment="ab" * 32), dice(6) | {"nonce": "?"}]
    assert audited(sheet(rows)).account == {
        "failed": 1,
        "result_right": 2,
        "no_result": 1,
        "waiting": 1,
        "not_covered": 1,
        "unchecked": 1,
    }


def test_slots_are_said_plainly_and_ask_for_nothing():
    audit = audited(archive(archived(0), archived(1), archived(2, type="softswiss")), SEED)
    answer = audit.answer
    assert (audit.verdict, answer.known) == (
        "incomplete",
        "All 2 rounds that have seeds are right.",
    )
    assert (answer.lead, answer.step, answer.folds) == (None, None, [])


def test_a_failing_bet_is_named_as_its_player_knows_it():
    state = {"condition": "above", "target": 98, "result": 0.01}
    lead = audited(archive(archived(7, stateDice=state)), SEED).answer.lead
    assert lead.bet == "2026-03-04 12:00 UTC, Dice, stake 0.00012345 BTC, bet number house:9007"


def test_like_findings_are_folded_and_all_are_counted():
    audit = audited(sheet([dice(n, claimed="100.00") for n in range(200)]))
    (fold,) = audit.answer.folds
    assert (len(fold.shown), fold.more) == (3, 196)
    assert len(render(audit).splitlines()) < 30


def test_the_box_for_seeds_is_in_the_verdict_and_keeps_those_given(stranger):
    file = SimpleUploadedFile("a.json", archive(archived(0)).encode())
    page = stranger.post("/verify/audit/", {"file": file, "seeds": "an earlier seed"})
    (box,) = page.soup.select("textarea[name=seeds]")
    assert box is page.soup.select_one("#verdict #next-step textarea[form=audit-form]")
    assert box.text == "an earlier seed"


@pytest.mark.parametrize(
    ("more", "asked"),
    [
        ({"Wanneer": "2026-03-04 12:00"}, []),
        ({"Remarks": "bad day"}, []),
        ({"Wanneer": "04/03/2026", "Erhalten": "1.98"}, ["Erhalten"]),
    ],
)
def test_a_column_is_asked_about_only_if_a_check_could_use_it(more, asked):
    questions = audited(sheet([dice(0, **more)])).questions
    assert [each.heading for each in questions if not each.field] == asked


def test_the_command_takes_folders_in_order_and_flags_between_files(tmp_path, capsys):
    (tmp_path / "in/b").mkdir(parents=True)
    for nonce, name in enumerate(["in/b/1.csv", "in/a.csv", "in/.hidden", "c.csv"]):
        (tmp_path / name).write_text(sheet([dice(nonce, claimed="100.00")]))
    assert command.main([str(tmp_path / "in"), "--json", str(tmp_path / "c.csv")]) == 1
    found = json.loads(capsys.readouterr().out)["findings"]
    names = [each["file_name"] for each in found if each["level"] == "failure"]
    assert names == [str(tmp_path / name) for name in ("in/a.csv", "in/b/1.csv", "c.csv")]


def test_the_command_says_one_round():
    text = render(audited(archive(archived(0))))
    assert text.startswith("incomplete: 1 round cannot be checked until we have its server seed.")
    assert "1 rounds" not in text
