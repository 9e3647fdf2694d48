"""What each round staked and paid, added up by operator, game and currency, and for the statement."""

import re
from functools import lru_cache

from games.fair import parsing
from games.fair.refusal import Refusal
from verifier.audit.checking import Checked
from verifier.audit.game_totals import GameTotals
from verifier.audit.money import Money
from verifier.audit.odds import Prices
from verifier.audit.result import OTHER, UNNAMED, Audit
from verifier.audit.statement import pricing
from verifier.audit.statement.ledger import PlayedBet
from verifier.audit.statement.luck import Chances
from verifier.engine import pay
from verifier.engine.evidence import Confirmed
from verifier.schemes import OPERATORS

MOST_CURRENCIES = 100
MOST_GAMES = 500
MOST_WEIGHED = 50  # games whose luck is played again
_SLUG = re.compile(r"\w[\w'’!&:.,()+-]{0,99}")


def _units(text: str, places: int) -> int | None:
    try:
        whole, part = parsing.digits(text)
    except Refusal:
        return None
    return (int(whole + part.ljust(places + 1, "0")[: places + 1]) + 5) // 10


class Amounts:
    def __init__(self, audit: Audit, prices: Prices) -> None:
        self.games, self.ledgers, self.prices = audit.games, audit.ledgers, prices
        self.weighed = 0
        self.units = lru_cache(4_096)(_units)
        self.currencies: set[str] = set()  # in which something was staked
        self.own = {slug: each.currency for slug, each in OPERATORS.items() if each.currency}
        self.reserved = {name for name, _ in self.own.values()}  # never added to another's

    def add(self, checked: Checked) -> None:
        evidence = checked.evidence
        own = self.own.get(evidence.operator)
        currency, places = own or (self._named(evidence.currency.lower()), pay.PLACES)
        staked = self.units(evidence.inputs.get("stake", ""), places)
        paid = self.units(evidence.claims.get("payout", ""), places)
        operator = evidence.operator if evidence.operator in OPERATORS else OTHER
        is_known = (operator, evidence.game, currency) in self.games
        game = evidence.game if is_known or _SLUG.fullmatch(evidence.game) else OTHER
        if staked is None or paid is None or evidence.claims.get("status") == "void":
            currency = currency if own or currency in self.currencies else UNNAMED
            self.played(operator, game, currency, places).without_amounts += 1
            return
        self.currencies.add(currency)
        odds = self.prices.price(checked)
        played = self.played(operator, game, currency, places)
        bet = pricing.played(checked, staked, paid, odds)
        played.money.add(staked, paid, bet.expected)
        if odds:
            self._weigh(played, bet)
        if bet.expected is None:
            declared = pricing.declared(checked, staked, self.units(evidence.declared_cost, places))
            bet.expected, bet.is_declared = declared, declared is not None
        if not (evidence.remark and evidence.remark.code == "open"):
            dollars = self.units(evidence.dollars, pay.PLACES)
            # A stake that is valued at 0 had no rate, and was not free.
            self.ledgers.add(bet, currency, places, dollars if dollars or not staked else None)

    def add_confirmed(self, round_: Confirmed) -> None:
        name = pricing.our_name(round_.operator, round_.game)
        bet = PlayedBet(name, round_.at, round_.stake, round_.payout, round_.expected, round_.risks)
        played = self.played(round_.operator, round_.game, round_.currency, round_.places)
        played.money.add(bet.stake, bet.payout, bet.expected)
        self.ledgers.add(bet, round_.currency, round_.places)

    def _weigh(self, played: GameTotals, bet: PlayedBet) -> None:
        if not played.chances and self.weighed < MOST_WEIGHED:
            played.chances, self.weighed = Chances(), self.weighed + 1
        if played.chances:
            played.chances.add(bet.stake, bet.risks)

    def played(
        self, operator: str, game: str, currency: str = UNNAMED, places: int = pay.PLACES
    ) -> GameTotals:
        if played := self.games.get((operator, game, currency)):
            return played
        game = game if len(self.games) < MOST_GAMES else OTHER
        return self.games.setdefault((operator, game, currency), GameTotals(Money(places)))

    def _named(self, currency: str) -> str:
        if currency in self.reserved:
            return UNNAMED
        if currency in self.currencies:
            return currency
        has_room = len(self.currencies) < MOST_CURRENCIES
        return currency if has_room and re.fullmatch("[a-z0-9]{1,12}", currency) else UNNAMED
