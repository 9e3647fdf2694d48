"""Duel. Its server seed is 32 bytes, written in hex, and a draw is a whole digest.

Recipes and pay tables: github.com/ProvablyFair-org.
"""

from dataclasses import replace
from fractions import Fraction

from games.fair.fields import Values
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from verifier.engine import commitments, inputs
from verifier.engine.parts import readers, rules
from verifier.engine.parts.cards import BY_RANK
from verifier.engine.parts.digests import Hmac
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import WORD, word
from verifier.engine.parts.results import Deal, Faces, Places, Roll, Sum, Times, back, by_choice
from verifier.engine.pay import Pay
from verifier.engine.scheme import Operator
from verifier.schemes.duel import beacon, pay
from verifier.schemes.duel.by_hand import below, dice, limbo, shuffled, uncut_limbo

__all__ = ["OPERATOR", "below", "dice", "limbo", "shuffled", "uncut_limbo"]

SINGLE = Hmac("{server_seed}", "{client_seed}:{nonce}", key_is_hex=True)
CURSORS = replace(SINGLE, message="{client_seed}:{nonce}:{cursor}", one_a_draw=True)
LIMBO = Times(word, WORD, lambda w, _: Fraction(WORD, w + 1), "2^32 / (w + 1)", places=6)
CRASH = Times(
    word, WORD, lambda w, _: Fraction(999 * WORD, 1000 * (w + 1)), "0.999 × 2^32 / (w + 1)"
)
_FATAL = {"easy": 1, "medium": 3, "hard": 5, "expert": 10}
ROAD = Places(readers.below, range(20), by_choice("difficulty", phrase("Difficulty"), _FATAL), back)


def _seed(text: str) -> str:
    try:
        return inputs.digest(text)
    except Refusal:
        raise Refusal.of(
            "not_32_bytes",
            "A Duel server seed is exactly 64 hex digits: 0 to 9 and a to f. "
            "Is this the client seed, or cut short?",
        ) from None


class _Game(Game):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.fields = (replace(self.fields[0], parse=_seed), *self.fields[1:])


class _Poker(_Game):
    def may_end_after(self, outcomes: int, values: Values) -> bool:
        """Duel shows only the five cards dealt and those that replace them."""
        return outcomes == 10 - len(values["held"] or ())


def _shared(game: str, name: str, result: Times | Faces, rule: Pay) -> Game:
    return _Game(
        game, name, beacon.DIGEST, result, rule, caveat=beacon.ON_TRUST, own_inputs=beacon.FIELDS
    )


OPERATOR = Operator(
    "duel",
    "Duel",
    phrase(
        "The bet's fairness details give the client seed, the nonce and the hashed server seed, which "
        "is the commitment. The server seed, 64 hex digits, is revealed when you rotate your seeds."
    ),
    declared(
        _Game("dice", phrase("Dice"), SINGLE, Roll(readers.below, 10_001, places=2)),
        _Game("limbo", phrase("Limbo"), SINGLE, LIMBO),
        _Game(
            "mines", phrase("Mines"), CURSORS, Places(readers.below, range(25), rules.MINES, back)
        ),
        _Game("plinko", phrase("Plinko"), CURSORS, Sum(readers.below, rules.ROWS), pay.PLINKO),
        _Game(
            "keno",
            phrase("Keno"),
            CURSORS,
            Places(readers.below, rules.KENO_NUMBERS, 10, back),
            pay.KENO,
        ),
        _Game(
            "beef",
            "Beef (Cross Road)",
            CURSORS,
            ROAD,
            rules.steps(Fraction("0.992"), ROAD).within(0),
        ),
        _Game(
            "blackjack",
            phrase("Blackjack"),
            CURSORS,
            Faces(readers.below, BY_RANK, 12, open_ended=True),
            pay.BLACKJACK,
        ),
        _Poker(
            "video-poker",
            phrase("Video poker"),
            CURSORS,
            Deal(readers.below, BY_RANK, 10, back),
            pay.POKER,
        ),
        _shared("crash", phrase("Crash"), CRASH, rules.target(Fraction("0.999")).within()),
        _shared("castle-roulette", "Castle Roulette", Faces(readers.below, range(48)), pay.CASTLE),
        evidence=phrase("It reproduces real bets recorded by github.com/ProvablyFair-org."),
        strength="strong",
        commitment=commitments.OF_BYTES,
    ),
    ("duel.com",),
)
