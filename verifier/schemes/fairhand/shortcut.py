"""Nearly every round of an export is honest, and written just as the house writes it.

Such a round needs no report. This can only say that a record is, figure for figure, what its replay
gives. Any other record goes to the game's checker as evidence, and a test holds the two together.
"""

from collections.abc import Callable
from functools import lru_cache

from games.fair import stream
from games.fair.fields import read_all
from games.fair.records import RoundRecord, TermsRecord
from games.fair.refusal import Refusal
from games.fair.rules import Bet, Rules
from verifier.engine.evidence import Confirmed
from verifier.schemes.fairhand import OPERATOR
from verifier.schemes.fairhand.games import HouseGame
from verifier.schemes.fairhand.settling import CURRENCY, PLACES

_GAMES = {scheme.game: scheme for scheme in OPERATOR.schemes if isinstance(scheme, HouseGame)}


def _wager(
    game: str, stake: str, terms: TermsRecord, *params: tuple[str, str]
) -> tuple[Rules, Bet] | None:
    if (scheme := _GAMES.get(game)) is None:
        return None
    given = {
        "stake": stake,
        "edge": terms.edge,
        "max_profit": terms.max_profit,
        "rules": str(terms.rules),
    }
    values, errors = read_all(scheme.wager_fields, dict(params) | given)
    if errors or not all(map(str.strip, given.values())):
        return None
    rules = scheme.rules.at(values["rules"])
    bet = scheme.bet(rules, values)
    return (rules, bet) if bet.params == dict(params) else None


class Shortcut:
    def __init__(self, number: Callable[[str, str, int], int]) -> None:
        self.number, self.wager = number, lru_cache(4_096)(_wager)

    def confirm(self, line: int, round_: RoundRecord, draw: stream.Draw) -> Confirmed | None:
        wager = self.wager(round_.game, round_.stake, round_.terms, *round_.params.items())
        if wager is None or round_.payout is None or round_.multiplier is None:
            return None
        rules, bet = wager
        try:
            replay = rules.replay(bet, round_.moves, draw)
        except Refusal:
            return None
        state, paid = replay.state, self.number(round_.payout, "payout", PLACES)
        times = self.number(round_.multiplier, "multiplier", 4)
        told = tuple(round_.outcomes), round_.status, times, paid
        if replay.refusal or told != (state.outcomes, state.status, state.multiplier, state.payout):
            return None
        return Confirmed(
            line,
            CURRENCY,
            PLACES,
            bet.stake,
            paid,
            rules.expected(state),
            OPERATOR.slug,
            round_.game,
        )
