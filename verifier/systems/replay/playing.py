"""Plays a sitting on a source's rounds, and keeps each with the address that checks it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from games.fair import budget
from games.fair.fields import read_all
from games.fair.messages import Message
from games.fair.refusal import Refusal
from games.systems.rules import Sitting, Standing
from verifier.chains.eras import ChainGame
from verifier.engine.evidence import Evidence
from verifier.schemes.fairhand.games import HouseGame
from verifier.systems.bets import ChosenBet
from verifier.systems.replay import settling, sources

NOT_REPLAYED = Message(
    "not_replayed",
    "This bet cannot be replayed. Choose a game that is drawn from a seed pair and a nonce, or from "
    "a crash chain that we know.",
)
TOO_LONG = Message(
    "limit",
    "Replaying so many rounds takes more work than one request may do. Ask for fewer, or use "
    "`fairhand systems`, which has no such limit.",
)


@dataclass(frozen=True)
class PlayedRound:
    drawn: sources.SourceRound
    settled: settling.Settled
    stake: Fraction
    balance: Fraction  # afterwards


@dataclass(frozen=True)
class SystemReplay:
    bet: ChosenBet
    sitting: Sitting
    inputs: Mapping[str, str]  # the verifier's, for all of its rounds
    rounds: list[PlayedRound]
    last: Standing  # with no ending if the chain's known rounds ran out
    notes: list[str]

    @property
    def result(self) -> Fraction:
        return self.last.balance - self.sitting.bankroll

    def address(self, played: PlayedRound) -> str:
        told = {"moves": played.settled.moves, "claimed": played.settled.outcomes}
        given = {**self.inputs, **played.drawn.inputs, **told}
        return Evidence.of(self.bet.address["operator"], self.bet.address["game"], given).address


def start_in(bet: ChosenBet, given: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """Where to start, as text, and a message for each field at fault. Empty unless asked for."""
    fields = sources.fields_of(bet.scheme)
    asked = [name for name in sources.NAMES if given.get(name, "").strip()]
    if not asked:
        return {}, {}
    if not fields:
        return {}, {} if bet.errors else {asked[0]: NOT_REPLAYED}
    start = {field.name: given.get(field.name, "") for field in fields}
    return start, read_all(fields, start)[1]


def replay(
    bet: ChosenBet, sitting: Sitting, start: Mapping[str, str]
) -> tuple[SystemReplay | None, dict[str, str]]:
    """The replay, or a message for the field at fault."""
    try:
        return _play(bet, sitting, start), {}
    except Refusal as refusal:
        return None, {refusal.field: refusal.message}
    except budget.Spent:
        return None, {"rounds": TOO_LONG}


def _play(bet: ChosenBet, sitting: Sitting, start: Mapping[str, str]) -> SystemReplay:
    scheme = bet.scheme
    assert scheme
    taken = {field.name for field in scheme.accepted} - {"round"}
    inputs = {name: text for name, text in {**bet.terms, **start}.items() if name in taken}
    values, errors = read_all(scheme.accepted, inputs)
    if isinstance(scheme, ChainGame):
        first = sources.FIRST_ROUND.read(start["round"])
        source = sources.on_chain(scheme, values, first, sitting.rounds)
    else:
        for name, why in errors.items():
            raise Refusal(why, name)
        source = sources.on_pair(scheme, inputs, sitting.rounds)

    wins = read_all(bet.fields, bet.terms)[0].get("wins", 1)
    now, played, notes = sitting.start(), [], source.notes
    for drawn in source.rounds:
        budget.check()
        if isinstance(scheme, HouseGame):
            settled = settling.by_our_rules(scheme.rules, values, wins, drawn.number)
        else:
            settled = settling.by_pay_rule(scheme, inputs, values, drawn)
        stake, now = now.stake, sitting.after(now, settled.multiplier)
        played.append(PlayedRound(drawn, settled, stake, now.balance))
        if now.ending:
            break
    if call := played[0].settled.moves.partition(",")[0]:
        notes.append(Message("same_call", "Every call is {call}.", call=call))
    return SystemReplay(bet, sitting, inputs, played, now, notes)
