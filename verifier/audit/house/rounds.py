"""One seed-pair round of an export, replayed through the rules that settled it."""

from dataclasses import dataclass
from functools import lru_cache

from games.catalogue import GAMES
from games.fair import stream
from games.fair.amounts import Chips, chips_text, multiplier_text
from games.fair.evidence import round_inputs
from games.fair.refusal import Refusal, quoted
from games.fair.rules import Bet, Rules, State
from verifier.audit.findings import Audit, Link
from verifier.audit.house import values
from verifier.audit.house.values import Record, need
from verifier.audit.money import Money
from verifier.engine import claims

Fault = tuple[str, str]  # a finding's code and message


@dataclass
class Pair:
    line: int
    commitment: str
    client_seed: str
    server_seed: str | None
    revealed: bool  # by the file itself, rather than in the seeds given with it
    genuine: bool = True  # the seed, if there is one, hashes to the commitment
    next_nonce: int = 0


@dataclass(frozen=True)
class _Wager:
    rules: Rules | None
    bet: Bet
    fault: Fault | None


@lru_cache(4_096)
def _wager(
    game: str,
    stake: str,
    edge: str,
    max_profit: str,
    version: int,
    params: tuple[tuple[str, str], ...],
) -> _Wager:
    """Players repeat their bets, so each kind is read once."""
    fields = {"stake": stake, "terms": {"edge": edge, "max_profit": max_profit, "rules": version}}
    amount, terms, given = Chips(values.amount(fields, "stake")), values.terms(fields), dict(params)
    try:
        rules = GAMES[game].at(version)
    except (KeyError, Refusal):
        return _Wager(None, Bet(amount, terms, {}), None)
    read = {}
    for field in rules.params:
        try:
            read[field.name] = field.read(need(given, field.name, str))
        except Refusal as refusal:
            raise Refusal(f"`{field.name}`: {refusal.message}") from None
        if not given[field.name].strip():  # a default would be a guess
            raise Refusal(f"`{field.name}` is empty.")
    why = values.outside_the_rules(amount, terms)
    return _Wager(rules, Bet(amount, terms, read), ("terms", why) if why else None)


def _read_wager(record: Record) -> _Wager:
    try:
        terms = record["terms"]
        params = tuple(item for item in record["params"].items() if type(item[1]) is str)
        return _wager(
            record["game"],
            record["stake"],
            terms["edge"],
            terms["max_profit"],
            terms["rules"],
            params,
        )
    except (KeyError, TypeError, AttributeError):
        # The slow way, only to name the field.
        need(record, "game", str), need(record, "params", dict), need(record, "stake", str)
        values.terms(record)
        raise


