"""Duel. Its server seed is 32 bytes, written in hex, and a draw is a whole digest.

Recipes and pay tables: github.com/ProvablyFair-org.
"""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from games.fair.fields import Values
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from verifier.engine import commitments, inputs
from verifier.engine.data_sets import DataSets
from verifier.engine.evidence import CutShort, Unreadable
from verifier.engine.file_reader import File
from verifier.engine.parts import readers, rules
from verifier.engine.parts.cards import BY_RANK
from verifier.engine.parts.digests import Hmac
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import WORD, word
from verifier.engine.parts.results import Deal, Faces, Places, Roll, Sum, Times, back, by_difficulty
from verifier.engine.pay import Pay
from verifier.engine.report import Report
from verifier.engine.scheme import Operator
from verifier.engine.walker import Walker
from verifier.schemes.duel import beacon, pay, records, scaling_edge

SINGLE = Hmac("{server_seed}", "{client_seed}:{nonce}", key_is_hex=True)
CURSORS = replace(SINGLE, message="{client_seed}:{nonce}:{cursor}", one_a_draw=True)
ROLL = Roll(readers.below, 10_001, places=2)
MINES = Places(readers.below, range(25), rules.MINES, back)
LIMBO = Times(word, WORD, lambda w, _: Fraction(WORD, w + 1), "2^32 / (w + 1)", places=6)
CRASH = Times(
    word, WORD, lambda w, _: Fraction(999 * WORD, 1000 * (w + 1)), "0.999 × 2^32 / (w + 1)"
)
ROAD = Places(readers.below, range(20), by_difficulty(easy=1, medium=3, hard=5, expert=10), back)


def _seed(text: str) -> str:
    return inputs.as_hash(inputs.seed(text)) or text


class _DuelGame(Game):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.fields = (replace(self.fields[0], parse=_seed), *self.fields[1:])

    def derive(self, values: Values, report: Report) -> None:
        if not self.seed_form.fullmatch(values["server_seed"]):
            raise Refusal.of(
                "not_32_bytes",
                "A Duel server seed is exactly 64 hex digits: 0 to 9 and a to f. "
                "Is this the client seed, or cut short?",
                "server_seed",
            )
        super().derive(values, report)


class _Poker(_DuelGame):
    def may_end_after(self, outcomes: int, values: Values) -> bool:
        """Duel shows only the five cards dealt and those that replace them."""
        return outcomes == 10 - len(values["held"] or ())


class _Shared(_DuelGame):
    def check(self, values: Values, walker: Walker) -> Report:
        report = super().check(values, walker)
        beacon.check(report, values)
        return report


def _shared(game: str, name: str, result: Times | Faces, rule: Pay) -> Game:
    return _Shared(game, name, beacon.DIGEST, result, rule, own_inputs=beacon.FIELDS)


class _DataSets(DataSets):
    def game_of(self, file: File) -> str:
        if game := super().game_of(file):
            return game
        with suppress(Unreadable, CutShort):  # the blackjack set does not name itself
            for _, bet in islice(file.section("bets"), 1):
                if "server_seed_hashed" in bet and "side_bet_results" in str(bet):
                    return "blackjack"
        return ""


OPERATOR = Operator(
    "duel",
    "Duel",
    phrase(
        "The bet's fairness details give the client seed, the nonce and the hashed server seed, which "
        "is the commitment. The server seed, 64 hex digits, is revealed when you rotate your seeds."
    ),
    declared(
        _DuelGame("dice", phrase("Dice"), SINGLE, ROLL, scaling_edge.of_dice(ROLL)),
        _DuelGame("limbo", phrase("Limbo"), SINGLE, LIMBO, scaling_edge.of_limbo(LIMBO)),
        _DuelGame("mines", phrase("Mines"), CURSORS, MINES, scaling_edge.of_mines(MINES)),
        _DuelGame("plinko", phrase("Plinko"), CURSORS, Sum(readers.below, rules.ROWS), pay.PLINKO),
        _DuelGame(
            "keno",
            phrase("Keno"),
            CURSORS,
            Places(readers.below, rules.KENO_NUMBERS, 10, back),
            pay.KENO,
        ),
        _DuelGame(
            "beef",
            "Beef (Cross Road)",
            CURSORS,
            ROAD,
            rules.steps(Fraction("0.992"), ROAD).within(0),
        ),
        _DuelGame(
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
    readers=[_DataSets("duel", records.KINDS, commitments.OF_BYTES)],
    seed_form=commitments.HEX_64,
    keeps_client_seed=True,
)
