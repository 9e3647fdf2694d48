"""One key handing over to the next. Each signs the same record, as a receipt of every account."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from games.fair import budget
from verifier.house.receipts.signed import Handover, Signed


class Handovers:
    def __init__(self, notes: Iterable[Signed]) -> None:
        self.halves: dict[Handover, list[Signed]] = defaultdict(list)
        self.successors: dict[str, set[str]] = defaultdict(set)
        # By account and old key: the note that tells where that key stopped.
        self.ends: dict[tuple[str, str], Signed] = {}
        for each in sorted(notes, key=lambda each: (each.receipt.at, each.serial)):
            if isinstance(said := each.record, Handover) and str(each.key) in (said.old, said.new):
                self.halves[said].append(each)
                self.ends.setdefault((each.history.account, said.old), each)
                if str(each.key) == said.old:
                    self.successors[said.old].add(said.new)
        self.vouched: dict[str, set[str]] = defaultdict(set)
        for said, halves in self.halves.items():
            signers = {str(each.key) for each in halves}
            if said.new in signers:
                self.vouched[said.new].add(said.old)
            if said.old in signers and len(self.successors[said.old]) == 1:
                self.vouched[said.old].add(said.new)

    def trusted(self, keys: Collection[str]) -> set[str]:
        """These, and each key that one of them signed for. A key that hands over twice has no heir."""
        found, waiting = set(keys), list(keys)
        while waiting:
            budget.check()
            more = self.vouched.get(waiting.pop(), set()) - found
            found |= more
            waiting += more
        return found

    def are_one_house(self, keys: Collection[str]) -> bool:
        return all(self.trusted([key]).issuperset(keys) for key in keys)

    def forks(self) -> list[Signed]:
        return [
            halves[0] for said, halves in self.halves.items() if len(self.successors[said.old]) > 1
        ]

    def is_late(self, note: Signed) -> bool:
        """Whether its key had handed over by then. A leaked one can sign for ever."""
        end = self.ends.get((note.history.account, str(note.key)))
        if not end or isinstance(note.record, Handover):
            return False
        if note.history == end.history:
            return note.serial >= end.serial
        return note.receipt.at > end.receipt.at

    def needed_for(self, notes: Iterable[Signed]) -> list[Signed]:
        """What ties these notes to the present key, for a proof."""
        if not any(str(each.key) in self.successors for each in notes):
            return []
        return [each for halves in self.halves.values() for each in halves]
