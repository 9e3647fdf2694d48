"""Amounts as people write them: $11.96, ¥1,200, 0.00120000 BTC."""

from fractions import Fraction

from games.fair.amounts import Figure, fixed
from games.fair.messages import phrase

CHIPS = "chips"
NEAR_A_DOLLAR = {"usd", "dollar", "usdt", "usdc", "dai", "busd", "eur", "gbp", "chf", "cad", "aud"}
_WHOLE = {"jpy", "yen", "krw", "idr", "vnd", "clp", "sat", "sats", "shib"}
_IN_CENTS = "nzd cny inr brl rub try pln sek nok dkk mxn ars ngn php bits doge trx xrp ada pol"
_HUNDREDTHS = {*NEAR_A_DOLLAR, CHIPS, *_IN_CENTS.split()}
_SIGNS = {"usd": "$", "dollar": "$", "eur": "€", "gbp": "£", "yen": "¥", "jpy": "¥", "inr": "₹"}
_COIN_DECIMALS = 8


class CurrencyUnit:
    def __init__(self, currency: str, places: int, staked: int) -> None:
        """Where all that was `staked` is less than a tenth, cents would hide it."""
        self.currency, self.places, self.is_named = currency, places, currency.isalnum()
        in_cents = currency in _HUNDREDTHS or (not self.is_named and staked >= 10 * 10**places)
        decimals = 0 if currency in _WHOLE else 2 if in_cents else _COIN_DECIMALS
        self.decimals = min(places, _COIN_DECIMALS if 0 < 10 * staked < 10**places else decimals)

    @property
    def name(self) -> str:
        if self.currency == CHIPS:
            return phrase("chips")
        return _SIGNS.get(self.currency, self.currency.upper()) if self.is_named else ""

    def round(self, units: int) -> int:
        step = 10 ** (self.places - self.decimals)
        return int(round(Fraction(units, step)) * step)

    def figure(self, units: int, *, signed: bool = False, exact: bool = False) -> Figure:
        """With the currency's sign if it has one. For a table, which names any other currency."""
        units = units if exact else self.round(units)
        digits = fixed(abs(units), self.places, least=self.decimals, grouped=True)
        sign = "−" if units < 0 else "+" if signed and units else ""
        return Figure(f"{sign}{_SIGNS.get(self.currency, '')}{digits}")

    def amount(self, units: int, *, signed: bool = False, exact: bool = False) -> str:
        figure = self.figure(units, signed=signed, exact=exact)
        if self.currency == CHIPS:
            return phrase("{amount} chips", amount=figure)
        is_bare = self.currency in _SIGNS or not self.is_named
        return figure if is_bare else Figure(f"{figure} {self.name}")
