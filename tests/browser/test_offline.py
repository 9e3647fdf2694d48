"""The stand-alone verifier, saved and opened from disk with the network off."""

import hashlib
import json
import re
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from games.fair.notes import Signer
from tests.support.marks import slow
from tests.support.receipts import CHEATS, HONEST, KEY, as_text

# Worked rounds of the house's rules, computed apart from both implementations.
SEED = "0" * 63 + "1"
COMMITMENT = "c386d8e8d07342f2e39e189c8e6c57bb205bb373fe4e3a6f69404a8bb767b417"
PAIR = {"server_seed": SEED, "commitment": COMMITMENT, "client_seed": "fairhand"}
ROUNDS = {
    "hilo": {**PAIR, "nonce": "0", "moves": "skip, skip, same", "claimed": "QC, 9S, AH, 6D"},
    "rps": {
        **PAIR,
        "nonce": "6",
        "moves": "scissors,rock,paper",
        "claimed": "scissors,rock,scissors",
    },
    "flip": {
        **PAIR,
        "client_seed": "café 7",
        "nonce": "7",
        "moves": "tails, cashout",
        "claimed": "tails",
        "stake": "2.5",
        "payout": "4.9",
    },
    "dice": {
        **PAIR,
        "client_seed": "café 7",
        "nonce": "3",
        "target": "75.25",
        "claimed": "21.53",
        "stake": "2.50",
        "payout": "3.289",
    },
    "limbo": {**PAIR, "nonce": "9", "target": "2", "claimed": "x5"},
    "chain": {
        "hash": "64861b421bfc1558edbc533609ba66851496e2e157b29d256cefb8e7ced6335d",
        "salt": "1497024640332b0612d4050771d7b14eb6c004cc3b8367dc3f2bb31efe9934ad",
        "previous_hash": "918c4bb594c941a261a4a5dfcb0859812de73b65dcb5dd8b195170f81f219174",
        "links": "4",
        "claimed": "1.06",
    },
    "crowd": {
        "server_seed": "5c1dc12fb5a1ae519fb8883accda6559caa538a09fc9370d3a6b86a7975b54a3",
        "commitment": "41c2c6c783b506ebc8e7eb772113e871f0b94035e4d03367ff0b03e562d3876b",
        "client_seeds": "26af8090013c3273c02c",
        "claimed": "2.22",
    },
}
NEXT = hashlib.sha256(b"next").hexdigest()
ROUND = {
    "type": "round",
    "id": "first",
    "commitment": COMMITMENT,
    "nonce": 0,
    "game": "hilo",
    "terms": {"rules": 1, "edge": "1.00", "max_profit": "1000000.00"},
    "params": {"pricing": "classic"},
    "stake": "0.10",
    "moves": ["skip", "skip", "same"],
    "outcomes": ["QC", "9S", "AH", "6D"],
    "status": "lost",
    "multiplier": "0.00",
    "payout": "0.00",
}


def export(version=1, **changes):
    records = [
        {"type": "header", "format": "fairhand-export", "version": version},
        {"type": "grant", "amount": "1000.00"},
        {"type": "pair", **PAIR, "next_commitment": NEXT, "rounds": 1},
        {**ROUND, **changes},
        {"type": "end", "records": 4, "balance": "999.90"},
    ]
    return "".join(json.dumps(record) + "\n" for record in records)


def log(**changes):
    events = [{**ROUND, "type": "bet", **changes}]
    return json.dumps({"format": "fairhand-witness", "version": 1, "events": events})


@pytest.fixture(scope="module")
def saved(site, tmp_path_factory):
    path = tmp_path_factory.mktemp("offline") / "verifier.html"
    with urlopen(f"{site.url}/verify/offline.html?download=1") as response:
        assert response.headers["Content-Disposition"].startswith("attachment")
        path.write_bytes(response.read())
    return path


@pytest.fixture
def page(window, saved):
    page = window(offline=True)
    page.goto(saved.as_uri())
    return page


