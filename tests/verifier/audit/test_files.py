import gzip
import json
import random

import pytest

from games.history import export
from games.rounds import seeds
from tests.support.history import audited as audit_of
from tests.support.play import play_at_random

MB = 1 << 20
BET = '{"id": "a", "type": "sportsbook", "more": %s}'


def audited(data, allowance=None):
    return audit_of(data, limit=allowance)


def refusal(data, allowance=None):
    return audited(data, allowance).errors.get("file", "")


def history(player, write):
    play_at_random(player, random.Random(1), rounds=1)
    seeds.rotate(player=player, client_seed="café €")
    play_at_random(player, random.Random(2), rounds=5)
    with export.spooled(export.records(player.wallet.pk), write) as file:
        return file.read().decode().replace("\r\n", "\n")


@pytest.mark.parametrize("write", [export.write_jsonl, export.write_csv])
def test_encodings_line_ends_and_gzip_change_nothing(player, write):
    def answer(data):
        return audited(data).as_json() | {"inputs": None}  # which are hashes of the bytes

    text = history(player, write)
    clean = answer(text.encode())
    assert clean["verified"] == 6
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"):
        for end in ("\n", "\r\n", "\r"):
            data = text.replace("\n", end).encode(encoding)
            assert answer(data) == clean, (encoding, end)
            assert answer(gzip.compress(data)) == clean, (encoding, end)


def test_json_may_be_indented_spaced_or_made_an_array(player):
    text = history(player, export.write_jsonl)
    records = [json.loads(line) for line in text.splitlines()]
    indented = "\n".join(json.dumps(each, indent=2, sort_keys=True) for each in records)
    for each in (indented, json.dumps(records, indent="\t"), text.replace("\n", "\n\n")):
        audit = audited(each.encode())
        assert (audit.verdict, audit.verified) == ("verified", 6)


def test_a_cut_file_is_incomplete_zipped_or_not(player):
    data = history(player, export.write_jsonl).encode()
    for cut in (data[:-20], gzip.compress(data)[:-20]):
        audit = audited(cut)
        assert (audit.verdict, audit.findings[0].code) == ("incomplete", "cut_short")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (gzip.compress(b""), "empty"),
        (b"\0" * 500, "binary"),
        (random.Random(1).randbytes(5_000), "binary"),
        (b"PK\x03\x04 sheet", "workbook"),
        (b"\x1f\x8b not gzip at all", "gzip file is damaged"),
        (b"Dear diary,\n", "header row"),
        (b'{"hello": 1}', "not a Fairhand export"),
        (b'{"format": "fairhand-export", "type": "header", "version": 2}', "version 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_history_is_refused_with_the_cause(data, said):
    assert said in refusal(data)


def test_unknown_text_is_refused_without_being_read_to_its_end():
    assert "header row" in refusal(b"some words\n" * 200_000, allowance=MB // 4)


def test_the_size_limit_is_counted_after_unzipping():
    data = (BET % 1 + " " * 50_000).encode()
    for file in (data, gzip.compress(data)):
        assert not refusal(file, len(data))
        assert "100 MB" in refusal(file, len(data) - 1)


@pytest.mark.parametrize(
    ("before", "record", "after"),
    [("", BET % '"%s"', "\n"), ("[", BET % '"%s"', "]"), ("operator,game,more\n", "a,b,%s", "\n")],
)
def test_a_record_may_be_one_megabyte_and_no_more(before, record, after):
    def file(size):
        room = size - len(record % "")
        return (before + record % ("x" * (room - 200) + "é" * 100) + after).encode()

    assert audited(file(MB)).rounds == 1
    assert "1 MB" in refusal(file(MB + 1))


@pytest.mark.parametrize(("layout", "outer"), [("%s\n", 1), ("[%s]", 2)])
def test_json_may_nest_fifty_levels_and_no_more(layout, outer):
    def file(levels):
        return (layout % (BET % ("[" * (levels - outer) + "]" * (levels - outer)))).encode()

    assert audited(file(50)).rounds == 1
    assert "50 levels" in refusal(file(51))
    assert "50 levels" in refusal(file(100_000))
