"""What signed notes prove, and above all what they do not."""

import gzip
import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.fair.notes import Signer
from tests.support import receipts as r
from tests.support.history import audited
from tests.support.receipts import CHEATS, HONEST, KEY, as_text, note
from verifier import api
from verifier.cli import audit as cli
from verifier.house.signed_notes import in_receipts
from verifier.intake.opening import Allowance

STRANGER = Signer("example", bytes(range(32)))
SHORT = CHEATS["paid short"].notes


def judged(*texts, **options):
    files = (each if isinstance(each, bytes) else each.encode() for each in texts)
    return audited(*files, **options).as_json()


def codes(answer, level):
    return [each["code"] for each in answer["findings"] if each["level"] == level]


def said(answer):
    return [each["code"] for each in answer["signatures"]]


def notes_in(text):
    return [str(n) for _, n in in_receipts(io.BytesIO(text.encode()), Allowance()).notes]


def export(*records, serial=12, balance="1000.96"):
    header = {"type": "header", "format": "fairhand-export", "version": 1, "keys": [KEY]}
    body = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in (header, *records))
    signature = note(serial, {"type": "export", "sha256": r.sha256(body)}, balance, statement=True)
    end = {"type": "end", "records": len(records) + 1, "balance": balance, "signature": signature}
    return body + json.dumps(end) + "\n"


def log(kept, *seen):
    events = [{"type": "key", "key": KEY}, *({"type": "receipt", "note": each} for each in kept)]
    return json.dumps({"format": "fairhand-witness", "version": 1, "events": [*events, *seen]})


def cosigned(text):
    body, _, own = text.rpartition("\n\n")
    return STRANGER.sign(f"{body}\n") + own + "— later.example AAAAAAAA\n"


EXPORT = export(r.GRANT, r.REVEALED, r.WON)
HEADER, GRANTED, PAIRED, PLAYED, END = EXPORT.splitlines(keepends=True)


def ending(**changes):
    return json.dumps(json.loads(END) | changes) + "\n"


BODY = EXPORT.removesuffix(END)
SEAL = {"type": "export", "sha256": r.sha256(BODY)}
RICHER = BODY.replace("1000.00", "9000.00") + ending(balance="9000.96")
SHORTER = HEADER + GRANTED + PAIRED.replace('"rounds": 1', '"rounds": 0')
# fmt: off
EDITED = {
    "a grant raised": (RICHER, "incomplete"),
    "and its format spelt otherwise": (RICHER.replace("fairhand-export", r"fairhand\u002dexport"), "incomplete"),
    "a round cut out": (SHORTER + ending(records=3, balance="1000.00"), "incomplete"),
    "reordered": (HEADER + PAIRED + PLAYED + GRANTED + END, "incomplete"),
    "extended": (BODY + GRANTED + ending(records=5, balance="2000.96"), "incomplete"),
    "saved anew": (EXPORT.replace('": ', '":'), "incomplete"),
    "its keys removed": (EXPORT.replace('"keys"', '"x"'), "incomplete"),
    "signed by a stranger": (BODY + ending(signature=note(12, SEAL, "1000.96", STRANGER)), "incomplete"),
    "another note as its signature": (BODY + ending(signature=HONEST[4]), "incomplete"),
    "its signature emptied": (BODY + ending(signature=""), "incomplete"),
    "a payout lowered": (EXPORT.replace('"1.96"', '"1.95"'), "mismatch"),
    "its count changed": (BODY + ending(records=5), "mismatch"),
    "its balance changed": (BODY + ending(balance="9.00"), "mismatch"),
}
# fmt: on


@pytest.mark.parametrize("save", [as_text, log], ids=["receipts", "a log"])
def test_honest_receipts_verify_and_the_key_is_to_be_compared(save):
    answer = judged(save(HONEST))
    assert (answer["verdict"], answer["verified"], answer["findings"]) == ("verified", 2, [])
    assert (answer["proven"], answer["keys"], said(answer)) == (False, [KEY], ["compare_key"])
    assert said(judged(save(HONEST), key=KEY)) == []


def test_receipts_under_a_secret_seed_or_with_no_pair_are_incomplete():
    assert codes(judged(as_text(HONEST[:5])), "gap") == ["secret_seed"]
    assert codes(judged(as_text(HONEST[2:5])), "gap") == ["no_pair"]


@pytest.mark.parametrize("name", CHEATS)
def test_each_cheat_is_proven_by_its_notes_and_by_no_fewer(name):
    code, given = CHEATS[name]
    bystander = note(40, r.GRANT | {"at": "later"})
    answer = judged(as_text([bystander, *reversed(given)]), key=KEY)
    assert (answer["verdict"], answer["proven"]) == ("mismatch", True)
    assert code in codes(answer, "failure")
    assert sorted(notes_in(answer["proof"]["text"])) == sorted(given)
    assert judged(answer["proof"]["text"])["proven"]
    for left_out in given:
        assert not judged(as_text(each for each in given if each != left_out))["proven"]


