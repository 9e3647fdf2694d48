"""What a statement needs of a checked bet: its game's name, its price and its odds."""

from collections.abc import Sequence
from functools import lru_cache

from games.fair.messages import Message, phrase
from verifier.audit.checking import Checked
from verifier.audit.odds import BetOdds
from verifier.audit.statement.ledger import PlayedBet
from verifier.engine.risks import RiskTaken
from verifier.engine.scheme import Scheme
from verifier.schemes import OPERATORS
from verifier.schemes.fairhand.games import HouseGame

HIGHEST_EDGE = 30  # percent, that is believed. Stake's archives have a few of 99%.
LONGEST_NAME = 100
_SPORTS = dict.fromkeys(("sportsbook", "swish"), phrase("Sports"))
_NO_NAME = phrase("Unnamed game")


def played(checked: Checked, stake: int, payout: int, odds: BetOdds | None) -> PlayedBet:
    evidence, expected = checked.evidence, checked.report.expected if checked.report else None
    name = game_name(evidence.operator, evidence.game, evidence.game_name)
    taken = () if expected is None else _risks(checked, odds, payout / (stake or 1))
    return PlayedBet(name, evidence.origin.at, stake, payout, expected, taken)


def _risks(checked: Checked, odds: BetOdds | None, paid: float) -> Sequence[RiskTaken]:
    if isinstance(checked.scheme, HouseGame):
        return checked.scheme.risks_as_told(checked.values)
    if odds is None:
        return ()
    # A payout is rounded, and would then miss the very prize that it stands for.
    prizes = odds.pays.pays
    prize = paid if paid in prizes else min(prizes, key=lambda each: abs(each - paid))
    return (RiskTaken(odds.pays, 1, prize if abs(prize - paid) <= prize / 20 else paid),)


def declared(checked: Checked, stake: int, cost: int | None) -> int | None:
    """The expected result by the casino's word: on the bet itself, or else on its game."""
    if cost is not None:
        return -cost if 100 * cost <= HIGHEST_EDGE * stake and (cost or not stake) else None
    remark = checked.evidence.remark
    if remark and remark.code == "other_type":  # another maker's game may share a name
        return None
    scheme = _scheme(checked.evidence.operator, checked.evidence.game)
    returns = scheme.pay.returns if scheme and scheme.pay else None
    return round(stake * (returns - 1)) if returns else None


def _scheme(operator: str, game: str) -> Scheme | None:
    schemes = OPERATORS[operator].schemes if operator in OPERATORS else ()
    return next((each for each in schemes if each.game == game), None)


@lru_cache(1_024)
def our_name(operator: str, game: str) -> str:
    scheme = _scheme(operator, game)
    return scheme.name if scheme else _SPORTS.get(game, "")


def game_name(operator: str, game: str, written: str) -> str:
    if name := our_name(operator[:LONGEST_NAME], game[:LONGEST_NAME]):
        return name
    if written.lower() in ("", game):  # only a slug, which one of our own games may share
        written = our_name("fairhand", game[:LONGEST_NAME]) or written or game.replace("-", " ")
        if isinstance(written, Message):
            return written
    name = " ".join(written[:LONGEST_NAME].split())
    name = name if name.isprintable() else "".join(filter(str.isprintable, name))
    return (name.capitalize() if name.islower() else name) or _NO_NAME
