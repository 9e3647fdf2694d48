"""Lists of crash results with no numbers or hashes, against the shipped index."""

import hmac
import math
from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest

from tests.support.history import audited as audit_of
from verifier.audit import crash_history
from verifier.chains import checkpoints, highs, scan
from verifier.chains.runs import RunFinder
from verifier.cli import checkpoints as command
from verifier.engine.walker import Walker
from verifier.schemes.bustabit import ERAS, SECOND

INDEXED = [track for track in crash_history.tracks() if track.formula.is_quick]


def true_points(top, count):
    """Bustabit's second chain, newest first, from a checkpoint down."""
    link, points = SECOND.checkpoint_above(top)[1], []
    for _ in range(count):
        h = int(hmac.digest(ERAS[2].salt.encode(), bytes.fromhex(link), "sha256").hex()[:13], 16)
        points.append(max(100, 99 * 2**52 // (2**52 - h)))
        link = sha256(link.encode()).hexdigest()
    return points


def made_up(count):
    random = Random(1)
    return [max(100, int(99 / (1 - random.random()))) for _ in range(count)]


POINTS = true_points(2_600_000, 600)
HIGH_ROW = next(row for row, point in enumerate(POINTS) if point >= 10_000 and row > 20)


@pytest.fixture(autouse=True)
def no_scan(monkeypatch):
    monkeypatch.setattr(scan, "scan", None)


def audited(points, **options):
    text = "\n".join(f"{point // 100}.{point % 100:02}" for point in points)
    return audit_of(text.encode(), walker=Walker(budget=1_000_000), **options)


def gap_of(audit):
    (gap,) = [finding for finding in audit.findings if finding.level == "gap"]
    return gap


@pytest.mark.parametrize("order", [1, -1])
def test_a_list_is_placed_in_either_order_of_time(order):
    audit = audited(POINTS[::order])
    assert (audit.verdict, audit.verified) == ("verified", 600)
    assert "bustabit-second, from round 2,599,401 to 2,600,000" in audit.findings[0].message


def test_one_high_result_places_a_short_list():
    assert audited(POINTS[HIGH_ROW - 8 : HIGH_ROW + 8]).verified == 16


def test_sittings_far_apart_are_each_followed():
    audit = audited(true_points(5_000_000, 400) + POINTS + true_points(30_000, 400))
    assert (audit.verdict, audit.verified) == ("verified", 1_400)
    assert [finding.line for finding in audit.findings] == [1, 401, 1_001]


def test_skipped_rounds_a_stretch_read_twice_and_cut_floats_keep_their_places():
    rows = [*range(100), *range(80, 200), *range(201, 241, 2), *range(241, 260)]
    rows += range(300, 600)
    shown = [math.floor(POINTS[row] / 100 * 100) for row in rows]
    assert shown != [POINTS[row] for row in rows]
    audit = audited(shown)
    assert (audit.verdict, audit.verified) == ("verified", len(set(rows)))


@pytest.mark.parametrize(
    "forged", [7_777, POINTS[299], POINTS[298], POINTS[301], POINTS[301] - 1, POINTS[300] + 1]
)
def test_a_changed_row_is_unchecked_even_if_a_round_nearby_has_that_result(forged):
    audit = audited([*POINTS[:300], forged, *POINTS[301:]])
    assert (audit.verdict, audit.verified, audit.unverified) == ("incomplete", 599, 1)
    assert gap_of(audit).code == "unplaced"


def test_made_up_rows_after_true_ones_get_no_place():
    audit = audited(POINTS + made_up(400))
    assert (audit.verified, audit.unverified, gap_of(audit).line) == (600, 400, 601)


def test_a_made_up_list_is_ruled_out_only_as_far_as_the_index_goes():
    audit = audited(made_up(1_000))
    assert (audit.verdict, audit.verified) == ("incomplete", 0)
    assert gap_of(audit).code == "unknown_chain"
    assert "cannot search rounds 10,000,001 to 12,279,450 of" in gap_of(audit).message


def test_a_search_of_one_operator_speaks_of_no_other():
    assert "that we know of Roobet. " in gap_of(audited(POINTS, operator="roobet")).message


def test_a_true_high_result_with_one_true_neighbour_is_within_luck():
    shown = made_up(40)
    shown[20:22] = POINTS[HIGH_ROW : HIGH_ROW + 2]
    assert RunFinder(shown, INDEXED).sittings() == []


def test_a_list_with_no_high_result_is_not_ruled_out():
    assert gap_of(audited([p for p in POINTS if p < 10_000])).code == "scan_needed"


@pytest.mark.parametrize("track", INDEXED, ids=lambda track: highs.path_of(track).stem)
def test_the_index_holds_each_eras_last_high_results(track):
    last = track.rounds[-2_000:][::-1]
    digests = (track.formula.digest(link, track.salt) for link in track.hashes(last))
    points = dict(zip(last, map(track.formula.point, digests), strict=True))
    high = {number: point for number, point in points.items() if point >= 10_000}
    assert dict(highs.among(track, last[::-1])) == high
    entries = highs.look_up(high.values(), [track])
    assert high
    assert all(number in [e.round for e in entries[point]] for number, point in high.items())


def test_the_checkpoint_command_finds_a_wrong_index(tmp_path, monkeypatch):
    chain = checkpoints.Chain("a-b", (2_000, "ab" * 32))
    track = replace(INDEXED[0], chain=chain, rounds=range(1, 2_001))
    monkeypatch.setattr(checkpoints, "FOLDER", tmp_path)
    monkeypatch.setattr(command, "known_chains", lambda: [chain])
    monkeypatch.setattr(command, "tracks", lambda: [track])
    assert (command.main(["--write"]), command.main([])) == (0, 0)
    highs.path_of(track).write_bytes(highs.path_of(track).read_bytes()[:-4])
    assert command.main([]) == 1