def test_a_withdrawal_refunded_short_is_proven():
    answer = judged(as_text([note(7, r.PLACED | {"status": "withdrawn", "payout": "0.99"})]))
    assert (answer["proven"], codes(answer, "failure")) == (True, ["payout"])


def test_the_sentence_says_what_was_signed_and_why_both_cannot_be_true():
    text = as_text(CHEATS["a stake rewritten"].notes)
    sentence = (
        "For the flip round at nonce 0, the house signed “stake” as “1.00” in receipt 3 and as "
        "“2.00” in its statement as of receipt 20, and no play can turn the one into the other."
    )
    assert judged(text, key=KEY)["summary"] == sentence
    assert judged(text)["summary"].startswith(
        f"{sentence} The key {KEY} came with the files: compare"
    )


def test_a_changed_client_seed_is_no_excuse_inside_a_good_signature():
    pair = r.REVEALED | {"client_seed": "caf?"}
    rounds = [r.WON, r.WON | {"moves": ["heads", "cashout"], "outcomes": ["heads"]}]
    by_notes = [judged(as_text([note(5, each), note(11, pair)]))["proven"] for each in rounds]
    assert sorted(by_notes) == [False, True]  # the coin fell one way or the other
    assert [judged(export(r.GRANT, pair, each))["proven"] for each in rounds] == by_notes


@pytest.mark.parametrize("apart", [{"account": "b"}, {"epoch": "f"}, {"signer": STRANGER}])
def test_notes_of_another_account_epoch_or_key_prove_nothing(apart):
    other = note(1, r.GRANT | {"amount": "5.00"}, **apart)
    answer = judged(as_text([HONEST[0], other], f"{KEY}\n{STRANGER.key}"))
    assert (answer["proven"], codes(answer, "failure")) == (False, [])


def test_notes_under_two_keys_prove_once_both_are_given():
    text = as_text([HONEST[0], note(1, r.GRANT | {"amount": "5.00"}, signer=STRANGER)])
    assert judged(text, key=f"{KEY} {STRANGER.key}")["proven"]


@pytest.mark.parametrize(("last", "level"), [(7, "gap"), (12, "note")])
def test_a_restore_names_what_was_lost(last, level):
    restore = note(1, {"type": "restore", "previous_epoch": "e", "last_serial": last}, epoch="f")
    (finding,) = judged(as_text([*HONEST, restore]))["findings"]
    assert (finding["level"], finding["code"]) == (level, "restored")
    assert ("the bet on round 3 at the chain table" in finding["message"]) == (level == "gap")


def test_a_log_calls_what_a_signed_restore_lost_no_cheat():
    shown = r.WON | {"type": "shown"}
    chains = [
        r.CHAIN | {"type": "chain", "at": f"2026-01-01T{hour}:00:00Z", "terminating_hash": hour}
        for hour in ("11", "13")
    ]
    restored = export(r.GRANT, r.REVEALED | {"rounds": 0}, balance="1000.00")
    restored = restored.replace('"signature"', '"x"')
    restore = note(1, {"type": "restore", "previous_epoch": "e", "last_serial": 2}, epoch="f")
    unannounced = judged(restored, log(HONEST[:5], shown, *chains))
    assert codes(unannounced, "failure") == ["dropped", "chain_changed"]
    answer = judged(restored, log([*HONEST[:5], restore], shown, *chains))
    assert (answer["verdict"], "restored" in codes(answer, "gap")) == ("incomplete", True)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: f"Hello,\n\n{text}\nRegards\n".replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: gzip.compress(text.rstrip().encode()),
    ],
)
def test_a_proof_survives_an_email_and_saving(save):
    assert judged(save(as_text(SHORT)))["proven"]


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        (as_text(HONEST).replace('"1.96"', '"1.95"'), "", "altered after it was signed"),
        (as_text(SHORT), str(STRANGER.key), "not with the one that you gave"),
        (as_text(SHORT, ""), "", "which is not in the files"),
        (as_text(SHORT), KEY[:-1], "not a public key"),
        (as_text(SHORT).replace(',"record"', ',\n"record"'), "", "cut, wrapped"),
        (as_text(SHORT).replace("\n", "\n> "), "", "quoted"),
        (as_text(SHORT)[150:], KEY, "cut, wrapped"),
        (EXPORT.replace("1.96", "1.95"), KEY, "not as the house signed it"),
    ],
    ids=lambda value: value[-12:],
)
def test_a_damaged_file_or_the_wrong_key_is_named_and_accuses_no_one(text, key, cause):
    answer = judged(text, key=key)
    assert (answer["verdict"], answer["proven"]) == ("invalid", False)
    assert cause in answer["summary"]


