"""What shows only when a player's bets at the house's crash tables are compared."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from games.fair.messages import Message
from verifier.audit.checking import Checked
from verifier.audit.findings import Audit
from verifier.engine.evidence import Origin, Remark
from verifier.schemes.fairhand.settling import PLAYED_PAST


@dataclass
class _Chain:
    origin: Origin
    salt: str
    first_round: int
    last_round: int  # of those seen
    announced_end: int | None


class HouseTables:
    """For the bets of one file."""

    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.chains: dict[str, _Chain] = {}  # by terminating hash
        self.bet_on: dict[tuple[str, int], int] = defaultdict(int)  # a bit for each round
        self.crowd_rounds: dict[str, int] = {}  # by server seed
        self.voids: list[tuple[int, Origin]] = []  # at the chain table, each with its round

    def add(self, checked: Checked) -> None:
        values = checked.values
        if (values["table"], values["status"]) == ("chain", "void") and values["round"]:
            self.voids.append((values["round"], checked.evidence.origin))
        wrong = self._second_bet(checked) or self._other_chain(checked) or self._old_seed(checked)
        if wrong:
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

    def _old_seed(self, checked: Checked) -> Message | None:
        seed, number = checked.values["server_seed"], checked.values["round"]
        is_sound = checked.report and not (checked.report.failures or checked.remark)
        if not (is_sound and seed and number):
            return None
        if (other := self.crowd_rounds.setdefault(seed, number)) == number:
            return None
        return Message("repeated_seed", "Its server seed serves round {round} too.", round=other)

    def _other_chain(self, checked: Checked) -> Message | None:
        values, origin = checked.values, checked.evidence.origin
        anchor, first = values["commitment"], values["first_round"]
        is_sound = checked.report and not (checked.report.failures or checked.remark)
        if not (is_sound and values["hash"] and anchor and first and values["round"]):
            return None
        if anchor not in self.chains:
            self.chains[anchor] = _Chain(origin, values["salt"], first, first, values["last_round"])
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
        if chain.announced_end and values["last_round"] not in (None, chain.announced_end):
            return Message(
                "chain",
                "The chain's last round is not the one given on line {line}.",
                line=chain.origin.line,
            )
        chain.last_round = max(chain.last_round, values["round"])
        return None

    def finish(self) -> None:
        chains = sorted(self.chains.values(), key=lambda chain: chain.first_round)
        for number, origin in self.voids:  # a restore retires the chain in play
            begun = bisect_right(chains, number, key=lambda chain: chain.first_round)
            if begun and number < chains[begun - 1].last_round:
                self.audit.find("failure", "void", origin.line, PLAYED_PAST, file=origin.file)
        for earlier, later in pairwise(chains):
            if later.first_round <= earlier.last_round:
                wrong = Message(
                    "chain_overlap",
                    "Two chains both cover round {round}, so the house had a choice of results.",
                    round=later.first_round,
                )
                line = max(earlier.origin.line, later.origin.line)
                self.audit.find("failure", wrong.code, line, wrong, file=later.origin.file)
