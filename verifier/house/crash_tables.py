"""What shows only when a player's bets at the house's crash tables are compared."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from games.fair.messages import Message, code_of
from verifier.audit.checking import Checked
from verifier.audit.result import Audit
from verifier.engine.evidence import Origin, Remark
from verifier.schemes.fairhand.settling import PLAYED_PAST

_SELF_SALTED = Message(
    "self_salted",
    "The house salted this chain itself, so it could have tried many chains and kept one.",
)


@dataclass
class _Chain:
    origin: Origin
    salt: str
    first_round: int
    last_round: int  # of those seen
    announced_end: int | None


class CrashTables:
    """For the bets of one player."""

    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.chains: dict[str, _Chain] = {}  # by terminating hash
        self.salt_notes: set[tuple[str, str]] = set()  # each with its terminating hash
        self.bet_on: dict[tuple[str, int], int] = defaultdict(int)  # a bit for each round
        self.crowd_rounds: dict[str, int] = {}  # by server seed
        self.voids: list[tuple[int, Origin]] = []  # at the chain table, each with its round

    def add(self, checked: Checked) -> Remark | None:
        values, evidence = checked.values, checked.evidence
        if (evidence.operator, evidence.game) != ("fairhand", "crash") or not checked.report:
            return None
        if (values["table"], values["status"]) == ("chain", "void") and values["round"]:
            self.voids.append((values["round"], evidence.origin))
        wrong = self._second_bet(checked)
        if not (wrong or checked.report.failures or checked.remark):
            wrong = self._other_chain(checked) or self._old_seed(checked)
        return Remark.of("failure", wrong) if wrong else None

    def _second_bet(self, checked: Checked) -> Message | None:
        table, number = checked.values["table"], checked.values["round"]
        if not (table and number):
            return None
        block, bit = (table, number >> 10), 1 << (number & 1_023)
        if self.bet_on[block] & bit:
            return Message("repeated_bet", "There is a second bet on the same round.")
        self.bet_on[block] |= bit
        return None

    def _old_seed(self, checked: Checked) -> Message | None:
        seed, number = checked.values["server_seed"], checked.values["round"]
        if not (seed and number):
            return None
        if (other := self.crowd_rounds.setdefault(seed, number)) == number:
            return None
        return Message("repeated_seed", "Its server seed serves round {round} too.", round=other)

    def _other_chain(self, checked: Checked) -> Message | None:
        values, origin = checked.values, checked.evidence.origin
        anchor, first = values["commitment"], values["first_round"]
        if not (values["hash"] and anchor and first and values["round"]):
            return None
        if anchor not in self.chains:
            self.chains[anchor] = _Chain(origin, values["salt"], first, first, values["last_round"])
            if anchor not in self.audit.terminating_hashes:
                self.audit.terminating_hashes.append(anchor)
        self._note_salt(checked, anchor)
        chain = self.chains[anchor]
        if chain.salt != values["salt"]:
            return Message(
                "salt",
                "The chain's salt is not the one given on line {line}.",
                line=chain.origin.line,
            )
        if chain.first_round != first:
            return Message(
                "chain",
                "The chain's first round is not the one given on line {line}.",
                line=chain.origin.line,
            )
        if chain.announced_end and values["last_round"] not in (None, chain.announced_end):
            return Message(
                "chain",
                "The chain's last round is not the one given on line {line}.",
                line=chain.origin.line,
            )
        chain.last_round = max(chain.last_round, values["round"])
        return None

    def _note_salt(self, checked: Checked, anchor: str) -> None:
        assert checked.report is not None
        notes = [n for n in checked.report.notes if code_of(n) in ("salt_unchecked", "salt_date")]
        for note in [_SELF_SALTED] if checked.values["salt_source"] == "self" else notes:
            if (anchor, note) not in self.salt_notes:
                self.salt_notes.add((anchor, note))
                self.audit.found.add("note", note, checked.evidence.origin.place)

    def finish(self) -> None:
        chains = sorted(self.chains.values(), key=lambda chain: chain.first_round)
        for number, origin in self.voids:  # a restore retires the chain in play
            begun = bisect_right(chains, number, key=lambda chain: chain.first_round)
            if begun and number < chains[begun - 1].last_round:
                self.audit.found.add("failure", PLAYED_PAST, origin.place, "void")
        for earlier, later in pairwise(chains):
            if later.first_round <= earlier.last_round:
                wrong = Message(
                    "chain_overlap",
                    "Two chains both cover round {round}, so the house had a choice of results.",
                    round=later.first_round,
                )
                line = max(earlier.origin.line, later.origin.line)
                self.audit.found.add("failure", wrong, Origin(line=line, file=later.origin.file))


class CrashTablesByFile:
    """Two files may be of two players."""

    def __init__(self, audit: Audit) -> None:
        self.files = defaultdict[int, CrashTables](lambda: CrashTables(audit))

    def add(self, checked: Checked) -> Remark | None:
        return self.files[checked.evidence.origin.file].add(checked)

    def finish(self) -> None:
        for tables in self.files.values():
            tables.finish()
