"""The crash bets of an export."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from games.crash import rules
from games.fair import stream
from games.fair.amounts import Chips, Point, chips_text, hundredths_text
from games.fair.evidence import crash_inputs
from games.fair.refusal import Refusal, quoted
from verifier.audit.findings import Audit, Link
from verifier.audit.house import values
from verifier.audit.house.rounds import Fault
from verifier.audit.house.values import Record, need
from verifier.audit.money import Money


class _Unwalked(Exception):
    """The budget of links ran out."""


@dataclass
class _Chain:
    line: int
    salt: str
    first_round: int
    last_round: int
    proved: tuple[int, str]  # the latest position shown to be on it, and its hash


class CrashBets:
    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.money = audit.money.setdefault("chips", Money(6))
        self.result = 0  # payouts less stakes
        self.chains: dict[str, _Chain] = {}
        self.bet_on: dict[tuple[str, int], int] = defaultdict(int)  # a bit for each round
        self.terms: dict[str, object] = {}

    def check(self, line: int, record: Record) -> None:
        audit, table = self.audit, rules.TABLES.get(need(record, "table", str))
        stake, payout = values.amount(record, "stake"), values.optional(record, "payout")
        number, status, terms = (
            values.count(record, "round"),
            need(record, "status", str),
            values.terms(record),
        )
        self.result += (payout or 0) - stake
        if table is None or terms.rules != rules.VERSION:
            audit.unverified += 1
            audit.find(
                "gap",
                "unknown_rules",
                line,
                "This release does not know this table, or this version of its rules.",
            )
            return
        if self.terms.setdefault(table.slug, terms) != terms:
            self.terms[table.slug] = terms
            audit.find(
                "note",
                "terms_changed",
                line,
                f"The {table.slug} table's terms changed from this bet on.",
            )
        if payout is not None and status != "void":
            self.money.add(stake, payout, rules.expected(stake, terms.edge))

        fault, gap = self._placing(table, number, record), None
        if status == "void":
            audit.find(
                "note", "void", line, "This bet was called off and refunded, as after a restore."
            )
            if payout != stake or record.get("proof") is not None:
                fault = (
                    "payout",
                    "A void bet is refunded in full, and only before its round has crashed.",
                )
        elif record.get("proof") is None:
            gap = (
                "in_flight",
                f"Round {number} had not crashed when the file was made, so it has no proof.",
            )
        else:
            try:
                fault = fault or self._round(line, table, number, record)
            except _Unwalked:
                gap = (
                    "limit",
                    f"Round {number} is further along its chain than one request may walk. `fairhand audit` has no limit.",
                )

        if fault:
            audit.failed += 1
            audit.find(
                "failure",
                fault[0],
                line,
                f"{table.name}, round {number}: {fault[1]}",
                _link(record),
            )
        elif gap:
            audit.unverified += 1
            audit.find("gap", gap[0], line, gap[1], _link(record))
        else:
            audit.verified += 1

    def _placing(self, table: rules.TableRules, number: int, record: Record) -> Fault | None:
        stake, terms = Chips(values.amount(record, "stake")), values.terms(record)
        target = Point(values.amount(record, "target", 2))
        block, bit = (table.slug, number >> 10), 1 << (number & 1_023)
        if self.bet_on[block] & bit:
            return "repeated_bet", "There is a second bet on the same round."
        self.bet_on[block] |= bit
        if why := values.outside_the_rules(stake, terms):
            return "terms", why
        if terms.edge != table.edge:
            return "terms", f"This table's edge is fixed at {hundredths_text(table.edge)}%."
        try:
            rules.choose_target(stake, target, terms.max_profit)
        except Refusal as refusal:
            return "terms", f"The rules allow no such bet. {refusal.message}"
        return None

    def _round(
        self, line: int, table: rules.TableRules, number: int, record: Record
    ) -> Fault | None:
        proof, on_chain = need(record, "proof", dict), table is rules.CHAIN
        if on_chain:
            digest = rules.chain_digest(values.digest(proof, "hash"), values.seed(proof, "salt"))
        else:
            seeds = [
                values.seed({"client_seeds": each}, "client_seeds")
                for each in values.texts(proof, "client_seeds")
            ]
            digest = rules.crowd_digest(values.seed(proof, "server_seed"), seeds)
        point, shown = table.point(digest), values.amount(record, "crash_point", 2)
        if point != shown:
            return (
                "crash_point",
                f"The proof gives x{hundredths_text(point)}, but x{hundredths_text(shown)} is recorded.",
            )
        return _settlement(record, point) or (
            self._on_chain(line, number, proof) if on_chain else _crowd(record, proof)
        )

    def _on_chain(self, line: int, number: int, proof: Record) -> Fault | None:
        anchor, first = values.digest(proof, "terminating_hash"), values.count(proof, "first_round")
        if anchor not in self.chains:
            self.chains[anchor] = _Chain(line, proof["salt"], first, first, (0, anchor))
            if anchor not in self.audit.terminating_hashes:
                self.audit.terminating_hashes.append(anchor)
            if proof.get("salt_source") == "self":
                note = "The house salted this chain itself, so it could have tried many chains and kept one."
                self.audit.find("note", "self_salted", line, note)
        chain, position = self.chains[anchor], number - first + 1
        if chain.salt != proof["salt"]:
            return "salt", f"The chain's salt is not the one given on line {chain.line}."
        if chain.first_round != first or not 1 <= position <= rules.LONGEST_CHAIN:
            return "chain", "The round's number does not fit its chain's first round."
        chain.last_round = max(chain.last_round, number)

        # Each bet is walked only as far as the one before it.
        (low, goal), (high, start) = sorted([chain.proved, (position, proof["hash"])])
        walker = self.audit.walker
        if walker.budget is not None and high - low > walker.budget:
            raise _Unwalked
        walk = walker.seek("audit", start, {bytes.fromhex(goal)}, high - low)
        walker.marks.clear()
        if (walk.links, walk.reached) != (high - low, goal):
            return "chain", f"The hash is not {position:,} links from the terminating hash."
        chain.proved = position, proof["hash"]
        return None

    def finish(self) -> None:
        for earlier, later in pairwise(
            sorted(self.chains.values(), key=lambda chain: chain.first_round)
        ):
            if later.first_round <= earlier.last_round:
                message = f"Two chains both cover round {later.first_round}, so the house had a choice of results."
                self.audit.find("failure", "chain_overlap", max(earlier.line, later.line), message)


def _crowd(record: Record, proof: Record) -> Fault | None:
    if stream.commit(proof["server_seed"]) != values.digest(proof, "commitment"):
        return "commitment", "The server seed does not hash to the commitment."
    seeds = proof["client_seeds"]
    try:
        own = rules.crowd_seed(need(record, "seed", str))
        well_formed = len([rules.crowd_seed(each) for each in seeds]) <= rules.COUNTED_SEEDS
    except Refusal:
        well_formed = False
    if not well_formed:
        return (
            "seed",
            "The rules count at most three seeds, of 20 hex digits each, and every bet brings one.",
        )
    if len(seeds) < rules.COUNTED_SEEDS and own not in seeds:
        return "seed", "Fewer than three seeds were counted, and yours is not among them."
    return None


def _settlement(record: Record, point: Point) -> Fault | None:
    target, cashed_at = values.amount(record, "target", 2), values.optional(record, "cashed_at", 2)
    due_at = rules.cashes_at(target, point, cashed_at)
    if due_at != cashed_at:
        if cashed_at is None:
            return "payout", f"The target x{hundredths_text(target)} was reached, and not paid."
        return (
            "cashed_at",
            f"A cash-out at x{hundredths_text(cashed_at)} does not fit the target and the crash point.",
        )
    if record["status"] != (status := "won" if due_at else "lost"):
        return (
            "status",
            f"By the rules the bet is {status}, but it is recorded as {quoted(record['status'])}.",
        )
    if values.optional(record, "payout") != (
        due := rules.payout(values.amount(record, "stake"), due_at)
    ):
        return (
            "payout",
            f"The rules pay {chips_text(due)}, but {record.get('payout') or 'nothing'} is recorded.",
        )
    return None


def _link(record: Record) -> Link | None:
    try:
        return Link("fairhand", "crash", crash_inputs(record)) if record.get("proof") else None
    except (KeyError, TypeError, AttributeError):  # a proof too damaged to fill in a form
        return None
