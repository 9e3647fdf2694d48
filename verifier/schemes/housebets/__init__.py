"""HouseBets, as of October 2026. Recipes and pay tables: github.com/ProvablyFair-org."""

from dataclasses import replace
from fractions import Fraction

from games.fair.amounts import hundredths_text
from games.fair.fields import Field, Values, whole
from games.fair.messages import phrase
from verifier.engine import inputs
from verifier.engine.commitments import HEX_64
from verifier.engine.data_sets import DataSets
from verifier.engine.parts import rules
from verifier.engine.parts.cards import baccarat, by_suit, hilo
from verifier.engine.parts.digests import STREAM
from verifier.engine.parts.game import IN_FLOATS, Game, declared
from verifier.engine.parts.readers import WORD, below, pick, word
from verifier.engine.parts.results import (
    By,
    Deal,
    Faces,
    Places,
    Times,
    by_choice,
    by_difficulty,
    forward,
)
from verifier.engine.pay_tables import PayTables
from verifier.engine.scheme import Operator
from verifier.schemes.housebets import flip, records

RETURN, TABLES = Fraction("0.99"), PayTables(__file__)

LIMBO = Times(word, WORD, lambda w, _: RETURN * WORD / max(w, 1), "0.99 × 2^32 / w", 10**8)
MINES = Places(
    pick,
    by_choice("tiles", phrase("Number of tiles"), {str(n): range(n) for n in (25, 36, 49, 64)}),
    By(whole("mines", phrase("Number of mines"), 1, 63, required=True, example="3")),
)
ROAD = Places(pick, range(25), by_difficulty(easy=1, medium=3, hard=5, daredevil=10))

KENO_PAY = rules.keno(TABLES, "classic", "low", "medium", "high").within()
_UNCUT = hilo.pay(RETURN, hilo.HI_OR_LO).within()
HILO_PAY = replace(
    _UNCUT, multiplier=lambda *bet: Fraction(int(_UNCUT.multiplier(*bet) * 10**8), 10**8)
)
_SPOTS = (
    "player banker tie player-pair banker-pair either-pair perfect-pair player-bonus banker-bonus"
)
BACCARAT_PAY = baccarat.pay(TABLES, *_SPOTS.split(), decks=8).within(Fraction(1, 10**6))


def _a_hundredth_less(game: Game, values: Values) -> dict[str, list[str]]:
    """Where the division is exact, floats can land just under it."""
    hundredths = (game.draw(values).uncut or Fraction()) * 100
    is_exact = hundredths.denominator == 1 and 100 < hundredths < 10**8
    return {IN_FLOATS: [hundredths_text(int(hundredths) - 1)]} if is_exact else {}


def _at_most(draws: int) -> tuple[Field]:
    return (whole("count", inputs.COUNT.label, 1, draws, advanced=True),)


OPERATOR = Operator(
    "housebets",
    "HouseBets",
    phrase(
        "A bet's fairness details give the client seed, the nonce and the hashed server seed. Rotating reveals the seed. Its records count keno's numbers from 0: add 1 to each."
    ),
    declared(
        Game(
            "limbo",
            phrase("Limbo"),
            STREAM,
            LIMBO,
            rules.target().within(),
            variants=_a_hundredth_less,
        ),
        Game("keno", phrase("Keno"), STREAM, Places(pick, rules.KENO_NUMBERS, 10), KENO_PAY),
        Game("mines", phrase("Mines"), STREAM, MINES, rules.mines(RETURN, MINES).within()),
        Game("road", "Hubie's Road", STREAM, ROAD, rules.steps(RETURN, ROAD).within()),
        Game("flip", phrase("Coin flip"), STREAM, flip.FLIPS, flip.PAY, own_inputs=_at_most(100)),
        Game(
            "hilo",
            phrase("Hi-Lo"),
            STREAM,
            Faces(below, by_suit("SHDC"), 8, open_ended=True),
            HILO_PAY,
            own_inputs=_at_most(51),
        ),
        Game(
            "baccarat",
            phrase("Baccarat"),
            STREAM,
            Deal(below, by_suit("SHDC", 8), 6, forward, open_ended=True),
            BACCARAT_PAY,
            own_inputs=_at_most(6),
        ),
        evidence=phrase("It reproduces real bets recorded by github.com/ProvablyFair-org."),
        strength="strong",
    ),
    ("housebets.com", "House Games"),
    readers=[DataSets("housebets", records.KINDS)],
    seed_form=HEX_64,
)
