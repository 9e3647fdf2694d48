"""Notes of one history that cannot all be true.

The player may have left any note out, so a rule that needs "nothing came between" takes only
receipts with adjacent serials. `static/fair/judge.js` holds the same rules.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

import msgspec

from games.catalogue import GAMES
from games.fair import budget, parsing, stream
from games.fair.messages import Message, phrase
from games.fair.records import CrashBetRecord, Grant, PairRecord, RoundRecord
from games.fair.refusal import Refusal, quoted
from verifier.house.receipts.signed import (
    Contradiction,
    Signed,
    Subject,
    Wager,
    WholeExport,
    name_of,
    subject_of,
)

Found = Iterator[Contradiction]

_CODES = {  # of a changed field, as a witness would name it
    "client_seed": "client_seed",
    "next_commitment": "announced",
    "server_seed": "commitment",
    "rounds": "dropped",
    "commitment": "commitment_rewritten",
    "terms": "terms",
    "nonce": "nonce",
    "outcomes": "outcome",
    "seed": "seed",
    "crash_point": "crash_point",
}


def states(notes: Sequence[Signed]) -> dict[Subject, list[Signed]]:
    """Each record's states, earliest first."""
    found = defaultdict(list)
    for each in sorted(notes, key=lambda each: (each.serial, each.is_statement)):
        if subject := subject_of(each.record):
            found[subject].append(each)
    return dict(found)


def contradictions(notes: Sequence[Signed]) -> Found:
    receipts: dict[int, Signed] = {}
    for each in notes:
        if each.is_statement:
            continue
        if (first := receipts.setdefault(each.serial, each)).note.text != each.note.text:
            message = Message(
                "serial",
                "The house signed two different receipts as number {serial}, and a number is given once.",
                serial=each.serial,
            )
            yield Contradiction(message, (first, each))
    known = states(notes)
    for told in known.values():
        budget.check()
        yield from _broken_commitments(told)
        yield from _rewritten(told)
        yield from _not_refunded(told[-1])
    yield from _nonces(known)
    in_order = [receipts[serial] for serial in sorted(receipts)]
    yield from _skipped(in_order)
    for before, after in pairwise(in_order):
        if after.serial == before.serial + 1:
            yield from _unannounced(before, after)
            with suppress(Refusal):  # an amount that cannot be read is named as a gap
                yield from _balance(before, after)
    for each in notes:
        if isinstance(each.record, WholeExport):
            yield from _left_out(each, known, receipts.get(each.serial))


def compared(notes: list[Signed]) -> Counter[str]:
    """By an audit's check, how much of these notes `contradictions` holds to it."""
    known = states(notes).values()
    pairs = [told for told in known if isinstance(told[0].record, PairRecord)]
    rounds = Counter(
        r.commitment for each, *_ in known if isinstance(r := each.record, RoundRecord)
    )
    receipts = {each.serial: each for each in notes if not each.is_statement}
    return Counter(
        announced_seeds=sum(
            isinstance(each.record, PairRecord) and each.record.server_seed is None
            for serial, each in receipts.items()
            if serial - 1 in receipts and receipts[serial - 1].receipt.next_commitment
        ),
        client_seeds=sum(len(told) > 1 for told in pairs),
        nonces=sum(count for count in rounds.values() if count > 1),
    )


def _broken_commitments(told: list[Signed]) -> Found:
    for each in told:
        pair = each.record
        if not isinstance(pair, PairRecord) or pair.server_seed is None:
            continue
        if (hashed := stream.commit(pair.server_seed)) != pair.commitment:
            message = Message(
                "commitment",
                "In {note} the house signed that it had committed to {commitment}, and revealed a seed whose hash is {hashed}.",
                note=each.name,
                commitment=pair.commitment,
                hashed=hashed,
            )
            yield Contradiction(message, (each,))


def _not_refunded(note: Signed) -> Found:
    """An export leaves out a withdrawn bet, so its checkers know none."""
    bet = note.record
    if isinstance(bet, CrashBetRecord) and bet.status == "withdrawn" and bet.payout != bet.stake:
        message = Message(
            "payout",
            "In {note} the house signed that {record} was withdrawn, and that it gave back something other than the stake.",
            note=note.name,
            record=name_of(bet),
        )
        yield Contradiction(message, (note,))


