"""Both implementations, on a history whose clock was set back and on one with drand's salt."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.crash.models import Chain
from games.history import signed
from games.rounds import seeds
from tests.browser.test_second_implementation import AUDIT, in_chromium
from tests.support.crash import RANDOMNESS, SIGNATURE
from tests.support.history import audited, play_crash

HOLD = """async ([log, text]) => {
  const { holdAgainst } = await import("/witness/compare.js");
  const { parseExport } = await import("/fair/export.js");
  return holdAgainst(log, parseExport(text)).findings.map(({ level, code }) => [level, code]);
}"""


def export(player):
    return "".join(signed.export_lines(player.wallet.pk))


@pytest.mark.slow
def test_play_after_an_export_is_not_missing_from_it_though_the_clock_says_before(
    player, monkeypatch
):
    before, earlier = export(player), timezone.now() - timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    seeds.rotate(player=player, client_seed="after")
    pair = player.wallet.pairs.get(client_seed="after")
    shown = {name: getattr(pair, name) for name in ("commitment", "next_commitment", "client_seed")}
    events = [{"type": "pair", "at": earlier.isoformat(), **shown}]
    kept = [{"type": "receipt", "note": each.note} for each in player.wallet.receipts.all()]
    header = {"format": "fairhand-witness", "version": 1, "account": player.public_id}
    logs = [header | {"events": events + kept}, header | {"events": events}]

    audits = [audited(before.encode(), json.dumps(log).encode()) for log in logs]
    assert [audit.verdict for audit in audits] == ["incomplete", "mismatch"]
    with_receipts, without = in_chromium(HOLD, *([log, before] for log in logs))
    assert (with_receipts, without[0][0]) == ([["gap", "newer_log"]], "failure")


@pytest.mark.slow
def test_the_browser_names_drands_signature_as_not_checked(pit, player):
    Chain.objects.update(salt=RANDOMNESS, salt_source="drand:1000", salt_signature=SIGNATURE)
    play_crash(player, pit, "chain", 101)
    text = export(player)
    files = [text, text.replace(SIGNATURE, ""), text.replace(SIGNATURE, SIGNATURE[::-1])]
    [audits] = in_chromium(AUDIT, [files, {}])
    about_salt = [
        [(f["level"], f["code"]) for f in audit["findings"] if "salt" in f["code"]]
        for audit in audits
    ]
    assert about_salt == [*[[("note", "salt_unchecked")]] * 2, [("failure", "salt")]]