def answer(page, form):
    page.click(f"#{form} button")
    verdict = page.locator(f"#{form} .verdict:not(.working)").get_attribute("class").split()[1]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return verdict


def check_round(page, game, **fields):
    page.select_option("[name=game]", game)
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    return answer(page, "round")


def check_history(page, encoding="utf-8", **files):
    for name, text in files.items():
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode(encoding)}
        page.set_input_files(f"[name={name}]", file)
    return answer(page, "history")


@pytest.mark.parametrize("games", [["hilo", "chain"], slow(list(ROUNDS))], ids=["two", "all"])
def test_a_round_of_every_game_is_verified_and_a_false_result_is_not(page, games):
    for game in games:
        fields = ROUNDS[game]
        assert (
            check_round(page, game, **{"payout": "", **fields} if "nonce" in fields else fields)
            == "verified"
        ), game
        assert check_round(page, game, claimed="9.99") == "mismatch", game


def test_a_round_passes_only_with_its_commitment_its_result_and_its_payout(page):
    assert check_round(page, "dice", **{**ROUNDS["dice"], "commitment": ""}) == "computed"
    assert check_round(page, "dice", commitment=NEXT) == "mismatch"
    assert check_round(page, "dice", commitment=COMMITMENT, claimed="") == "computed"
    assert check_round(page, "dice", claimed="21.53", payout="3.279") == "mismatch"
    assert check_round(page, "dice", nonce="-1") == "invalid"
    expect(page.locator("[name=nonce] + .error")).to_contain_text("whole number")
    assert check_round(page, "chain", **{**ROUNDS["chain"], "links": "3"}) == "mismatch"


@pytest.mark.slow
def test_honest_evidence_that_was_copied_badly_accuses_no_one(page):
    assert check_round(page, "chain", **{**ROUNDS["chain"], "links": ""}) == "verified"
    assert check_round(page, "chain", salt=ROUNDS["chain"]["salt"][:20] + "…") == "incomplete"
    assert check_round(page, "dice", **ROUNDS["dice"]) == "verified"
    for seed in (COMMITMENT, SEED[:8] + "…", f"{SEED[:8]}...{SEED[-8:]}", SEED[:40]):
        assert check_round(page, "dice", server_seed=seed) == "incomplete", seed
        expect(page.locator("#round .answer")).not_to_contain_text("Result:")
        expect(page.locator("#round .gap")).to_have_count(2)
    for seed in (f"{SEED} ", f"\u200b{SEED}"):
        assert check_round(page, "dice", server_seed=seed) == "verified"
        expect(page.locator("#round .verdict")).to_contain_text("The server seed was copied with")
    assert check_round(page, "dice", claimed="21.54") == "mismatch"
    assert check_round(page, "flip", **{**ROUNDS["flip"], "moves": ""}) == "invalid"
    shouted = ROUNDS["crowd"] | {"server_seed": ROUNDS["crowd"]["server_seed"].upper()}
    assert check_round(page, "crowd", **shouted) == "verified"
    assert (
        check_history(
            page, export=export().splitlines()[0] + '\n{"type":"end","records":1,"balance":"0"}'
        )
        == "computed"
    )
    expect(page.locator("#history .verdict")).to_contain_text("nothing to check")


def test_an_export_is_audited_and_what_it_holds_stays_text(page):
    assert check_history(page, export=export()) == "verified"
    assert check_history(page, "utf-16", export=export().replace("\n", "\r\n")) == "verified"
    assert check_history(page, export=export()[:-20]) == "incomplete"
    assert check_history(page, export=export(outcomes=["<b>QC</b>"])) == "mismatch"
    expect(page.locator(".failure")).to_contain_text("line 4. Hi-Lo, nonce 0: draw 1 is <b>QC</b>")
    for text, cause in [("", "empty"), ("a,b", "not a Fairhand"), (export(version=2), "version 2")]:
        assert check_history(page, export=text) == "invalid"
        expect(page.locator("[name=export] + .error")).to_contain_text(cause)