def changed(old: object, new: object) -> str:
    """The first field in which `new` is no continuation of `old`."""
    fixed: list[str] = []
    if isinstance(old, PairRecord) and isinstance(new, PairRecord):
        if new.rounds < old.rounds:
            return "rounds"
        fixed = ["client_seed", "next_commitment"]
        fixed += ["server_seed", "rounds"] if old.server_seed else []
    elif isinstance(old, RoundRecord) and isinstance(new, RoundRecord):
        fixed = ["commitment", "nonce", "game", "stake", "params", "terms"]
        for name in ("moves", "outcomes"):
            begun = getattr(old, name)
            if old.status != "open" or getattr(new, name)[: len(begun)] != begun:
                fixed.append(name)
        fixed += ["status", "payout", "multiplier"] if old.status != "open" else []
    elif isinstance(old, CrashBetRecord) and isinstance(new, CrashBetRecord):
        fixed = ["table", "round", "stake", "target", "seed", "terms"]
        fixed += ["cashed_at", "status", "payout"] if old.status != "open" else []
        fixed += ["crash_point", "proof"] if old.proof else []
    return next((name for name in fixed if getattr(old, name) != getattr(new, name)), "")


def _differing(old: object, new: object, name: str) -> tuple[str, str, str]:
    """Down to the one value, in a field that holds several."""
    was, now = (msgspec.to_builtins(each).get(name) for each in (old, new))
    if isinstance(was, dict) and isinstance(now, dict):
        name = next((n for n in was | now if was.get(n) != now.get(n)), name)
        was, now = was.get(name), now.get(name)
    return quoted(name.replace("_", " ")), _shown(was), _shown(now)


def _shown(value: object) -> str:
    text = ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    return quoted(text, 200) if text else phrase("nothing")


def _rewritten(told: list[Signed]) -> Found:
    for old, new in pairwise(told):
        name = changed(old.record, new.record)
        in_no_order = old.serial == new.serial and old.is_statement
        if name and not (in_no_order and not changed(new.record, old.record)):
            what, was, now = _differing(old.record, new.record, name)
            message = Message(
                _CODES.get(name, "rewritten"),
                "For {record}, the house signed {what} as {was} in {first} and as {now} in {second}, and no play can turn the one into the other.",
                record=name_of(old.record),
                what=what,
                was=was,
                now=now,
                first=old.name,
                second=new.name,
            )
            yield Contradiction(message, (old, new))


def _nonces(known: dict[Subject, list[Signed]]) -> Found:
    taken: dict[tuple[str | None, int], Signed] = {}
    for first, *_ in known.values():
        budget.check()
        if not isinstance(round_ := first.record, RoundRecord) or not round_.commitment:
            continue
        values = {"nonce": round_.nonce, "record": name_of(round_), "note": first.name}
        if (other := taken.setdefault((round_.commitment, round_.nonce), first)) is not first:
            message = Message(
                "nonce",
                "The house signed two different rounds at nonce {nonce} of one pair, in {other} and {note}, and a nonce serves one round.",
                other=other.name,
                **values,
            )
            yield Contradiction(message, (other, first))
        for each in known.get(("pair", round_.commitment), ()):
            pair = each.record
            assert isinstance(pair, PairRecord)
            if pair.rounds <= round_.nonce and (each.serial >= first.serial or pair.server_seed):
                message = Message(
                    "dropped",
                    "The house signed {record} in {note}, and in {other} that its pair's count of rounds is {rounds}, which leaves that round out.",
                    other=each.name,
                    rounds=pair.rounds,
                    **values,
                )
                yield Contradiction(message, (first, each))
                break


def _is_new(round_: RoundRecord) -> bool:
    """Certainly the receipt of the bet itself. One with moves may be, or may follow others."""
    is_instant = round_.game in GAMES and not GAMES[round_.game].all_moves
    return not round_.moves and (round_.status == "open" or is_instant)


