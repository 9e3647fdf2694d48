"""An account with several epochs: the house restored a backup. That is never a proven cheat."""

from collections.abc import Iterator, Sequence

from games.fair.messages import Message, joined, phrase
from verifier.audit.receipts.signed import Restore, Signed, name_of, subject_of
from verifier.engine.evidence import Level

MOST_NAMED = 10
_UNANNOUNCED = Message(
    "restored",
    "These receipts are of several epochs, so the house restored a backup. "
    "Without its note of that restore, we cannot tell what was lost.",
)
_NOTHING_LOST = Message("restored", "The house restored a backup. Nothing given here was lost.")


def restores(notes: Sequence[Signed]) -> Iterator[tuple[Level, Message, Signed]]:
    """For the notes of one account."""
    epochs = {each.receipt.epoch for each in notes}
    for each in notes:
        if not isinstance(restore := each.record, Restore):
            continue
        epochs.discard(restore.previous_epoch)
        lost = {
            subject_of(old.record): name_of(old.record)
            for old in notes
            if old.receipt.epoch == restore.previous_epoch and not old.receipt.statement
            if old.serial > restore.last_serial
        }
        if not lost:
            yield "note", _NOTHING_LOST, each
            continue
        more = phrase("and {count:,} more", count=len(lost) - MOST_NAMED)
        names = [*lost.values()][:MOST_NAMED] + [more] * (len(lost) > MOST_NAMED)
        text = (
            "The house restored a backup, which lost what happened after receipt {serial}: {lost}."
        )
        yield (
            "gap",
            Message("restored", text, serial=restore.last_serial, lost=joined(*names, by=", ")),
            each,
        )
    if len(epochs) > 1:
        yield "gap", _UNANNOUNCED, notes[-1]
