"""The JavaScript judge of receipts against the Python one, on the same seeded files."""

import json
from random import Random

import pytest

from games.accounts import signing
from games.fair.notes import Signer
from games.history import signed
from games.maintenance.restoring import make_safe
from tests.browser.test_second_implementation import in_chromium
from tests.support.history import audited, play_everything
from tests.support.marks import slow
from tests.support.receipts import CHEATS, GRANT, HONEST, KEY, as_text, note
from tests.verifier.house.test_receipts import EDITED, EXPORT, cosigned

JUDGE = """async (cases, games) => {
  const [{ judgeFiles }, { proofFile }, { splitNotes }, { parseExport }] = await Promise.all(
    ["judge-files", "judge", "notes", "export"].map((name) => import(`/fair/${name}.js`)));
  return Promise.all(cases.map(async ({ receipts, exported: text, key }) => {
    const { notes, keys } = splitNotes(receipts);
    const history = text ? { text, records: parseExport(text) } : null;
    const judged = await judgeFiles({ history, notes, offered: keys, given: key ? [key] : [] }, games);
    const codes = judged.findings.map(({ code }) => code);
    return { said: [judged.verdict, judged.proven], codes, proof: proofFile(judged.proof ?? [], keys) };
  }));
}"""
STRANGER = Signer("example", bytes([1] * 32))
PROVEN, INVALID, VERIFIED = ["mismatch", True], ["invalid", False], ["verified", False]


def case(receipts="", exported="", key=""):
    return {"receipts": receipts, "exported": exported, "key": key}


def in_python(receipts="", exported="", key=""):
    answer = audited(*(text.encode() for text in (receipts, exported) if text), key=key).as_json()
    return [answer["verdict"], answer["proven"]]


def agreed(cases):
    """The browser's answers by name, once Python has said the same of each."""
    answers = dict(zip(cases, in_chromium(JUDGE, list(cases.values()))[0], strict=True))
    said = {name: answer["said"] for name, answer in answers.items()}
    theirs = {name: in_python(**each) for name, each in cases.items()}
    assert {name: (said[name], theirs[name]) for name in cases if said[name] != theirs[name]} == {}
    return answers


def edits(notes, key, count):
    random, text = Random(18), as_text(notes, key)
    for n in range(count):
        some = random.choices(notes, k=random.randint(1, len(notes)))
        at = random.randrange(len(key) + 2, len(text))
        yield f"some {n}", case(as_text(some, key))
        yield f"cut {n}", case(text[:at])
        yield f"altered {n}", case(text[:at] + "#" + text[at + 1 :])


@pytest.mark.parametrize("edited", [3, slow(25)])
def test_both_judges_prove_every_cheat_and_no_edit_of_honest_receipts(edited):
    forged = note(1, GRANT | {"amount": "5.00"}, signer=STRANGER)
    honest = {
        "whole": case(as_text(HONEST)),
        "by email": case(f"Hello,\n\n{as_text(HONEST)}\nYours".replace("\n", "\r\n"), key=KEY),
        "another key": case(as_text(HONEST), key=str(STRANGER.key)),
        "only a withdrawn bet": case(as_text(HONEST[5:7])),
        "cosigned": case(as_text(map(cosigned, HONEST))),
        "no key": case("".join(HONEST)),
        "a forger's key too": case(as_text(HONEST) + as_text([forged], STRANGER.key)),
        **dict(edits(HONEST, KEY, edited)),
    }
    answers = agreed(honest | {name: case(as_text(each.notes)) for name, each in CHEATS.items()})

    assert answers["whole"]["said"] == answers["by email"]["said"] == VERIFIED
    assert answers["cosigned"]["said"] == VERIFIED
    assert answers["another key"]["said"] == answers["no key"]["said"] == INVALID
    assert [name for name in honest if answers[name]["said"][0] == "mismatch"] == []
    for name, cheat in CHEATS.items():
        assert answers[name]["said"] == PROVEN, name
        assert cheat.code in answers[name]["codes"], name
        assert answers[name]["proof"].count("\n— ") <= len(cheat.notes), name
        assert in_python(answers[name]["proof"], key=KEY) == PROVEN, name


def test_neither_judge_passes_an_edited_export_or_fails_one_that_was_only_saved():
    untouched = {
        "blank lines": case(exported=EXPORT.replace("\n", "\r\n\r\n")),
        "unsigned": case(exported=EXPORT.replace('"signature"', '"x"')),
    }
    answers = agreed(untouched | {name: case(exported=text) for name, (text, _) in EDITED.items()})

    assert answers["blank lines"]["said"] == answers["unsigned"]["said"] == VERIFIED
    assert (answers["blank lines"]["codes"], answers["unsigned"]["codes"]) == ([], ["unsigned"])
    for name, (_, verdict) in EDITED.items():
        assert answers[name]["said"] == [verdict, False], name
        assert "unconfirmed_signature" in answers[name]["codes"], name


@pytest.mark.slow
def test_both_judges_agree_on_what_the_house_itself_signs(player, pit):
    play_everything(player, pit)
    wallet, key = player.wallet, str(signing.signer().key)
    notes = list(signing.stored(wallet))
    receipts, exported = as_text(notes, key), "".join(signed.export_lines(wallet.pk))
    *body, end = exported.splitlines(keepends=True)
    edited = exported.replace('"amount":"', '"amount":"1', 1)
    other_end = "".join(body) + json.dumps(json.loads(end) | {"balance": "1.00"})
    resaved = "".join(json.dumps(json.loads(line)) + "\n" for line in (*body, end))
    wallet.rounds.filter(pk=wallet.rounds.earliest("id").pk).update(stake=7 * 10**6 + 10**4)
    rewritten = "".join(signed.export_lines(wallet.pk))
    unproven = ["mismatch", False]
    due = {
        "receipts": (case(receipts), VERIFIED),
        "together": (case(receipts, exported, key), VERIFIED),
        "CRLF": (case("", exported.replace("\n", "\r\n"), key), VERIFIED),
        "resaved": (case("", resaved), ["incomplete", False]),
        "resaved, with a key": (case("", resaved, key), INVALID),
        "edited": (case("", edited), unproven),
        "edited, with a key": (case("", edited, key), INVALID),
        "its end edited": (case("", other_end), unproven),
        "cut": (case("", "".join(body), key), ["incomplete", False]),
        "rewritten by the house": (case("", rewritten), PROVEN),
        "rewritten, with receipts": (case(receipts, rewritten, key), PROVEN),
    }
    make_safe()
    honest = {"restored": case(as_text(signing.stored(wallet), key)), **dict(edits(notes, key, 4))}
    answers = agreed(honest | {name: each for name, (each, _) in due.items()})

    assert {name: answers[name]["said"] for name in due} == {n: v for n, (_, v) in due.items()}
    assert [name for name in honest if answers[name]["said"][0] == "mismatch"] == []
    assert "restored" in answers["restored"]["codes"]
