"""BC.Game's seed-pair games, the "BC Originals". Recipes: github.com/bcgame-project/verify."""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from games.fair.fields import Field, Values, whole
from games.fair.messages import Message, phrase
from verifier.engine import shapes
from verifier.engine.parts import cards, dice, readers, rules
from verifier.engine.parts.cards import baccarat, poker
from verifier.engine.parts.digests import STREAM, Draws, Hmac
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import top52, window
from verifier.engine.parts.results import (
    By,
    Deal,
    Drawn,
    Faces,
    Places,
    Plain,
    Result,
    Roll,
    Rows,
    Segment,
    Sum,
    Times,
    by_choice,
    by_difficulty,
    pockets,
)
from verifier.engine.pay import Pay
from verifier.engine.pay_tables import PayTables
from verifier.engine.report import Report
from verifier.schemes.bcgame import drawing
from verifier.schemes.bcgame.drawing import VERSION, by_version, pick, slide, twice, versions

SINGLE = Hmac("{server_seed}", "{client_seed}:{nonce}")
LONG = replace(SINGLE, algorithm="sha512")
FLIPS = replace(STREAM, one_a_draw=True, first_cursor=1)
TABLES = PayTables(__file__)

# The deck's starting order: these thirteen, four times over, each time with every suit moved on one.
_THIRTEEN = ("AS", "4H", "7C", "10D", "2S", "KC", "5H", "8C", "JD", "3S", "6H", "QD", "9C")
MIXED_DECK = [
    card.translate(str.maketrans("SHCD", suits))
    for suits in ("SHCD", "HCDS", "CDSH", "DSHC")
    for card in _THIRTEEN
]
TILES = (7, 2, 19, 25, 1, 13, 5, 24, 14, 6, 15, 9, 22, 16, 3, 17, 18, 20, 8, 21, 4, 12, 10, 23, 11)
KENO_ORDER = [n for j in range(1, 11) for n in (j, 31 - j, 10 + j, 41 - j)]
BAND_STARTS = (496, 826, 991)  # of the ring's bands after the first

EDGE = Field(
    "edge",
    phrase("House edge in percent"),
    help=phrase(
        "A game is offered at several edges. One named for 98, such as VideoPoker98, has 2."
    ),
    default="1",
    choices=("1", "2", "4"),
)
BAND = whole(
    "band", phrase("Band backed"), 0, 3, help=phrase("From 0, which pays least."), example="0"
)
SEGMENTS = by_choice(
    "segments", phrase("Number of segments"), {str(n): n for n in range(10, 51, 10)}
)
# Safe, columns, rows.
TOWER = by_difficulty(
    easy=(3, 4, 9), medium=(2, 3, 9), hard=(1, 2, 9), extreme=(1, 3, 6), nightmare=(1, 4, 6)
)

BIASED = phrase(
    "BC.Game's shuffle is biased: neighbours in its starting order stay together too often. A match shows that the recipe was followed, and not that it is fair."
)
BIASED_POKER = phrase(
    "BC.Game's shuffle is biased, so a match does not show that the deal is fair. An auditor (github.com/ProvablyFair-org) measures the 98% table at 96.40% as dealt. Other recipes were used before 24 December 2021."
)
BIASED_BACCARAT = phrase(
    "BC.Game's shuffle is biased, so a match does not show that the deal is fair. An auditor (github.com/ProvablyFair-org) measures the player pair at 77.14% as dealt, against 80.81% from a fair shoe."
)


def _limbo(h: int, values: Values) -> Fraction:
    return Fraction((100 - int(values["edge"])) * 2**52, 100 * (2**52 - h))


def _other_edges(game: Game, values: Values) -> Mapping[str, str]:
    return {
        phrase("an edge of {edge}%", edge=edge): game.draw(values | {"edge": edge}).outcomes[0]
        for edge in EDGE.choices
        if edge != values["edge"]
    }


def _ring(outcomes: list[str], values: Values) -> Fraction:
    pays, hit = TABLES.row("ring", values["edge"]), bisect(BAND_STARTS, int(outcomes[0]))
    return pays[hit] if hit == values["band"] else rules.LOST


def _tiles(draws: Draws, _: Values) -> Drawn:
    return Drawn(list(map(str, twice(draws, pick, TILES, len(TILES)))))


class _Board(Game):
    """The recipe orders all 25 tiles, and BC.Game does not say which of them are fatal."""

    def derive(self, values: Values, report: Report) -> None:
        claimed = values["claimed"] or []
        is_part = 0 < len(claimed) < len(TILES)
        super().derive(values | {"claimed": None} if is_part else values, report)
        if is_part:
            report.unchecked["claimed"] = Message(
                "fatal_tiles_unknown",
                "BC.Game does not say which tiles of the order are fatal, so only all 25 can be checked. Presumably they are the first: {first}.",
                first=", ".join(report.outcomes[: len(claimed)]),
            )


