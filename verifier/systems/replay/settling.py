"""What the chosen bet pays on one round, by the rules that would check it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from games.fair import stream
from games.fair.amounts import ONE
from games.fair.fields import Values
from games.fair.ladder import Ladder
from games.fair.refusal import Refusal
from games.fair.rules import CASHOUT, Rules
from games.fair.strategy import uncapped
from verifier.engine.pay import Undecided
from verifier.engine.scheme import Scheme
from verifier.systems.replay.sources import SourceRound


class Settled(NamedTuple):
    multiplier: Fraction
    outcomes: str
    moves: str = ""


def by_our_rules(rules: Rules, values: Values, wins: int, nonce: int) -> Settled:
    """A ladder makes the same call, its first, until it has its wins."""
    bet = uncapped(values["edge"], **{param.name: values[param.name] for param in rules.params})
    draw = stream.draws(values["server_seed"], values["client_seed"], nonce)
    state, moves = rules.start(bet, draw), []
    while isinstance(rules, Ladder) and state.status == "open":
        moves.append(rules.faces[0] if len(state.wins) < wins else CASHOUT)
        state = rules.step(state, moves[-1], draw)
    return Settled(Fraction(state.multiplier, ONE), ",".join(state.outcomes), ",".join(moves))


def by_pay_rule(
    scheme: Scheme, given: Mapping[str, str], values: Values, drawn: SourceRound
) -> Settled:
    assert scheme.pay
    try:
        return Settled(scheme.pay.multiplier(drawn.outcomes.split(","), values), drawn.outcomes)
    except Undecided as why:
        # The checker sees the decimals that a listed result hides.
        if (multiplier := scheme.verify({**given, **drawn.inputs}).multiplier) is not None:
            return Settled(Fraction(multiplier), drawn.outcomes)
        raise Refusal.of(
            "round_undecided",
            "Round {number:,} cannot be settled. {why}",
            "round" if scheme.is_on_chain else "nonce",
            number=drawn.number,
            why=why.message,
        ) from None
