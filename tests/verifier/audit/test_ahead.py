import io
import json
import multiprocessing

import pytest

from tests.support import stake, stake_year
from verifier.audit import ahead
from verifier.audit.checking import Checker
from verifier.audit.options import Options
from verifier.audit.seeds import revealed_seeds
from verifier.cli.audit import main
from verifier.intake.containers import members
from verifier.intake.opening import Allowance

pytestmark = pytest.mark.slow


@pytest.fixture
def year(tmp_path, monkeypatch):
    monkeypatch.setattr(ahead, "WORTH_STARTING", 0)
    stake_year.write(folder := tmp_path / "year", 600, games=[*stake.GAMES, "Sugar Walk"])
    return folder


def answer(year, jobs, capsys):
    code = main(["--json", str(year), "--seeds", f"{year}-seeds.txt", "--jobs", str(jobs)])
    assert not multiprocessing.active_children()
    return code, json.loads(capsys.readouterr().out)


def test_every_file_of_an_archive_is_checked_in_another_process(year):
    files = [io.BytesIO(path.read_bytes()) for path in sorted(year.iterdir())]
    days = [members("day.json", file, Allowance())[0] for file in files]
    checker = Checker(Options(revealed_seeds(stake_year.seeds())))
    bets = [bet for day in ahead.checked_ahead(days, checker, 2) for bet in day]
    assert [bet.evidence.origin.bet_id for bet in bets] == [f"made-up-{n + 1}" for n in range(600)]
    assert {bet.report.verdict for bet in bets if bet.report} == {"verified"}


def test_several_processes_give_the_answer_of_one(year, capsys):
    days = sorted(year.iterdir())
    (year / "copy.json").write_bytes(days[0].read_bytes())
    days[1].write_bytes(days[1].read_bytes()[:-900])
    records = json.loads(days[2].read_text())
    next(each for each in records if "nonce" in each["data"])["data"]["payout"] += 1
    days[2].write_text(json.dumps(records))
    code, alone = answer(year, 1, capsys)
    assert (code, alone["failed"]) == (1, 1)
    assert answer(year, 2, capsys) == (code, alone)


def test_a_broken_file_is_named_as_by_one_process_and_leaves_none_behind(year, capsys):
    broken = sorted(year.iterdir())[2]
    broken.write_text(broken.read_text().replace('"made-up-150",', "oops,"))
    code, alone = answer(year, 1, capsys)
    assert code == 2
    assert broken.name in alone["errors"]["file"]
    assert answer(year, 2, capsys) == (code, alone)