def test_an_unknown_record_is_named_and_counted_and_the_balance_is_then_left_open(page):
    gift = export().replace('"grant", "amount": "1000.00"', '"gift"')
    assert check_history(page, export=gift) == "incomplete"
    expect(page.locator(".gap")).to_have_text(re.compile('line 2.*unknown type "gift"'))
    assert check_history(page, export=gift.replace('"records": 4', '"records": 3')) == "mismatch"
    assert check_history(page, export=gift.replace('"gift"', "7")) == "invalid"
    assert check_history(page, export=gift.replace('"gift"', '"header"')) == "invalid"
    assert check_history(page, export=export(later={"field": 7})) == "verified"


def test_a_witness_log_catches_a_rewritten_stake_that_the_replay_passes(page):
    assert check_history(page, export=export(), witness=log()) == "verified"
    expect(page.locator("#history .answer")).to_contain_text("1 seen by that browser")
    assert check_history(page, witness=log(stake="5.00")) == "mismatch"
    expect(page.locator(".failure")).to_contain_text("stake")
    assert check_history(page, witness="{}") == "invalid"
    expect(page.locator("[name=witness] + .error")).to_contain_text("not a witness log")


def test_the_served_page_runs_under_a_policy_that_allows_no_request(window):
    page = window()
    policy = page.goto("/verify/offline.html").headers["content-security-policy"]
    meta = page.locator("meta[http-equiv]").get_attribute("content")
    assert meta.startswith("default-src 'none'")
    assert policy.startswith(meta)
    assert "unsafe" not in policy
    assert check_round(page, "crowd", **ROUNDS["crowd"]) == "verified"
    expect(page.locator("footer")).to_contain_text("the chips have no value")


def test_it_says_so_where_webcrypto_is_missing(window, saved):
    page = window()
    page.add_init_script("delete Crypto.prototype.subtle")
    page.goto(saved.as_uri())
    expect(page.locator("#no-crypto")).to_be_visible()
    expect(page.locator("#round button")).to_be_disabled()


def test_a_stranger_reads_a_proof_in_one_sentence_and_a_damaged_one_accuses_no_one(page):
    page.set_viewport_size({"width": 320, "height": 640})
    proof, said = as_text(CHEATS["a stake rewritten"].notes), page.locator("#history .answer")
    assert check_history(page, export=proof.replace("\n", "\r\n")) == "mismatch"
    expect(said).to_contain_text(re.compile(r"Proven\..*stake as 1.00 in receipt 3 and as 2.00"))
    expect(said).to_contain_text("only if the house lists it")
    for text, verdict, cause in [
        (proof[:-9], "incomplete", "cut short"),
        (proof.replace('"stake":"2', '"stake":"3'), "invalid", "altered after it was signed"),
        (as_text(HONEST[::-1]), "verified", "out of order"),
    ]:
        assert check_history(page, export=text) == verdict
        expect(said).to_contain_text(cause)
    page.fill("[name=key]", KEY[:-1])
    assert check_history(page, export=proof) == "invalid"
    expect(page.locator("[name=key] + .error")).to_contain_text("not a public key")
    page.fill("[name=key]", str(Signer("example", bytes([1] * 32)).key))
    assert answer(page, "history") == "invalid"
    expect(said).to_contain_text("another key")

    page.fill("[name=key]", KEY)
    first, second = CHEATS["a stake rewritten"].notes
    kept = log(type="receipt", note=first)
    assert check_history(page, export=second, witness=kept) == "mismatch"
    page.reload()  # a page imports a key only once
    page.evaluate("""() => {
      const importKey = crypto.subtle.importKey.bind(crypto.subtle);
      crypto.subtle.importKey = (format, bytes, kind, ...rest) =>
        importKey(format, bytes, kind === "Ed25519" ? "Unheard of" : kind, ...rest);
    }""")
    page.fill("[name=key]", KEY)
    assert check_history(page, export=second, witness=kept) == "incomplete"
    expect(said).to_contain_text("cannot check Ed25519")
