"""Nothing that a player does to the real house's receipts proves a cheat."""

import re
from random import Random

from django.db import transaction

from games.accounts.services import create_guest
from games.catalogue import GAMES
from games.crash import bets
from games.history import signed
from games.maintenance.restoring import make_safe
from games.rounds import seeds, services
from tests.support.history import audited, play_crash
from tests.support.play import play_at_random

NOTE = re.compile(r"fairhand-receipt/1\n.*\n\n.*\n")


def receipts(player):
    return NOTE.findall("".join(signed.receipts(player.wallet.pk, None)))


def statements(player):
    asked = [{"pair": pair.commitment, "bet": ""} for pair in player.wallet.pairs.all()]
    asked += [{"pair": "", "bet": bet.public_id} for bet in player.wallet.crash_bets.all()]
    texts = (text for each in asked for text in signed.statements(player.wallet.pk, **each))
    return NOTE.findall("".join(texts))


def export(player):
    return "".join(signed.export_lines(player.wallet.pk)).encode()


def play(player, pit, random):
    play_at_random(player, random, rounds=7, rotate_every=4)
    for slug in ("chain", "crowd"):
        bets.place(player=player, slug=slug, stake=10**6, target=None)
        bets.withdraw(player=player, slug=slug)
        play_crash(player, pit, slug, random.choice([101, 10**6]))


def edited(notes, random):
    start = random.randrange(len(notes))
    share = random.choice([0.3, 0.7, 0.95])
    kept = [each for each in notes[start : start + 40] if random.random() < share]
    kept += random.choices(notes, k=random.randrange(8))
    if random.random() < 0.5:
        random.shuffle(kept)
    return "".join([*signed.key_lines(), *kept]).encode()


def with_a_byte_changed(data, random, among_last=10**9):
    place = len(data) - 1 - random.randrange(min(among_last, len(data)))
    return data[:place] + random.choice([b"", b"1", b"7", b"\n", b"\xff"]) + data[place + 1 :]


def test_a_whole_history_verifies_and_counts_each_bet_once(player, pit):
    play(player, pit, Random(2))
    seeds.rotate(player=player, client_seed="café?")
    play_at_random(player, Random(3), rounds=2, rotate_every=2)
    text, key = "".join(receipts(player) + statements(player)).encode(), next(signed.key_lines())
    for files in ([text], [export(player)], [text, export(player)]):
        audit = audited(*files, key=key)
        assert (audit.verdict, audit.verified) == ("verified", 11), audit.findings


def test_no_edit_of_honest_receipts_is_proven(player, pit):
    random, other = Random(18), create_guest()
    play(player, pit, random)
    play_at_random(other, random, rounds=3, rotate_every=3)
    services.start(player=player, rules=GAMES["hilo"], stake=10**6, params={"pricing": "flat"})
    bets.place(player=player, slug="chain", stake=10**6, target=None)
    notes, exports = statements(player), [export(player)]
    with transaction.atomic():  # play that the restore then loses
        play_at_random(player, random, rounds=3, among=["dice", "flip"])
        pit.play_out()
        notes += receipts(player) + statements(player)
        exports.append(export(player))
        transaction.set_rollback(True)
    make_safe()
    play(player, pit, random)
    notes = list(dict.fromkeys(notes + receipts(player) + statements(player) + receipts(other)))
    exports += [export(player), export(other)]

    whole = audited("".join(notes).encode(), *exports)
    assert (whole.verdict, whole.proof) == ("incomplete", None), whole.findings
    assert ("gap", "restored") in {(each.level, each.code) for each in whole.findings}
    verdicts = set()
    for _ in range(80):
        files = [edited(notes, random), *random.sample(exports, random.randrange(2))]
        audit = audited(*files)
        assert audit.verdict in ("verified", "incomplete", "computed"), audit.findings
        files.append(with_a_byte_changed(files.pop(), random, random.choice([600, 10**9])))
        audit = audited(*files)
        assert audit.proof is None, audit.summary
        verdicts.add(audit.verdict)
    assert {"invalid", "incomplete"} <= verdicts
