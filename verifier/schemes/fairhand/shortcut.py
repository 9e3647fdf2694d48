"""Nearly every round of an export is honest, and written just as the house writes it.

Such a round needs no report. This can only say that a record is, figure for figure, what its replay
gives. Any other record goes to the game's checker as evidence, and a test holds the two together.
"""

from collections.abc import Callable
from functools import lru_cache

from games.fair import parsing, stream
from games.fair.fields import read_all
from games.fair.records import PairRecord, RoundRecord, TermsRecord
from games.fair.refusal import Refusal
from games.fair.rules import Bet, Rules, Terms
from verifier.engine import dates
from verifier.engine.evidence import Confirmed
from verifier.schemes.fairhand import OPERATOR, risks
from verifier.schemes.fairhand.games import HouseGame, terms_in
from verifier.schemes.fairhand.settling import CURRENCY, PLACES

_GAMES = {scheme.game: scheme for scheme in OPERATOR.schemes if isinstance(scheme, HouseGame)}


def _offer(game: str, terms: TermsRecord) -> tuple[Rules, Terms, set[str]] | None:
    """With the names of the choices that a bet needs."""
    if (scheme := _GAMES.get(game)) is None:
        return None
    given = {"edge": terms.edge, "max_profit": terms.max_profit, "rules": str(terms.rules)}
    values, errors = read_all([f for f in scheme.wager_fields if f.name in given], given)
    if errors or not all(map(str.strip, given.values())):
        return None
    rules = scheme.rules.at(values["rules"])
    return rules, terms_in(values), {field.name for field in rules.params}


def _is_canonical(rules: Rules, name: str, text: str) -> bool:
    return any(field.read(text) == text for field in rules.params if field.name == name)


class Shortcut:
    """Each part of a bet is remembered alone, since a player may vary the stake, or the target."""

    def __init__(self, number: Callable[[str, str, int], int]) -> None:
        self.number, remembered = number, lru_cache(4_096)
        self.offer, self.stake = remembered(_offer), remembered(parsing.stake)
        self.is_canonical = remembered(_is_canonical)

    def confirm(
        self, line: int, round_: RoundRecord, draw: stream.Draw, opens: PairRecord | None = None
    ) -> Confirmed | None:
        """`opens` is its pair, if the round is to be tested for a picked seed."""
        offer = self.offer(round_.game, round_.terms)
        if offer is None or round_.payout is None or round_.multiplier is None:
            return None
        rules, terms, choices = offer
        if round_.params.keys() != choices:
            return None
        try:
            for name, text in round_.params.items():
                if not self.is_canonical(rules, name, text):
                    return None
            bet = Bet(self.stake(round_.stake), terms, round_.params)
            replay = rules.replay(bet, round_.moves, draw)
        except Refusal:
            return None
        state, paid = replay.state, self.number(round_.payout, "payout", PLACES)
        times = self.number(round_.multiplier, "multiplier", 4)
        told = tuple(round_.outcomes), round_.status, times, paid
        if replay.refusal or told != (state.outcomes, state.status, state.multiplier, state.payout):
            return None
        taken, opening = risks.taken(rules, replay, round_.moves), None
        if opens:
            opening = opens.commitment, opens.client_seed, round_.nonce, risks.as_calls(taken)
        return Confirmed(
            line,
            CURRENCY,
            PLACES,
            bet.stake,
            paid,
            rules.expected(state),
            OPERATOR.slug,
            round_.game,
            opening,
            dates.read(round_.at),
            taken,
        )
