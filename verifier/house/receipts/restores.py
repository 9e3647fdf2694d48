"""An account with several epochs: the house restored a backup. That is never a proven cheat."""

from collections.abc import Iterable, Iterator, Sequence

from games.fair import budget
from games.fair.messages import Message, joined, phrase
from verifier.engine.evidence import Level
from verifier.house.receipts.signed import Handover, Restore, Signed, name_of, subject_of

MOST_NAMED = 10
_UNANNOUNCED = Message(
    "restored",
    "These receipts are of several epochs, so the house restored a backup. "
    "Without its note of that restore, we cannot tell what was lost.",
)
_NOTHING_LOST = Message("restored", "The house restored a backup. Nothing given here was lost.")


def lost_by(announcement: Signed, notes: Iterable[Signed]) -> list[Signed]:
    restore = announcement.record
    assert isinstance(restore, Restore)
    budget.check()
    before = announcement.history.account, restore.previous_epoch
    return [
        each
        for each in notes
        if each.history == before
        and each.serial > restore.last_serial
        and not each.is_statement
        and not isinstance(each.record, Handover)
    ]


def restores(notes: Sequence[Signed]) -> Iterator[tuple[Level, Message, Signed]]:
    """For the notes of one account."""
    epochs = {each.history.epoch for each in notes}
    for each in notes:
        if not isinstance(restore := each.record, Restore):
            continue
        epochs.discard(restore.previous_epoch)
        lost = {subject_of(old.record): name_of(old.record) for old in lost_by(each, notes)}
        if not lost:
            yield "note", _NOTHING_LOST, each
            continue
        names = list(lost.values())[:MOST_NAMED]
        if len(lost) > MOST_NAMED:
            names.append(phrase("and {count:,} more", count=len(lost) - MOST_NAMED))
        message = Message(
            "restored",
            "The house restored a backup, which lost what happened after receipt {serial}: {lost}.",
            serial=restore.last_serial,
            lost=joined(*names, by=", "),
        )
        yield "gap", message, each
    if len(epochs) > 1:
        yield "gap", _UNANNOUNCED, notes[-1]
