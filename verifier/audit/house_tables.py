"""What shows only when a player's bets at the house's crash tables are compared."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from games.fair.messages import Message
from verifier.audit.checking import Checked
from verifier.audit.findings import Audit
from verifier.engine.evidence import Origin, Remark


@dataclass
class _Chain:
    origin: Origin
    salt: str
    first_round: int
    last_round: int


class HouseTables:
    """For the bets of one file."""

    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.chains: dict[str, _Chain] = {}  # by terminating hash
        self.bet_on: dict[tuple[str, int], int] = defaultdict(int)  # a bit for each round

    def add(self, checked: Checked) -> None:
        if wrong := self._second_bet(checked) or self._other_chain(checked):
            checked.remark = checked.remark or Remark("failure", wrong.code, wrong)

    def _second_bet(self, checked: Checked) -> Message | None:
        table, number = checked.values["table"], checked.values["round"]
        if not (table and number):
            return None
        block, bit = (table, number >> 10), 1 << (number & 1_023)
        if self.bet_on[block] & bit:
            return Message("repeated_bet", "There is a second bet on the same round.")
        self.bet_on[block] |= bit
        return None

    def _other_chain(self, checked: Checked) -> Message | None:
        values, origin = checked.values, checked.evidence.origin
        anchor, first = values["commitment"], values["first_round"]
        is_sound = checked.report and not (checked.report.failures or checked.remark)
        if not (is_sound and values["hash"] and anchor and first and values["round"]):
            return None
        if anchor not in self.chains:
            self.chains[anchor] = _Chain(origin, values["salt"], first, first)
            if anchor not in self.audit.terminating_hashes:
                self.audit.terminating_hashes.append(anchor)
            if checked.evidence.inputs.get("salt_source") == "self":
                note = Message(
                    "self_salted",
                    "The house salted this chain itself, so it could have tried many chains and kept one.",
                )
                self.audit.find("note", note.code, origin.line, note, file=origin.file)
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
        chain.last_round = max(chain.last_round, values["round"])
        return None

    def finish(self) -> None:
        for earlier, later in pairwise(sorted(self.chains.values(), key=lambda c: c.first_round)):
            if later.first_round <= earlier.last_round:
                wrong = Message(
                    "chain_overlap",
                    "Two chains both cover round {round}, so the house had a choice of results.",
                    round=later.first_round,
                )
                line = max(earlier.origin.line, later.origin.line)
                self.audit.find("failure", wrong.code, line, wrong, file=later.origin.file)