def _skipped(receipts: list[Signed]) -> Found:
    run: list[Signed] = []  # unbroken, since a receipt that showed which nonce is due
    commitment: str | None = None
    due = 0
    for each in receipts:
        record = each.record
        run = run if run and record and each.serial == run[-1].serial + 1 else []
        if run:
            run.append(each)
        if isinstance(record, PairRecord):
            run, commitment, due = [each], record.commitment, record.rounds
        elif isinstance(record, RoundRecord):
            if run and record.commitment == commitment:
                if record.nonce > due:
                    message = Message(
                        "nonce",
                        "By the house's own receipts nonce {due} was next, and in {note} it signed {record} instead.",
                        due=due,
                        note=each.name,
                        record=name_of(record),
                    )
                    yield Contradiction(message, tuple(run))
                if record.nonce >= due:  # so it is the latest round, though it may have moves
                    due = record.nonce + 1
            if _is_new(record):
                run, commitment, due = [each], record.commitment, record.nonce + 1


def _unannounced(before: Signed, after: Signed) -> Found:
    if not isinstance(pair := after.record, PairRecord) or pair.server_seed is not None:
        return
    announced = [before.receipt.next_commitment]
    if isinstance(before.record, PairRecord):
        announced.append(before.record.next_commitment)
    if other := next((each for each in announced if each and each != pair.commitment), None):
        message = Message(
            "announced",
            "In {first} the house signed that its next seed is the one behind {announced}, and in {second} it opened {opened} instead.",
            first=before.name,
            second=after.name,
            announced=quoted(other, 64),
            opened=quoted(pair.commitment, 64),
        )
        yield Contradiction(message, (before, after))


def _chips(text: str | None) -> int:
    return parsing.decimal(text or "0", 6)


def _steps(old: object, new: object) -> set[int] | None:
    """What a change to this record may have done to the balance."""
    if isinstance(new, Grant | PairRecord):
        return {_chips(new.amount) if isinstance(new, Grant) else 0}
    if not isinstance(new, Wager):
        return None
    stake, payout = _chips(new.stake), _chips(new.payout)
    if isinstance(old, Wager) and subject_of(old) == subject_of(new):
        return {payout - _chips(old.payout)}
    if isinstance(new, RoundRecord):
        return {payout - stake} if _is_new(new) else {payout - stake, payout}
    return {payout - stake, payout, 0} if new.proof else {payout - stake, payout}


def _balance(before: Signed, after: Signed) -> Found:
    was, now = before.receipt.balance, after.receipt.balance
    steps = _steps(before.record, after.record)
    if steps and _chips(now) - _chips(was) not in steps:
        message = Message(
            "balance",
            "The house signed a balance of {was} in {first} and of {now} in {second}, and the one change between them, to {record}, does not make that difference.",
            was=quoted(was),
            now=quoted(now),
            first=before.name,
            second=after.name,
            record=name_of(after.record),
        )
        yield Contradiction(message, (before, after))


def _left_out(export: Signed, known: dict[Subject, list[Signed]], last: Signed | None) -> Found:
    if last and last.receipt.balance != export.receipt.balance:
        was, now = quoted(last.receipt.balance), quoted(export.receipt.balance)
        message = Message(
            "balance",
            "The house signed a balance of {was} in {note}, and of {now} in {export}.",
            was=was,
            now=now,
            note=last.name,
            export=export.name,
        )
        yield Contradiction(message, (last, export))
    for told in known.values():
        budget.check()
        due = [each for each in told if each.serial <= export.serial and not each.is_export]
        if not due or any(each.note is export.note for each in told):
            continue
        record = due[-1].record
        if isinstance(record, CrashBetRecord) and record.status in ("open", "withdrawn"):
            continue  # an export leaves out a withdrawn bet, and an open one may have become one
        message = Message(
            "dropped",
            "The house signed {record} in {note}, and left it out of {export}, which it signed as whole.",
            record=name_of(record),
            note=due[-1].name,
            export=export.name,
        )
        yield Contradiction(message, (due[-1], export))