def _in_two_versions(game: str, name: str, result: Result, pay: Pay | None = None) -> Game:
    return Game(game, name, SINGLE, result, pay, own_inputs=(VERSION,), variants=versions)


ORDER = Plain(_tiles, shapes.FaceList(range(1, 26), "17,15,22"))
LIMBO = Times(top52, 2**52, _limbo, "(1 − edge) × 2^52 / (2^52 − h)", edge=By(EDGE))
KENO = Places(
    pick, rules.KENO_NUMBERS, 10, lambda draws, read, _, n: twice(draws, read, KENO_ORDER, n)
)
WHEEL = Segment(pick, SEGMENTS)
WHEEL_PAY = rules.by_place(
    TABLES, "wheel", "edge", "segments", "risk", choices=(rules.risk("low", "medium", "high"), EDGE)
)
HASH_ROLL = Roll(window, 100_000)
HASH_PAY = dice.unconfirmed(
    dice.above_or_below(HASH_ROLL, Fraction("0.99"), tie_loses=True),
    phrase("The pay rule is that of BC.Game's help page for this game, with an edge of 1%."),
)
SPOTS = ("player", "banker", "tie", "player-pair", "banker-pair")

GAMES = declared(
    _in_two_versions("dice", phrase("Classic Dice"), Roll(by_version, 10_001, places=2)),
    _in_two_versions("ultimate-dice", phrase("Ultimate Dice"), Roll(by_version, 10_000)),
    _in_two_versions("roulette", phrase("Roulette"), pockets(by_version)),
    _in_two_versions(
        "ring",
        phrase("Ring of Fortune"),
        Roll(by_version, 1_000),
        rules.assumed(Pay((BAND, replace(EDGE, choices=("1", "4"))), _ring)),
    ),
    Game(
        "flip",
        phrase("Coin Flip"),
        FLIPS,
        Faces(by_version, (0, 1), 10, open_ended=True),
        caveat=phrase("BC.Game does not say which of 0 and 1 is heads."),
        own_inputs=(VERSION,),
        variants=versions,
    ),
    Game("hash-dice", phrase("Hash Dice"), LONG, HASH_ROLL, HASH_PAY),
    Game(
        "limbo",
        phrase("Limbo"),
        SINGLE,
        LIMBO,
        rules.assumed(rules.target()),
        lookalikes=_other_edges,
    ),
    Game("plinko", phrase("Plinko"), LONG, Sum(drawing.right, rules.ROWS)),
    Game("wheel", phrase("Wheel"), SINGLE, WHEEL, WHEEL_PAY, variants=drawing.rounded),
    Game("bullet", phrase("Bullet"), SINGLE, Faces(slide, range(1, 7))),
    Game("hilo", phrase("Hi-Lo"), STREAM, Faces(slide, MIXED_DECK, 10, open_ended=True)),
    Game(
        "blackjack",
        phrase("Blackjack"),
        STREAM,
        Faces(slide, cards.by_suit("SHCD"), 10, open_ended=True),
    ),
    Game(
        "tower",
        phrase("Tower"),
        STREAM,
        Rows(readers.pick, TOWER, first_column=1, digest_a_row=True),
    ),
    _Board("mines", phrase("Mines"), SINGLE, ORDER, caveat=BIASED),
    _Board("chicken", phrase("Chicken"), SINGLE, ORDER, caveat=BIASED),
    _Board("stellar-rush", phrase("Stellar Rush"), SINGLE, ORDER, caveat=BIASED),
    Game("keno", phrase("Keno"), SINGLE, KENO, caveat=BIASED),
    Game(
        "video-poker",
        phrase("Video poker"),
        SINGLE,
        Deal(pick, MIXED_DECK, 10, drawing.once),
        poker.pay(lambda values: TABLES.row("video-poker", values["edge"]), EDGE),
        phrase("Found to match 62 of 62 real bets (github.com/ProvablyFair-org)."),
        "strong",
        caveat=BIASED_POKER,
    ),
    Game(
        "baccarat",
        phrase("Baccarat"),
        SINGLE,
        Deal(pick, MIXED_DECK * 2, 6, drawing.together, open_ended=True),
        replace(
            baccarat.pay(TABLES, *SPOTS, decks=2, knows_refund=False),
            evidence=phrase(
                "The table is that of the game with a 2% edge. Its odds are for a fair shoe, with the whole stake back on a tie."
            ),
        ),
        phrase("Found to match 150 of 150 real bets (github.com/ProvablyFair-org)."),
        "strong",
        caveat=BIASED_BACCARAT,
    ),
    evidence=phrase(
        "It agrees with BC.Game's published code, run on seeds of our choosing. It has not been tried on real bets."
    ),
    strength="fair",
)
