"""Each code with its meaning, which is the text of the messages that carry it.

Only a finding's level is listed here: the source gives it where the finding is raised.
"""

import re

from tests.manual.markdown import table
from tests.manual.messages import written
from verifier.audit import check_kinds

MOST_TEXTS = 2
_FAILURES = """void open_round repeated_bet round_count record_count balance rewritten dropped
    withheld serial"""  # besides those that a check names
_GAPS = """secret_seed open void in_flight cut_short limit damaged unreadable incomplete nonce
    unknown_rules unknown_record picked_seeds missing_wins announced client_seed_changed retold
    unlinked unknown_game no_seeds unsure_round unsure_column no_recipe more_bets near_recipe other_type newer_log
    other_account no_export unasked no_pair restored two_keys retired_key two_handovers unsigned
    unconfirmed_signature ignored_sheet ignored_column later_round unplaced no_result unknown_chain
    scan_needed too_short"""
_NOTES = """house_client_seed reused_client_seed terms_changed self_salted salt_unchecked salt_date
    nonce_gap client_seed_changed not_a_bet ignored_column ignored_sheet no_such_column unused_seed
    unsure_column repaired computed missing_receipts out_of_order restored unasked found_run"""
LEVELS = {
    "failure": {*_FAILURES.split(), *(code for kind in check_kinds.ALL for code in kind.failures)},
    "gap": set(_GAPS.split()),
    "note": set(_NOTES.split()),
}
FINDINGS = sorted(set().union(*LEVELS.values()))

# A round's failed check becomes a finding under the check's name, and keeps this message.
_OF_A_ROUND = {
    "beacon": "unsigned_beacon",
    "cashed_at": "late_cash_out",
    "chain": "off_chain",
    "crash_point": "wrong_outcome",
    "link": "broken_link",
    "moves": "move_not_open",
    "seed": "seed_dropped",
    "terms": "outside_the_rules",
}
# These pass on a message that has another code.
_IN_WORDS = {
    "incomplete": "A round's check could not be finished. The message says why.",
    "unreadable": "One file among several is no history, and was skipped.",
    "rewritten": "The house's record of a bet differs from the log, or from what it signed.",
}
# Who gives a message, by where it is written. The first that matches counts.
_PARTS = {
    "hints": r"/diagnosis/",
    "a paste": r"/paste|/views/(partial_verdict|unlisted)",
    "an audit": r"/audit/|/house/|/intake/|(announcements|records)\.py",
}


def meaning(code):
    """A finding's, or nothing if no message carries it."""
    if code in _IN_WORDS:
        return _IN_WORDS[code]
    own = [each for each in written() if each.code == code]
    of_an_audit = [each for each in own if part_of(each) == "an audit"]
    if code not in LEVELS["failure"]:
        return _texts(of_an_audit or own)
    # Outside an audit, a message with a failure's code words the check that held.
    failed = _OF_A_ROUND.get(code, f"wrong_{code}")
    of_a_round = [each for each in written() if each.code == failed and part_of(each) != "hints"]
    return _texts(of_a_round, of_an_audit)


def findings_at(level):
    codes = [code for code in FINDINGS if _levels_of(code) == [level]]
    return table(("code", "check", "says"), [(f"`{c}`", _check_of(c), meaning(c)) for c in codes])


def findings_at_several_levels():
    rows = [
        (f"`{code}`", ", ".join(levels), _check_of(code), meaning(code))
        for code in FINDINGS
        if len(levels := _levels_of(code)) > 1
    ]
    return table(("code", "levels", "check", "says"), rows)


def checks():
    rows = [(f"`{kind.code}`", kind.held, kind.failed or "never") for kind in check_kinds.ALL]
    return table(("`code`", "`held`", "`failed`"), rows)


def part_of(message):
    if message.is_beside_findings and "/schemes/" in message.path:  # an operator's file reader
        return "an audit"
    return next((part for part, path in _PARTS.items() if re.search(path, message.path)), None)


def _levels_of(code):
    return [level for level, codes in LEVELS.items() if code in codes]


def _check_of(code):
    if code in LEVELS["failure"]:
        return f"`{check_kinds.failed_by(code).code}`"
    return next((f"`{kind.code}`" for kind in check_kinds.ALL if code in kind.doubts), "")


def _texts(*groups):
    """Of each group, those with the fewest blanks come first, since they say the most."""
    texts = []
    for messages in groups:
        worded = {each.text for each in messages if re.search("[a-z]", each.text)}
        texts += sorted(worded, key=lambda text: (text.count("…"), text))
    return "<br>".join(texts[:MOST_TEXTS])
