"""What an audit gives back: luck, statistics and downloads."""

import base64
import csv
import json
import random
import shlex

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from games.fair.messages import Message
from games.ui.templatetags.ui import prose
from tests.support.stake import SEED, bet
from tests.verifier.audit.test_stake_archive import audited
from verifier.audit.across.statistics import SecretBets
from verifier.audit.odds import BetOdds, Prices
from verifier.audit.result import Audit
from verifier.audit.statement.pricing import game_name
from verifier.cli import audit as audit_command
from verifier.cli import verify as verify_command


def is_called_odd(seed, kept=1.0, bets=1_000):
    """Whether a player who looks after every 100 bets is ever alarmed. `kept` of the wins are paid."""
    rng, secret = random.Random(seed), SecretBets(Audit(), Prices())
    for number in range(1, bets + 1):
        chance, draw = rng.choice((0.1, 0.5, 0.9)), rng.random() / kept
        pays = 9 if draw < 0.02 else 2 if draw < chance else 0
        secret.add_pay("game", BetOdds(chance, 0.02, 5, pays=None), pays)
        if number % 100:
            continue
        if Audit(statistics=list(secret.tests())).statistics_summary.code == "odd":
            return True
    return False


def test_fair_histories_raise_no_alarm_and_rigged_ones_do():
    assert sum(is_called_odd(seed, bets=300) for seed in range(100)) <= 1
    assert all(is_called_odd(seed, kept=0.8) for seed in range(10))


def test_an_archive_of_losses_looks_odd_but_is_no_mismatch():
    bets = [bet("dice", nonce) for nonce in range(200)]
    fair = audited(bets, seeds="")
    assert {each.name for each in fair.statistics} == {"wins", "spread", "streaks"}
    assert fair.statistics_summary.code == "nothing_odd"
    lost = [n for n, each in enumerate(bets) if not each["payout"]]
    rigged = audited([bet("dice", n, drawn_at=lost[n % len(lost)]) for n in range(200)], seeds="")
    assert (rigged.verdict, rigged.statistics_summary.code) == ("incomplete", "odd")
    assert all(each.p_value < 1e-6 for each in rigged.statistics)
    assert "1 player in 100 or fewer" in rigged.as_json()["games"][0]["luck"]


def test_each_game_has_a_row():
    answer = audited([bet("dice", n) for n in range(10)] + [bet("limbo", 10)]).as_json()
    rows = [(g["game"], g["currency"], g["rounds"], g["staked"]) for g in answer["games"]]
    assert rows == [("dice", "btc", 10, "1.00"), ("limbo", "btc", 1, "0.10")]
    assert answer["operator"] == "stake"
    # 4,950 of the 10,001 rolls are above 50.50, and each pays double.
    assert float(answer["games"][0]["expected"]) == pytest.approx(2 * 4_950 / 10_001)


def test_the_command_writes_every_finding_and_a_report_that_names_no_one(tmp_path, capsys):
    bets = [bet("dice", n, drawn_at=n + 1, id=f"=<b>{n}") for n in range(120)]
    (history := tmp_path / "Ada.json").write_text(json.dumps(bets))
    (seeds := tmp_path / "seeds").write_text(SEED)
    table, page = tmp_path / "f.csv", tmp_path / "r.html"
    flags = [f"--seeds={seeds}", f"--findings={table}", f"--report={page}"]
    assert audit_command.main([str(history), *flags]) == 1
    rows = list(csv.DictReader(table.read_text().splitlines()))
    assert [row["bet_id"] for row in rows] == [f"'=<b>{n}" for n in range(120)]
    assert (rows[0]["game"], rows[0]["file_name"]) == ("dice", str(history))
    html = page.read_text()
    assert not any(word in html for word in ("Ada", "192.0.2.9", "someone", "<b>"))
    assert "openssl" in html
    command = shlex.split(BeautifulSoup(html, "html.parser").pre.text.replace("\\\n", ""))
    assert verify_command.main(command[2:]) == 1


def test_the_page_carries_the_same_downloads_that_a_script_gets(stranger):
    def post(**more):
        file = SimpleUploadedFile("a.json", json.dumps([bet(drawn_at=3)]).encode())
        return stranger.post("/verify/audit/", {"file": file, "seeds": SEED, **more})

    links = post().soup.select("#report a:first-child, #downloads a")
    assert len(links) == 2
    for link in links:
        wanted = link["download"].split(".")[0]
        carried = base64.b64decode(link["href"].split(",")[1]).decode()
        assert "dice-1" in carried
        assert carried == post(format=wanted).html


def test_a_messages_backticks_show_as_code_and_a_users_stay_text():
    said = Message("", "Add `{name}` to {text}.", name="<i>", text="`a`")
    assert prose(said) == "Add <code>&lt;i&gt;</code> to `a`."


def test_a_hash_in_a_message_is_clipped_and_still_whole_in_the_markup():
    said = Message("", "It used {opened}.", opened=f"“{'ab' * 32}”")
    shown = BeautifulSoup(prose(said), "html.parser")
    assert (shown.select_one(".clipped").text, shown.text) == ("ab" * 32, f"It used {'ab' * 32}.")


@pytest.mark.parametrize(("drawn_at", "is_statement_first"), [(None, True), (7, False)])
def test_the_statement_follows_the_verdict_unless_something_failed(
    stranger, drawn_at, is_statement_first
):
    bets = [
        bet("dice", 0),
        bet("dice", 500, drawn_at=drawn_at),
        bet("dice", 501, drawn_at=drawn_at),
    ]
    file = SimpleUploadedFile("a.json", json.dumps(bets).encode())
    html = stranger.post("/verify/audit/", {"file": file, "seeds": SEED}).html
    assert (html.index("How you did") < html.index('class="findings"')) == is_statement_first
    assert html.index("Download all findings") > html.index('id="report"')


@pytest.mark.parametrize(
    ("slug", "written", "name"),
    [
        ("hilo", "", "Hi-Lo"),
        ("hilo", "Hilo", "Hi-Lo"),
        ("big-bass", "", "Big bass"),
        ("hilo", "Hilo XL", "Hilo XL"),
    ],
)
def test_a_game_with_no_checker_has_a_name(slug, written, name):
    assert game_name("other", slug, written) == name
