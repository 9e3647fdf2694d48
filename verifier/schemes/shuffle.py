"""Shuffle. It draws as Stake does. Recipes: its help pages, as kept by github.com/ProvablyFair-org."""

from dataclasses import replace
from fractions import Fraction

from games.fair.fields import Values
from games.fair.messages import phrase
from verifier.chains.checkpoints import Chain
from verifier.chains.membership import Membership
from verifier.engine import pictures, shapes
from verifier.engine.commitments import HEX_32_OR_64
from verifier.engine.parts import cards, rules, towers
from verifier.engine.parts.digests import STREAM, Draws
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import WORD, pick, word
from verifier.engine.parts.results import (
    Drawn,
    Faces,
    Places,
    Plain,
    Roll,
    Rows,
    Segment,
    Sum,
    Times,
    by_difficulty,
    pockets,
    take,
)
from verifier.engine.scheme import Operator

LIMBO = Times(
    word, WORD, lambda w, _: Fraction(99 * WORD, 100 * (w + 256)), "0.99 × 2^32 / (w + 256)"
)
CARDS = Faces(pick, cards.BY_RANK, 10, open_ended=True)
# The suits that its pages list for two games fit none of their examples, so there a card is its rank.
RANKS = Faces(
    pick,
    [card[:-1] for card in cards.BY_RANK[::4]],
    6,
    open_ended=True,
    aliases={card.lower(): card[:-1] for card in cards.BY_RANK},
)
NO_SUITS = phrase(
    "Only ranks are checked, and no suits: Shuffle's examples do not fit the suits that it lists."
)
# Safe, columns, rows.
TOWER = by_difficulty(
    easy=(3, 4, 9), medium=(2, 3, 9), hard=(1, 2, 9), expert=(1, 3, 9), master=(1, 4, 9)
)
TRAPS = by_difficulty(easy=1, medium=3, hard=5, expert=10)
KEPT = Fraction(98, 100)


def _chart_rounding(values: Values) -> Fraction:
    """The tower's chart has two decimals, and either figure may be the one paid."""
    safe, columns, _ = TOWER.of(values)
    exact = KEPT * Fraction(columns, safe) ** len(values["chosen"])
    return abs(exact - Fraction(round(exact * 100), 100))


def _fatal_lane(draws: Draws, values: Values) -> Drawn:
    lane = min(take(draws, pick, range(20), TRAPS.of(values)))
    return Drawn([str(lane)], picture=lambda: pictures.board(range(20), [lane]))


CRASH = Membership(
    phrase("Shuffle names one round's hash, from which we traced the chain. We found no formula."),
    "Shuffle",
    "000000000000000000033ab71b5fa7edcafe388e5f49719f1de8e1f8d0670460",
    Chain(
        "shuffle-first",
        (1_323_185, "2f824ebb9548a4d24d042ecab390acd1dc931048f696dc03c738937852825ac0"),
        anchor="2fa7d38b96da183e9973466c322cbf13610fd8f9ae65dacde403cb4878335506",
        anchor_is_operators=False,
    ),
)

OPERATOR = Operator(
    "shuffle",
    "Shuffle",
    phrase(
        "A bet's fairness details give the client seed, the nonce and the hashed server seed. Rotating reveals the seed."
    ),
    [
        *declared(
            Game("dice", phrase("Dice"), STREAM, Roll(pick, 10_001, places=2)),
            Game("limbo", phrase("Limbo"), STREAM, LIMBO, rules.assumed(rules.target())),
            Game("plinko", phrase("Plinko"), STREAM, Sum(pick, rules.ROWS)),
            Game("keno", phrase("Keno"), STREAM, Places(pick, rules.KENO_NUMBERS, 10)),
            Game("mines", phrase("Mines"), STREAM, Places(pick, range(25), rules.MINES)),
            Game("roulette", phrase("Roulette"), STREAM, pockets(pick)),
            Game("wheel", phrase("Wheel"), STREAM, Segment(pick, rules.SEGMENTS)),
            Game("blackjack", phrase("Blackjack"), STREAM, CARDS),
            Game("hilo", phrase("Hi-Lo"), STREAM, CARDS),
            Game("baccarat", phrase("Baccarat"), STREAM, RANKS, caveat=NO_SUITS),
            Game("blitz", phrase("Blitz"), STREAM, RANKS, caveat=NO_SUITS),
            Game(
                "flip", phrase("Flip"), STREAM, Faces(pick, ("heads", "tails"), 20, open_ended=True)
            ),
            Game(
                "tower",
                phrase("Tower"),
                STREAM,
                Rows(pick, TOWER),
                replace(towers.climb(TOWER, lambda _: KEPT), returns=KEPT, leeway=_chart_rounding),
            ),
            Game(
                "chicken",
                phrase("Chicken"),
                STREAM,
                Plain(_fatal_lane, shapes.FaceList(range(20), "4"), TRAPS.field),
                evidence=phrase(
                    "It follows Shuffle's help pages. There is no known answer to test it against."
                ),
            ),
            evidence=phrase(
                "It reproduces the one worked example on Shuffle's help pages, and has not been tried on real bets."
            ),
            strength="weak",
        ),
        CRASH,
    ],
    ("shuffle.com", "shuffle.us"),
    seed_form=HEX_32_OR_64,
    keeps_client_seed=True,
)
