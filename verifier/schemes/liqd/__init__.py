"""LIQD. The key is the seed's bytes, but the commitment is of its text.

Recipes and pay tables: github.com/ProvablyFair-org.
"""

from dataclasses import replace
from fractions import Fraction

from games.fair.messages import phrase
from games.fair.refusal import Refusal
from verifier.engine.commitments import HEX_32_OR_64
from verifier.engine.data_sets import DataSets
from verifier.engine.parts import readers, rules
from verifier.engine.parts.cards import by_suit
from verifier.engine.parts.digests import Draws, Hmac
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.results import Deal, Places, Roll, Sum, Times, back, forward
from verifier.engine.pay_tables import PayTables
from verifier.engine.scheme import Operator
from verifier.schemes.liqd import dice, records

RETURN, TABLES = Fraction("0.99"), PayTables(__file__)
CURSORS = Hmac("{server_seed}", "{client_seed}:{nonce}:{cursor}", key_is_hex=True, one_a_draw=True)


def below(draws: Draws, n: int) -> int:
    """If all eight words are passed over, the draw is tried again a million cursors on."""
    cursor = draws.cursor + 1
    while True:
        try:
            number = readers.below(draws, n)
        except Refusal:
            draws.cursor += 1_000_000 - 1
        else:
            draws.cursor = cursor
            return number


def _at_its_place(draws: Draws, n: int) -> int:
    """The shoe's place n − 1 is drawn at the cursor of that number."""
    draws.cursor = n - 2
    return below(draws, n)


LIMBO = Times(below, 10**8, lambda n, _: RETURN * 10**8 / (n + 1), "0.99 × 10^8 / (n + 1)", 10**8)
MINES = Places(below, range(1, 26), rules.MINES, forward)
SHOE = Deal(_at_its_place, by_suit("CHSD", 8), 8, back, open_ended=True)
_RISK = rules.risk("low", "medium", "high", "wtf")
PLINKO_PAY = rules.by_place(TABLES, "plinko", "risk", "rows", choices=(_RISK,)).within()

OPERATOR = Operator(
    "liqd",
    "LIQD",
    phrase(
        "A bet's fairness details give the client seed, the nonce and the hashed server seed. Rotating reveals the seed."
    ),
    declared(
        Game("dice", phrase("Dice"), CURSORS, Roll(below, 10_000, places=2), dice.PAY),
        Game("limbo", phrase("Limbo"), CURSORS, LIMBO, rules.target().within()),
        Game("mines", phrase("Mines"), CURSORS, MINES, rules.mines(RETURN, MINES).within()),
        Game(
            "plinko",
            phrase("Plinko"),
            replace(CURSORS, first_cursor=1),
            Sum(below, rules.ROWS),
            PLINKO_PAY,
        ),
        Game("blackjack", phrase("Blackjack"), CURSORS, SHOE),
        evidence=phrase(
            "It reproduces LIQD's calculator, and real bets recorded by github.com/ProvablyFair-org. Some of those, and perhaps all, were placed on its test site."
        ),
        strength="strong",
    ),
    ("liqd.com",),
    readers=[DataSets("liqd", records.KINDS)],
    seed_form=HEX_32_OR_64,
    keeps_client_seed=True,
)
