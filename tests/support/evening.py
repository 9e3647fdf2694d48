"""An evening of auto-play in a few seconds: real dice rounds at the house, and a browser's log of them."""

import json
import subprocess
import sys

from tests.browser.actions import enter, play_round
from tests.support.site import ROOT, wait_until

READ_LOG = 'async account => (await import("/static/witness/store.js")).readAll(account)'
# As the releases up to 3181fe3 laid it out.
STORE_AS_RELEASED = """async ([account, text]) => {
  await new Promise(done => indexedDB.deleteDatabase("fairhand-witness").onsuccess = done);
  const opening = indexedDB.open("fairhand-witness", 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("events", { autoIncrement: true });
    store.createIndex("account", "account");
    store.createIndex("once", ["account", "once"], { unique: true });
    for (const event of JSON.parse(text)) {
      const { at, ...fact } = event;
      store.add({ account, once: JSON.stringify(fact), event });
    }
  };
  await new Promise(done => opening.onsuccess = done);
  opening.result.close();
}"""


def repeat_last_round(times):
    """Runs in the house. It prints the receipts, and saves the rounds in one statement."""
    from django.db import transaction

    from games.accounts.ledger import open_book
    from games.catalogue import GAMES
    from games.rounds.models import Round
    from games.rounds.services import _store_and_settle

    last, rules, rounds = Round.objects.latest("id"), GAMES["dice"], []
    same = ("wallet", "pair", "game", "rules", "edge", "max_profit", "stake", "params")
    with transaction.atomic(), open_book() as book:
        for nonce in range(last.nonce + 1, last.nonce + 1 + times):
            rounds.append(new := Round(nonce=nonce, **{name: getattr(last, name) for name in same}))
            book.stake(last.wallet, new.public_id, new.stake)
            state = rules.start(new.bet, last.pair.draws(nonce))
            _store_and_settle(book, last.wallet, new, rules, state)
        Round.objects.bulk_create(rounds)
        last.pair.round_count += times
        last.pair.save()
    print(json.dumps(book.notes))


def play_an_evening(site, page, rounds, change=lambda events: events):
    """Leaves the page where no witness runs. Gives the events, stored as an earlier release would have."""
    enter(page, "/dice/")
    page.fill("#id_stake", "0.10")
    play_round(page)
    account = page.get_attribute("body", "data-account")
    # The grant, the pair and the round.
    wait_until(lambda: sum("note" in event for event in page.evaluate(READ_LOG, account)) == 3)
    page.goto("/fair/key")
    events = page.evaluate(READ_LOG, account)
    first = {event["type"]: event for event in events}

    script = f"from {__name__} import repeat_last_round; repeat_last_round({rounds - 1})"
    shell = [sys.executable, "manage.py", "shell", "--no-imports", "-c", script]
    for note in json.loads(subprocess.check_output(shell, env=site.env, cwd=ROOT)):
        receipt = json.loads(note.splitlines()[1])
        record, at = receipt["record"], receipt["at"]
        for kind in ("bet", "shown"):
            own = {name: record[name] for name in first[kind] if name in record}
            events.append(first[kind] | own | {"type": kind, "at": at})
        events.append({"type": "receipt", "note": note, "at": at})
    events = change(events)
    page.evaluate(STORE_AS_RELEASED, [account, json.dumps(events)])
    return events
