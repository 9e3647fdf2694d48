"""After a restore the chain table stays on its void round, and its stream can be ahead of the receipts."""

import pytest

from games.fair import notes, receipts

ACCOUNT, EPOCH, AT = "a" * 16, "e" * 16, "2026-01-01T00:00:00Z"
BET = {"id": "b" * 16, "table": "chain", "round": 7}
WON = {
    "type": "crash_bet",
    **BET,
    "at": AT,
    "terms": {"rules": 1, "edge": "1.00", "max_profit": "10000.00"},
    "stake": "1.00",
    "target": "2.00",
    "seed": None,
    "status": "won",
    "cashed_at": "2.00",
    "payout": "2.00",
    "crash_point": None,
    "proof": None,
}
DIFFERENCES = """async ([account, events, epoch]) => {
  const { differences } = await import("/static/witness/receipts.js");
  return differences(account, events, epoch);
}"""


@pytest.mark.parametrize(("shown", "levels"), [("void", set()), ("lost", {"failure"})])
def test_a_bet_shown_as_void_is_not_held_to_the_receipts_that_a_restore_lost(window, shown, levels):
    receipt = receipts.Receipt(
        account=ACCOUNT,
        epoch=EPOCH,
        serial=3,
        at=AT,
        balance="1001.00",
        next_commitment=None,
        record=WON,
    )
    events = [
        {"type": "receipt", "note": notes.Signer("house", bytes(32)).sign(receipt.text)},
        {"type": "crash_shown", **BET, "status": shown, "cashed_at": None, "payout": "1.00"},
    ]
    page = window()
    page.goto("/fair/")
    findings = page.evaluate(DIFFERENCES, [ACCOUNT, events, EPOCH])
    assert {each["level"] for each in findings} == levels
