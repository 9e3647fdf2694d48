"""An audit of evidence that came from no file."""

import hashlib
import hmac

from verifier.audit.options import Options
from verifier.audit.seeds import revealed_seeds
from verifier.engine.evidence import Evidence
from verifier.house import auditing

SEED = "ab" * 32
PAIR = {"commitment": hashlib.sha256(SEED.encode()).hexdigest(), "client_seed": "mine"}


def dice(line, nonce, drawn_at=None):
    message = f"mine:{drawn_at or nonce}:0".encode()
    drawn = int.from_bytes(hmac.digest(SEED.encode(), message, "sha256")[:4])
    roll = f"{drawn * 10_001 // 2**32 / 100:.2f}"
    bet = Evidence.of("stake", "dice", PAIR | {"nonce": str(nonce), "claimed": roll})
    bet.origin.line = line
    return bet


def audited(*rounds):
    return auditing.of_rounds(rounds, Options(revealed_seeds(SEED)))


def test_honest_rounds_verify_and_one_told_twice_counts_once():
    audit = audited(dice(1, 1), dice(2, 2), dice(3, 1))
    assert (audit.verdict, audit.rounds, audit.findings) == ("verified", 2, [])


def test_a_false_roll_is_named_by_its_line_and_diagnosed():
    audit = audited(dice(1, 1), dice(2, 7, drawn_at=8))
    (finding,) = audit.findings
    assert (audit.verdict, finding.code, finding.line) == ("mismatch", "outcome", 2)
    assert "nonce 8" in finding.message.lower()


def test_rounds_are_held_against_each_other():
    one, other = dice(1, 1), dice(2, 1)
    one.origin.bet_id, other.origin.bet_id = "one bet", "another bet"
    assert [finding.code for finding in audited(one, other).findings] == ["nonce"]


def test_options_serve_again_and_one_audit_leaves_nothing_to_the_next():
    options = Options(revealed_seeds(SEED))
    auditing.of_rounds([dice(1, 1, drawn_at=2)], options)
    assert auditing.of_rounds([dice(1, 1)], options).verdict == "verified"
