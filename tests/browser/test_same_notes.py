"""Python and the browser accept exactly the same notes, or a house could sign what proves nothing."""

import json
import re
from base64 import b64decode, b64encode
from random import Random

import pytest

from games.fair import notes, receipts
from games.fair.notes import Key, Note, Signature, Signer
from games.fair.refusal import Refusal
from tests.browser.test_second_implementation import in_chromium
from tests.support.receipts import CHEATS, GRANT, HONEST, KEY, PAIR, SIGNER, WON, note
from verifier.house.receipts.signed import record_of

ACCEPTS = """async (cases) => {
  const { checkSignature, readReceipt } = await import("/fair/notes.js");
  const { Unreadable } = await import("/fair/amounts.js");
  return Promise.all(cases.map(async ([note, key]) => {
    try {
      return (await checkSignature(note, key)) && readReceipt(note);
    } catch (error) {
      if (error instanceof Unreadable) return false;
      throw error;
    }
  }));
}"""
STRANGER = Signer("stranger", bytes([1] * 32))
TEXT, _, OWN = HONEST[0].rpartition("\n\n")
TEXT += "\n"
THEIRS = STRANGER.sign(TEXT).rpartition("\n\n")[2]
GROUP_ORDER = 2**252 + 27742317777372353535851937790883648493  # RFC 8032
# Of order 1, 2, 4, 8 and 8, and then 0 and 1 written with the prime added.
SMALL_YS = [1, 2**255 - 20, 0]
SMALL_YS += [0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7]
SMALL_YS += [0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826]
SMALL_YS += [2**255 - 19, 2**255 - 18]
WEAK_KEYS = [Key("weak", (y + x).to_bytes(32, "little")) for y in SMALL_YS for x in (0, 2**255)]
# fmt: off
VALUES = [
    "1.0", "1e0", "1E2", "-0", "-1", "0", "7", "01", "1.5", "1e400", "NaN", str(2**53 - 1), str(2**53), str(2**64),
    "null", "true", "false", "[]", "{}", '["x"]', '{"a":1,"a":1}', '{"b":"","1":""}', '{"__proto__":"x"}', '{"":""}',
    '""', '"x"', '"1"', '"1,5"', '"-1.00"', '"1e2"', '"1.001"', '"1.00001"', '"1.0000001"', '"1.00000000"', '"١"',
    f'"{"1" * 25}"', f'"{"a" * 64}"', f'"{"A" * 64}"', f'"{"🎲" * 1_024}"', f'"{"é" * 1_025}"', '"round"', '"end"',
    r'"\ud800"', r'"\ud83c\udfb2"', r'"\u0041"', r'"\u001f"', r'"\u001F"', r'"\u0000"', r'"\/"', r'"\n\b\f"',
    *("[" * n + "]" * n for n in (47, 48, 49, 50, 5_000)),
]
CHARACTERS = [*' \n\r\t\0\x1c\x7f\x85\xa0\u2028\ufeff\uffff\ud800é🎲"\\,:{}[]+=—-0Aa', "\n\n", ""]
# fmt: on
_VALUE = re.compile(r'(?<=":)("[^"]*"|\w+|\[[^\]]*\]|\{[^{}]*\})')
_FIELD = re.compile(r'"\w+":("[^"]*"|\w+),')


def in_python(text, key):
    try:
        read, key = notes.read(text), Key.read(key)
        own = [each for each in read.signatures if (each.name, each.key_id) == (key.name, key.id)]
        if not (own and all(each.fits(read.text, key) for each in own)):
            return False
        record_of(receipts.read(read.text))
    except Refusal:
        return False
    return {"statement": False} | json.loads(read.text.split("\n")[1])


def signed(text):
    """A lone surrogate is signed as the browser encodes it."""
    as_sent = text.replace("\ud800", "\ufffd")
    return text + SIGNER.sign(as_sent).removeprefix(as_sent)


def resigned(old, new):
    assert old in TEXT
    return signed(TEXT.replace(old, new, 1))


def with_signature(change):
    raw = b64decode(OWN.split()[2])
    return f"{TEXT}\n— example {b64encode(change(raw)).decode()}\n"


def plus_the_order(raw):
    return raw[:36] + (int.from_bytes(raw[36:], "little") + GROUP_ORDER).to_bytes(32, "little")


