"""One round or crash bet of the house's own records as evidence, from an export or a receipt."""

from dataclasses import replace
from functools import lru_cache

from games.catalogue import GAMES
from games.fair import parsing
from games.fair.evidence import crash_inputs
from games.fair.messages import Message
from games.fair.records import CrashBetRecord, PairRecord, RoundRecord
from games.fair.refusal import Refusal, quoted
from verifier.engine import dates
from verifier.engine.evidence import (
    Evidence,
    Medium,
    Origin,
    Remark,
)
from verifier.schemes.fairhand.settling import CURRENCY

_PROOF_NEEDS = {
    "chain": ("hash", "salt", "terminating_hash", "first_round"),
    "crowd": ("server_seed", "commitment", "client_seeds"),
}


def _naming(name: str, refusal: Refusal) -> Refusal:
    return Refusal.of(refusal.code, "`{name}`: {why}", name=name, why=refusal.message)


def _number(text: str, name: str, places: int = 6) -> int:
    try:
        return parsing.decimal(text, places)
    except Refusal as refusal:
        raise _naming(name, refusal) from None


class WagerReader:
    def __init__(self, medium: Medium, *, is_whole: bool = True) -> None:
        self.is_whole = is_whole  # if not, a round and its pair may be told as of different moments
        self.medium, self.number = medium, lru_cache(4_096)(_number)

    def round(self, line: int, pair: PairRecord, round_: RoundRecord, due: int) -> Evidence:
        """`due` is the nonce that should be here."""
        inputs = {
            **round_.params,
            "server_seed": pair.server_seed or "",
            "commitment": pair.commitment,
            "client_seed": pair.client_seed,
            "nonce": str(round_.nonce),
            "moves": ",".join(round_.moves),
        }
        claims = {"claimed": ",".join(round_.outcomes)}
        if round_.multiplier is not None and (round_.status != "open" or not self.is_whole):
            self.number(round_.multiplier, "multiplier", 4)
            claims["multiplier"] = round_.multiplier
        evidence = self._wager(line, round_.game, round_, inputs, claims)
        if fault := self._fault(pair, round_, due):
            evidence.remark = Remark.of("failure", fault)
        self._check_choices(round_, evidence)
        return evidence

    def _fault(self, pair: PairRecord, round_: RoundRecord, due: int) -> Message | None:
        if round_.commitment not in (None, pair.commitment):
            return Message("commitment", "The round names another commitment than its pair's.")
        if round_.nonce != due:
            return Message("nonce", "It is out of turn: nonce {nonce} should be here.", nonce=due)
        if self.is_whole and round_.status == "open" and pair.server_seed is not None:
            return Message("open_round", "The round was left open under a revealed seed.")
        if self.is_whole and round_.status == "void" and pair.server_seed is None:
            return Message(
                "void", "It was called off under a secret seed, which a restore reveals."
            )
        if round_.status in ("won", "lost") and not (round_.outcomes and round_.multiplier):
            return Message("outcome", "The round is over, but its result is not recorded.")
        return None

    def _check_choices(self, round_: RoundRecord, evidence: Evidence) -> None:
        """A page would take a default for a missing one, and pass over moves that a game lacks."""
        rules = GAMES.get(round_.game)
        while rules and rules.version != round_.terms.rules:
            rules = rules.previous
        if rules and round_.moves and not rules.all_moves:
            evidence.remark = Remark.of("failure", Message("moves", "This game has no moves."))
        for field in rules.params if rules else ():
            try:
                replace(field, default="", required=True).read(round_.params.get(field.name, ""))
            except Refusal as refusal:
                raise _naming(field.name, refusal) from None

    def crash_bet(self, line: int, bet: CrashBetRecord) -> Evidence:
        inputs = {"table": bet.table, "round": str(bet.round), "target": bet.target}
        self.number(bet.target, "target", 2)
        if proof := bet.proof:
            needed = {name: getattr(proof, name) for name in _PROOF_NEEDS.get(bet.table, ())}
            for name, value in (needed | {"crash_point": bet.crash_point}).items():
                if value is None:
                    raise Refusal.of("required", "`{name}` is empty.", name=name)
            inputs |= crash_inputs({"proof": needed, "crash_point": None})
            if bet.table == "chain" and proof.last_round is not None:
                inputs["last_round"] = str(proof.last_round)
            inputs["salt_source"] = proof.salt_source or ""
            inputs["salt_signature"] = proof.salt_signature or ""
        for name, text in (("cashed_at", bet.cashed_at), ("claimed", bet.crash_point)):
            if text is not None:
                self.number(text, name, 2)
        inputs |= {"cashed_at": bet.cashed_at or "", "seed": bet.seed or ""}
        claims = {"claimed": bet.crash_point or ""} if proof else {}
        evidence = self._wager(line, "crash", bet, inputs, claims)
        if bet.table not in _PROOF_NEEDS:
            why = Message("unknown_rules", "This release does not know this table.")
            evidence.remark = Remark.of("gap", why)
        elif bet.table == "crowd" and proof and not bet.seed:
            why = Message("seed", "Every bet at the crowd table brings a seed.")
            evidence.remark = Remark.of("failure", why)
        elif proof and (bet.status == "won") != (bet.cashed_at is not None):
            why = Message("cashed_at", "A bet is won if it was cashed out, and only then.")
            evidence.remark = Remark.of("failure", why)
        return evidence

    def _wager(
        self,
        line: int,
        game: str,
        wager: RoundRecord | CrashBetRecord,
        inputs: dict[str, str],
        claims: dict[str, str],
    ) -> Evidence:
        """Adds what rounds and crash bets have in common."""
        terms, status = wager.terms, wager.status
        inputs["stake"], inputs["rules"] = wager.stake, str(terms.rules)
        inputs["edge"], inputs["max_profit"] = terms.edge, terms.max_profit
        self.number(terms.edge, "edge", 2), self.number(terms.max_profit, "max_profit")
        stake, payout = self.number(wager.stake, "stake"), None
        claims["status"] = status or "?"
        if wager.payout is not None:
            claims["payout"], payout = wager.payout, self.number(wager.payout, "payout")
        origin = Origin(self.medium, line, wager.id or "", at=dates.read(wager.at))
        evidence = Evidence("fairhand", game, inputs, claims, origin, CURRENCY)
        if (payout is None) != (status == "open") or (status == "void" and payout != stake):
            wrong = Message(
                "payout", "Its payout does not go with its status, {status}.", status=quoted(status)
            )
            evidence.remark = Remark.of("failure", wrong)
        return evidence
