import csv
import io
import json

import pytest

from games.accounts import tokens
from games.crash.models import CrashRound
from tests.support.known import balance


@pytest.mark.parametrize("slug", ["chain", "crowd"])
def test_with_javascript_off_a_bet_settles_and_its_proof_is_everywhere(
    pit, visitor, stranger, slug
):
    pit.play_out(slug)
    visitor.get(f"/crash/{slug}/")
    assert visitor.press("start", stake="2", target="1.5").actions == ["withdraw"]
    pit.fly(0, slug)
    paths = [f"/crash/{slug}/{end}" for end in ("", "2/", "2/?format=json", "3/", "3/?format=json")]
    in_flight = "".join(
        visitor.get(path).html for path in [*paths, "/account/history/", "/crash/chains/"]
    )
    in_flight += (
        visitor.download("/account/export.jsonl") + visitor.download("/account/export.csv")
    ).decode()
    assert not [r for r in CrashRound.objects.exclude(stage="crashed") if r.secret in in_flight]

    pit.fly(10**6, slug)
    record = json.loads(visitor.download("/account/export.jsonl").splitlines()[-2])
    won = pit.round(slug).point >= 150
    assert (record["round"], record["payout"]) == (2, "3.00" if won else "0.00")
    assert ("Won" if won else "Lost") in visitor.get(f"/crash/{slug}/").read("#status")

    page = stranger.get(visitor.get("/account/history/").soup.select_one("table.history a")["href"])
    assert page.read("#verdict h2") == "Verified"
    assert stranger.get(page.soup.select_one("a.primary")["href"]).read("#verdict h2") == "Verified"
    (row,) = csv.DictReader(io.StringIO(visitor.download("/account/export.csv").decode()))
    assert (
        stranger.client.get("/verify/fairhand/crash/", row | {"format": "json"}).json()["verdict"]
        == "verified"
    )


@pytest.mark.parametrize(
    ("action", "typed", "message"),
    [
        ("start", {"target": "1.00"}, "from 1.01"),
        ("start", {"target": "1000000", "stake": "2"}, "largest stake that fits is 1.00"),
        ("start", {"seed": "A" * 20}, "20 lower-case hex"),
        ("start", {"stake": "1001"}, "more than your balance"),
        ("cashout", {}, "no bet"),
        ("withdraw", {}, "no bet"),
    ],
)
def test_bad_input_says_why_and_moves_no_money(pit, player, visitor, action, typed, message):
    visitor.get("/crash/crowd/")
    page = visitor.press(action, **typed)
    assert (page.status, message in page.text, balance(player)) == (400, True, 10**9)


def test_a_second_bet_in_a_round_is_refused(pit, player, visitor):
    form = visitor.get("/crash/chain/").form("start")
    visitor.post(*form)
    assert "one bet a round" in visitor.press("start").text
    assert "already sent" in visitor.post(*form).text
    assert balance(player) == 999 * 10**6


def test_a_program_bets_withdraws_and_cashes_out_by_json(pit, player, client):
    def ask(**form):
        send = client.post if form else client.get
        answer = send("/crash/chain/?format=json", form, headers=bearer)
        return answer.status_code, answer.json()

    bearer = {}
    assert (ask()[0], ask()[1]["code"]) == (401, "not_signed_in")
    bearer = {"Authorization": f"Bearer {tokens.issue(player)}"}
    pit.open(400)
    _, first = ask()
    assert (first["bet"], first["balance"]) == (None, "1000.00")
    assert ask(action="start", stake="2", **first["seen"])[1]["balance"] == "998.00"
    assert ask(action="start", stake="2", **first["seen"])[0] == 409
    assert ask(action="withdraw")[1]["bet"]["status"] == "withdrawn"
    assert ask(action="guest")[1]["field"] == "action"

    _, placed = ask(action="start", stake="2")
    assert ask(action="cashout")[1]["code"] == "too_early"
    pit.fly(6_869)  # x1.51
    status, won = ask(action="cashout", **placed["seen"])
    assert (status, won["bet"]["payout"], won["balance"]) == (200, "3.02", "1001.02")
    assert (won["bet"]["proof"], '"payout":"3.02"' in won["receipts"][-1]) == (None, True)
