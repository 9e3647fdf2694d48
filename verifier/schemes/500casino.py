"""500 Casino. A game seed stands where others have a nonce. Recipe: github.com/ProvablyFair-org."""

import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from games.fair.fields import Field, Values, whole
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from verifier.engine import inputs, pictures, shapes
from verifier.engine.commitments import HEX_64
from verifier.engine.evidence import Reading
from verifier.engine.file_reader import File
from verifier.engine.parts import towers
from verifier.engine.parts.digests import Digest, Draws
from verifier.engine.parts.game import Game
from verifier.engine.parts.readers import top52
from verifier.engine.parts.results import Drawn, Plain, by_difficulty
from verifier.engine.records import Given, Record, Text, evidence_of, expect
from verifier.engine.report import Step
from verifier.engine.scheme import Operator

ROWS = 10
# Bombs, columns, rows.
LAYOUT = by_difficulty(easy=(1, 3, ROWS), medium=(1, 2, ROWS), hard=(2, 3, ROWS))
BOMBS = {"easy": ([0], [1], [2]), "medium": ([0], [1]), "hard": ([0, 1], [0, 2], [1, 2])}
CLIMB = towers.climb(LAYOUT, lambda rows: Fraction(95, 100) ** rows, marked_are_safe=False)


def _game_seed(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{24}|[0-9a-f]{64}", seed := inputs.trimmed(text).lower()):
        raise Refusal.of("not_a_game_seed", "A game seed has 64 hex digits, or 24 in a first game.")
    return seed


GAME_SEED = Field(
    "game_seed",
    phrase("Game seed"),
    _game_seed,
    phrase("In your first game this is your account id, which links and reports leave out."),
    required=True,
)


class _Discreet(Digest):
    def step(self, values: Values, cursor: int, title: str, rows: list[tuple[str, str]]) -> Step:
        step, seed = super().step(values, cursor, title, rows), values["game_seed"]
        if not inputs.is_personal("game_seed", seed):
            return step
        hidden = [(label, text.replace(seed, "ACCOUNT_ID")) for label, text in step.rows]
        return Step(title, hidden, step.command.replace(seed, "ACCOUNT_ID"))


def _bombs(draws: Draws, values: Values) -> Drawn:
    played = max(values["count"] or 0, len(values["claimed"] or ()), len(values["chosen"] or ()))
    layouts, rows = BOMBS[values["difficulty"]], []
    for _ in range(min(played or ROWS, ROWS)):
        rows.append(layouts[top52(draws, len(layouts))])
        draws.means(" ".join(map(str, rows[-1])))
    columns = range(LAYOUT.of(values)[1])
    return Drawn(
        [" ".join(map(str, row)) for row in rows], picture=lambda: pictures.tower(columns, rows)
    )


def _cut_off(values: Values) -> Fraction:
    """A payout is cut to a whole unit of the record. A small stake may be in dollars, so not that."""
    stake = values["stake"]
    if not stake or stake.denominator > 1 or stake < 100:
        return Fraction()
    bombs, columns, _ = LAYOUT.of(values)
    due = stake * Fraction(95 * columns, 100 * (columns - bombs)) ** len(values["chosen"])
    return Fraction(due % 1, stake)


COUNT = whole("count", phrase("Rows to show"), 1, ROWS, advanced=True)


class Floor(Struct):
    bombs: list[Literal[0, 1]]
    choice: int | None = None


class Towers(Record, rename="camel"):
    """A game as the site returns it."""

    server_seed: Text
    client_seed: str
    game_seed: Text
    difficulty_string: str
    worth: Decimal
    rounds: list[Floor]
    win_worth: Decimal | None = None
    id: str | None = None

    def given(self) -> Given:
        expect(all(1 in row.bombs for row in self.rounds), "bombs")
        bombs = ([str(at) for at, bomb in enumerate(row.bombs) if bomb] for row in self.rounds)
        return {
            "bet_id": self.id,
            "server_seed": self.server_seed,
            "client_seed": self.client_seed,
            "game_seed": self.game_seed,
            "difficulty": self.difficulty_string,
            "claimed": [" ".join(row) for row in bombs],
            "chosen": [row.choice for row in self.rounds if row.choice is not None],
            "stake": self.worth,
            "payout": self.win_worth,
        }


class _Records:
    def recognises(self, file: File) -> bool:
        return {"gameSeed", "difficultyString"} <= file.first.keys()

    def read(self, file: File) -> Reading:
        for line, record in file.records:
            yield evidence_of("500casino", "towers", {"towers": Towers}, line, record)


OPERATOR = Operator(
    "500casino",
    "500 Casino",
    phrase(
        "A game's fairness details give the client seed, the game seed and the hashed server seed. Rotating reveals the seed."
    ),
    [
        Game(
            "towers",
            phrase("Towers"),
            _Discreet("{server_seed}", "{client_seed}:{game_seed}:{cursor}"),
            Plain(_bombs, shapes.RowList(), LAYOUT.field, COUNT, open_ended=True),
            replace(CLIMB, leeway=_cut_off),
            phrase(
                "Found to match 33 of 33 real games of 2026, and three of 2024 (github.com/ProvablyFair-org)."
            ),
            "strong",
            caveat=phrase(
                "The outcomes are each row's bombs. The 5% edge is charged again on every row."
            ),
            own_inputs=(GAME_SEED,),
        )
    ],
    ("CSGO500", "500.casino", "csgo500.com"),
    readers=[_Records()],
    seed_form=HEX_64,
)