def forged(key):
    """The base point and 1 fit every text under a key of order 1, and some under the others."""
    value = bytes.fromhex("58" + "66" * 31) + (1).to_bytes(32, "little")
    return str(Note(TEXT, (Signature(key.name, key.id, value),)))


GOOD = {
    **{f"honest {n}": each for n, each in enumerate(HONEST)},
    "any client seed": note(2, PAIR | {"client_seed": 'é€🎲\u2028\ufeff\uffff"\\/<'}),
    "a later release's field": resigned('"serial"', '"more":[1,{"a":null}],"serial"'),
    "a later release's record": note(1, {"type": "gift"}),
    "a stranger's signature first": f"{TEXT}\n{THEIRS}{OWN}",
    "fifteen strangers'": f"{TEXT}\n{OWN}{THEIRS * 15}",
    "one of another algorithm": f"{TEXT}\n{OWN}— example {b64encode(bytes(5_000)).decode()}\n",
}
BAD = {
    "a float": resigned('"serial":1', '"serial":1.0'),
    "minus zero": resigned('"serial":1', '"serial":-0'),
    "a big integer": resigned('"serial":1', f'"serial":{2**53 + 1}'),
    "a name twice": resigned('"serial":1', '"serial":2,"serial":1'),
    "no next commitment": resigned('"next_commitment"', '"x"'),
    "a line break": resigned(',"record"', ',\n"record"'),
    "an escaped lone surrogate": resigned('"a"', r'"\ud800"'),
    "a lone surrogate": resigned('"a"', '"\ud800"'),
    "a byte-order mark": resigned("{", "\ufeff{"),
    "a nonce as text": note(5, WON | {"nonce": "0"}),
    "an amount with a comma": note(1, GRANT | {"amount": "1,5"}),
    "only a stranger's signature": f"{TEXT}\n{THEIRS}",
    "seventeen signatures": f"{TEXT}\n{OWN}{THEIRS * 16}",
    "a bad signature beside a good one": with_signature(lambda raw: raw[:4] + raw[:3:-1]) + OWN,
    "a longer signature": with_signature(lambda raw: raw + b"\0"),
    "a signature that is not reduced": with_signature(plus_the_order),
    "spare bits in the base64": f"{TEXT}\n{OWN[:-3]}{chr(ord(OWN[-3]) + 1)}=\n",
}


def mutated(random):
    whole = random.choice([*GOOD.values(), *(each.notes[-1] for each in CHEATS.values())])
    text = notes.read(whole).text
    value, field = (random.choice(list(each.finditer(text))) for each in (_VALUE, _FIELD))
    at, length = random.randrange(len(text)), random.randrange(2)
    late = len(whole) - random.randrange(110)
    match random.randrange(6):
        case 0:
            return signed(text[:at] + random.choice(CHARACTERS) + text[at + length :])
        case 1:
            return whole[:late] + random.choice(CHARACTERS) + whole[late + length :]
        case 2:
            return signed(text.replace(field[0], field[0] * random.choice([0, 2]), 1))
        case 3:
            more = f'"more":{random.choice(VALUES)},'
            return signed(text.replace(field[0], more + field[0], 1))
    return signed(text[: value.start()] + random.choice(VALUES) + text[value.end() :])


@pytest.mark.parametrize("name", GOOD | BAD)
def test_a_note_opens_only_in_its_one_form(name):
    assert bool(in_python((GOOD | BAD)[name], KEY)) == (name in GOOD)


@pytest.mark.parametrize("key", WEAK_KEYS, ids=lambda key: key.id.hex())
def test_a_key_of_small_order_is_refused(key):
    with pytest.raises(Refusal, match="Anyone can sign"):
        Key.read(str(key))


@pytest.mark.slow
def test_the_browser_accepts_the_same_notes_and_reads_the_same_in_them():
    random = Random(26)
    texts = [*GOOD.values(), *BAD.values(), *(mutated(random) for _ in range(2_000))]
    cases = [(text, KEY) for text in texts] + [(forged(key), str(key)) for key in WEAK_KEYS]
    (answers,) = in_chromium(ACCEPTS, cases)
    pairs = zip(cases, answers, strict=True)
    assert [case for case, answer in pairs if answer != in_python(*case)] == []
    assert 300 < sum(map(bool, answers)) < 1_700
