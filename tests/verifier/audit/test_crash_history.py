import hmac
import json
from dataclasses import replace
from hashlib import sha256

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.history import audited as audit_of
from verifier.audit import crash_history
from verifier.schemes.bustabit import ERAS, SECOND

TOP = 2_600_000


def true_rounds():
    link = SECOND.checkpoint_above(TOP)[1]
    for number in range(TOP, TOP - 30, -1):
        h = int(hmac.digest(ERAS[2].salt.encode(), bytes.fromhex(link), "sha256").hex()[:13], 16)
        point = max(100, 99 * 2**52 // (2**52 - h))
        yield number, link, f"{point // 100}.{point % 100:02}"
        link = sha256(link.encode()).hexdigest()


ROUNDS = list(true_rounds())
POINTS = [point for *_, point in ROUNDS]


@pytest.fixture(autouse=True)
def short_stretch(monkeypatch):
    track = next(each for each in crash_history.tracks() if each.chain == SECOND)
    short = replace(track, rounds=range(TOP - 500, TOP + 1))
    monkeypatch.setattr(crash_history, "tracks", lambda: [short])


def audited(lines):
    return audit_of("\n".join(lines).encode())


@pytest.mark.parametrize(
    "lines",
    [
        [f'{i},"May 1, 2019",Game #{n}, {p}x' for i, (n, _, p) in enumerate(ROUNDS)],
        ["Game ID,Result", *(f"{n},{p}" for n, _, p in ROUNDS * 2)],
        [json.dumps([{"hash": {"hash": h}, "crashpoint": p} for _, h, p in ROUNDS])],
        [json.dumps([float(point) for point in POINTS])],
        [point.replace(".", "") for point in POINTS[::-1]],
        [",".join(POINTS[at : at + 7]) + ",," for at in range(0, 30, 7)],
    ],
)
def test_each_layout_is_placed(lines):
    answer = audited(lines).as_json()
    assert (answer["verdict"], answer["rounds"], answer["operator"]) == ("verified", 30, "bustabit")
    assert [(row["game"], row["rounds"]) for row in answer["games"]] == [("crash", 30)]


@pytest.mark.parametrize("forged", [(TOP - 9, ROUNDS[9][1], "77.77"), (TOP - 9, "ab" * 32, "1.50")])
@pytest.mark.parametrize("layout", ["{0},{2}", "{1},{2}", "{0},{1},{2}"])
def test_a_forged_row_is_named(layout, forged):
    audit = audited(layout.format(*row) for row in [*ROUNDS[:9], forged, *ROUNDS[10:]])
    assert (audit.verdict, audit.verified, audit.findings[0].line) == ("mismatch", 29, 10)


def test_a_found_run_goes_on_past_a_gap_and_accuses_no_one():
    audit = audited([*POINTS[:12], "77.77", *POINTS[16:]])
    assert (audit.verdict, audit.verified, audit.unverified) == ("incomplete", 26, 1)


def test_a_list_on_no_chain_gets_statistics():
    audit = audited(["1.00", "1.10", "1.20", "1.30"] * 20)
    assert (audit.verdict, audit.rounds) == ("incomplete", 80)
    p_values = {each.name: each.p_value for each in audit.statistics}
    assert p_values["Reach ×2.00"] == pytest.approx(2 * 0.495**60)


@pytest.mark.django_db
def test_the_rigged_page_takes_a_file(client):
    file = SimpleUploadedFile("a.csv", "\n".join(f"{n},{p}x" for n, _, p in ROUNDS * 2).encode())
    assert client.post("/odds/crash/", {"file": file}).context["report"].rounds == 30


def test_a_list_with_a_bust_in_every_third_row_is_still_read():
    points = ["1.00" if row % 3 == 0 else POINTS[row % 30] for row in range(400)]
    assert audited(points).rounds == 400


@pytest.mark.parametrize("layout", ["{n},{h},{shown},{true}", "{n},{h},{true},{shown}"])
@pytest.mark.parametrize(("tenth", "verdict"), [(POINTS[9], "verified"), ("77.77", "incomplete")])
def test_two_columns_of_points_must_agree(layout, tenth, verdict):
    rows = (
        layout.format(n=n, h=h, true=p, shown=tenth if n == TOP - 9 else p) for n, h, p in ROUNDS
    )
    audit = audited(["Round,Hash,Crash point,My calculation", *rows])
    assert audit.verdict in (verdict, "mismatch" if tenth == "77.77" else verdict)
    assert [f.line for f in audit.findings if f.code == "unsure_column"] == [11] * (
        tenth == "77.77"
    )


def test_bets_beside_the_points_are_not_passed_unread():
    rows = (f"{n},{h},{p},1.01,3,0" for n, h, p in ROUNDS)
    audit = audited(["Round,Hash,Crashed at,Auto cashout,Stake,Payout", *rows])
    assert (audit.verdict, audit.findings[0].code) == ("incomplete", "ignored_column")


def test_points_cut_to_one_decimal_accuse_no_one():
    audit = audited(["Round,Hash,Result", *(f"{n},{h},{p[:-1]}" for n, h, p in ROUNDS)])
    assert (audit.verdict, audit.failed) == ("incomplete", 0)
    assert "look rounded" in audit.findings[0].message