class Rounds:
    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.money = audit.money.setdefault("chips", Money(6))
        self.result = 0  # payouts less stakes
        self.terms: dict[str, object] = {}

    def check(self, line: int, pair: Pair, record: Record, fault: Fault | None = None) -> None:
        """`fault` is what the caller has already found wrong with the round's place."""
        audit, wager, payout = self.audit, _read_wager(record), values.optional(record, "payout")
        rules, bet, nonce = wager.rules, wager.bet, values.count(record, "nonce")
        moves, outcomes = values.texts(record, "moves"), values.texts(record, "outcomes")
        status, game = need(record, "status", str), record["game"]
        self.result += (payout or 0) - bet.stake
        if self.terms.setdefault(game, record["terms"]) != record["terms"]:
            self.terms[game] = record["terms"]
            audit.find(
                "note",
                "terms_changed",
                line,
                f"The terms of {quoted(str(game))} changed from this round on.",
            )
        if status == "void":
            audit.find(
                "note", "void", line, "This round was called off and refunded, as after a restore."
            )

        state, fault = None, fault or wager.fault
        if rules and pair.server_seed is not None and not wager.fault:
            try:
                replay = rules.replay(
                    bet, moves, stream.draws(pair.server_seed, pair.client_seed, nonce)
                )
            except Refusal as refusal:
                fault = fault or ("terms", f"The rules allow no such bet. {refusal.message}")
            else:
                state = replay.state
                fault = fault or _compare(record, state, outcomes, status, payout, pair.revealed)
                if replay.refusal and not fault:
                    fault = "moves", f"Move {replay.played + 1} was not open. {replay.refusal}"
        if payout is not None and status != "void":
            expected = rules and (state or _as_told(rules, bet, moves, outcomes, pair))
            self.money.add(
                bet.stake, payout, rules.expected(expected) if rules and expected else None
            )

        if fault and fault[0] == "outcome" and "\ufffd" in pair.client_seed:
            audit.unverified += 1
            audit.find(
                "gap",
                "damaged",
                line,
                "The client seed lost a character when the file was saved. Use the file as it was downloaded.",
            )
        elif fault or not pair.genuine:
            audit.failed += 1
            if fault:
                audit.find(
                    "failure",
                    fault[0],
                    line,
                    f"Nonce {nonce}: {fault[1]}",
                    _link(pair, record) if rules else None,
                )
        elif rules is None:
            audit.unverified += 1
            audit.find(
                "gap",
                "unknown_rules",
                line,
                "This release does not know this game, or this version of its rules.",
            )
        elif state is None:
            audit.await_seed(pair.commitment, line)
        elif status == "open":
            audit.unverified += 1
            audit.find("gap", "open", line, "This round was still open when the file was made.")
        else:
            audit.verified += 1


def _compare(
    record: Record,
    state: State,
    outcomes: list[str],
    status: str,
    payout: int | None,
    revealed: bool,
) -> Fault | None:
    if tuple(outcomes) != state.outcomes:
        return "outcome", claims.difference([each[:40] for each in outcomes], state.outcomes)
    void = status == "void" and state.status == "open"
    if status != state.status and not void:
        return (
            "status",
            f"By the rules the round is {state.status}, but it is recorded as {quoted(status)}.",
        )
    if status == "open" and revealed:
        return "open_round", "The round was left open under a revealed seed."
    multiplier = values.optional(record, "multiplier", 4)
    if multiplier != state.multiplier and status != "open":
        return (
            "multiplier",
            f"The rules give x{multiplier_text(state.multiplier)}, but x{multiplier_text(multiplier or 0)} is recorded.",
        )
    due = state.bet.stake if void else state.payout
    if payout != due:
        return (
            "payout",
            f"The rules pay {chips_text(due or 0)}, but {'nothing' if payout is None else chips_text(payout)} is recorded.",
        )
    return None


def _as_told(
    rules: Rules, bet: Bet, moves: list[str], outcomes: list[str], pair: Pair
) -> State | None:
    """A round under a secret seed can still be priced, by taking its outcomes at their word."""
    if pair.server_seed is not None:
        return None
    try:
        return rules.replay(
            bet, moves, lambda cursor: stream.showing(rules.faces, outcomes[cursor])
        ).state
    except (Refusal, LookupError, ValueError):
        return None


def _link(pair: Pair, record: Record) -> Link:
    return Link("fairhand", record["game"], round_inputs(vars(pair), {"payout": None, **record}))


def read_pair(audit: Audit, line: int, record: Record) -> Pair:
    commitment = values.digest(record, "commitment")
    own = None if record.get("server_seed") is None else values.seed(record, "server_seed")
    server_seed = audit.seeds.get(commitment) if own is None else own
    pair = Pair(line, commitment, values.seed(record, "client_seed"), server_seed, own is not None)
    if own is not None and stream.commit(own) != commitment:
        pair.genuine = False
        inputs = {
            "server_seed": own,
            "commitment": commitment,
            "client_seed": pair.client_seed,
            "nonce": "0",
        }
        link = Link("fairhand", next(iter(GAMES)), inputs)
        audit.find(
            "failure",
            "commitment",
            line,
            "The revealed seed does not hash to its commitment.",
            link,
        )
    return pair
