"""What Duel's games pay."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product

from games.fair.fields import Field, Values
from games.fair.messages import Message, phrase
from verifier.engine.parts import cards, rules
from verifier.engine.parts.cards import blackjack, poker
from verifier.engine.pay import TOLERANCE, Case, Pay
from verifier.engine.pay_tables import PayTables
from verifier.engine.report import Report

TABLES = PayTables(__file__)
_LARGE = 80  # keno's lower tables start at a stake of about 90
_LOWER_TABLE = Message(
    "lower_table",
    "Duel offers large stakes a lower table, and we have only that for the lowest. "
    "This is no failure unless the stake was small.",
)


class _ByStake(Pay):
    """A win that is smaller than the table's fails only a bet that is known to be small."""

    def check(self, report: Report, outcomes: list[str], values: Values) -> None:
        def doubt(_: Values) -> str:
            stake, most = values["stake"], Fraction(report.multiplier or 0) * (1 + 2 * TOLERANCE)
            said = ((values["multiplier"], 1), (values["payout"], stake))
            paid = [Fraction(amount) / per for amount, per in said if amount and per]
            is_lower = paid and all(0 < each <= most for each in paid)
            return _LOWER_TABLE if is_lower and (stake is None or stake >= _LARGE) else ""

        Pay.check(replace(self, doubt=doubt), report, outcomes, values)


def _by_stake(rule: Pay) -> Pay:
    return _ByStake(**vars(rule))


_RISK = rules.risk("low", "medium", "high")
PLINKO = _by_stake(
    rules.by_place(TABLES, "plinko", "risk", "rows", choices=(_RISK,)).within(Fraction(2, 10**6))
)
KENO = _by_stake(rules.keno(TABLES, "classic", *_RISK.choices).within())
POKER = _by_stake(poker.pay(lambda _: TABLES.row("video-poker")).within())


def _castle(outcomes: list[str], values: Values) -> Fraction:
    band = TABLES.row("castle-roulette")[int(outcomes[0])]
    return band if band == int(values["coin"]) else rules.LOST


_COIN = Field("coin", phrase("Coin backed"), choices=("2", "4", "8", "16", "24", "48"))
CASTLE = Pay((_COIN,), _castle).within()

_TABLE = blackjack.BlackjackTable(in_turn=True)
_SIDE = Field(
    "side",
    phrase("Side bet"),
    help=phrase("To check a side bet, and not the hand."),
    choices=("pairs", "21+3"),
    advanced=True,
)
_SEEN = {"pairs": (0, 2), "21+3": (0, 1, 2)}  # places in the deal


def _side_pays(side: str, hand: list[str]) -> Fraction:
    is_alike, is_flush = len(set(map(cards.rank, hand))) == 1, cards.is_flush(hand)
    if side == "pairs":
        place = is_alike * (1 + (len({card[-1] in "DH" for card in hand}) == 1) + is_flush)
    elif is_alike or cards.is_straight(hand):
        place = 2 + is_alike + 2 * is_flush
    else:
        place = is_flush
    return TABLES.row("blackjack", side)[place]


def _blackjack(drawn: list[str], values: Values) -> Fraction:
    if not (side := values["side"]):
        return _TABLE.multiplier(drawn, values)
    if len(drawn) < 3:
        raise cards.too_few()
    return _side_pays(side, [drawn[place] for place in _SEEN[side]])


def _hands(side: str) -> Iterator[tuple[list[str], int]]:
    """Each with how many hands it stands for. Of three cards' suits, only a flush counts."""
    if side == "pairs":
        yield from ((list(hand), 1) for hand in product(cards.BY_RANK, repeat=2))
        return
    for a, b, c in product(cards.RANKS, repeat=3):
        yield from (([f"{a}S", f"{b}S", c + suit], ways) for suit, ways in (("S", 4), ("H", 60)))


def _side_odds(_: object, values: Values) -> list[Case] | None:
    if not (side := values["side"]):
        return None
    ways: Counter[Fraction] = Counter()
    for hand, count in _hands(side):
        ways[_side_pays(side, hand)] += count
    return [Case(Fraction(ways[due], ways.total()), due) for due in sorted(ways)]


def _doubles_a_split(values: Values) -> str:
    if values["side"] or not {"split", "double"} <= set(values["actions"] or ()):
        return ""
    return Message("doubled_split", "No real bet shows how a split hand is doubled here.")


BLACKJACK = Pay(
    (*_TABLE.pay.choices, _SIDE),
    _blackjack,
    doubt=_doubles_a_split,
    odds=_side_odds,
    optional=("actions", "side"),
).within()