def test_a_cut_or_reordered_file_is_named_and_no_failure():
    assert codes(judged(as_text(HONEST)[:-30]), "gap") == ["cut_short"]
    answer = judged(as_text(HONEST[:0:-1]))
    assert answer["verdict"] == "verified"
    assert codes(answer, "note") == ["out_of_order", "missing_receipts"]


def test_a_signed_export_that_fails_its_audit_is_proven():
    answer = judged(export(r.GRANT, r.REVEALED, r.WON | {"payout": "1.95"}, balance="1000.95"))
    assert (answer["proven"], answer["proof"]["exports"]) == (True, ["1"])
    assert answer["summary"].startswith("The house signed this export, and line 4")


@pytest.mark.parametrize(
    ("whole", "receipt", "code"),
    [
        (EXPORT, HONEST[9], "dropped"),
        (EXPORT, note(3, r.BET | {"stake": "2.00"}), "rewritten"),
        (EXPORT, note(12, r.REVEALED, "7.00"), "balance"),
        (EXPORT, note(13, r.CRASHED), None),
        (EXPORT, HONEST[5], None),  # it may have been withdrawn
    ],
    ids=["lacks", "changes", "balance", "a later receipt", "an open bet"],
)
def test_a_signed_export_is_held_to_the_receipts_before_it(whole, receipt, code):
    answer = judged(whole, receipt)
    assert (answer["proven"], codes(answer, "failure")) == (bool(code), [code] if code else [])


@pytest.mark.parametrize("name", EDITED)
def test_an_export_whose_signature_fails_is_no_pass_and_accuses_no_one(name):
    text, verdict = EDITED[name]
    answer = judged(text)
    assert (answer["verdict"], answer["proven"]) == (verdict, False)
    assert "nothing for or against the house" in answer["summary"]
    assert codes(answer, "gap") == said(answer) == ["unconfirmed_signature"]
    assert judged(text, key=KEY)["verdict"] != "verified"


def test_an_export_with_no_signature_verifies_and_says_what_was_not_checked():
    answer = judged(EXPORT.replace('"signature"', '"x"'))
    assert (answer["verdict"], said(answer)) == ("verified", ["unsigned"])


def zipped(text):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("export.jsonl", text)
    return file.getvalue()


@pytest.mark.parametrize("seed", ["café", "€5", "幸運🎲", "a\u2028b"])
@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        zipped,
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\n\n").rstrip().encode("utf-16"),
    ],
)
def test_saving_an_export_is_no_edit(seed, save):
    text = export(r.GRANT, r.REVEALED, r.WON, r.NEXT_PAIR | {"client_seed": seed})
    answer = judged(save(text))
    assert (answer["verdict"], said(answer)) == ("verified", ["compare_key"])


def test_signatures_by_unknown_keys_are_ignored():
    answer = judged(as_text([*map(cosigned, HONEST), HONEST[0]]))
    assert (answer["verdict"], answer["verified"], answer["keys"]) == ("verified", 2, [KEY])
    assert notes_in(judged(as_text(map(cosigned, SHORT)))["proof"]["text"]) == notes_in(
        judged(as_text(SHORT))["proof"]["text"]
    )


def test_an_export_keeps_its_signature_through_other_line_ends_and_a_key_asks_for_one():
    assert judged(EXPORT.replace("\n", "\r\n").encode("utf-16"), key=KEY)["verdict"] == "verified"
    assert codes(judged(EXPORT.replace('"signature"', '"x"'), key=KEY), "gap") == ["unsigned"]


def test_the_command_the_api_and_the_page_agree(tmp_path, capsys, client, db):
    (file := tmp_path / "receipts.txt").write_text(as_text([*HONEST[:4], *SHORT]))
    proof = tmp_path / "proof"
    assert cli.main([str(file), "--key", KEY, "--proof", str(proof)]) == 1
    answer = api.audit(proof, key=KEY)
    assert capsys.readouterr().out.startswith("mismatch: The house signed a balance")
    assert answer["proven"]
    assert len(notes_in(proof.read_text())) == 2

    def post(key):
        upload = SimpleUploadedFile("proof.txt", proof.read_bytes())
        return client.post("/verify/audit/", {"file": upload, "key": key}).getvalue().decode()

    assert 'download="proof.txt"' in post(KEY)
    assert 'data-verdict="invalid"' in post(str(STRANGER.key))


def test_a_round_is_held_to_the_rules_in_every_state_that_was_signed():
    notes = [note(4, r.MOVED | {"multiplier": "1.50"}), note(6, r.WON), note(11, r.REVEALED)]
    answer = judged(as_text(notes))
    assert (answer["proven"], codes(answer, "failure")) == (True, ["multiplier"])
