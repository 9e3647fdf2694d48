"""A game of towers as 500 Casino returns it. (A package's name cannot start with a digit.)"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, Literal

from msgspec import Struct

from verifier.engine.evidence import Evidence
from verifier.engine.records import Given, Record, Text, evidence_of, expect


class Row(Struct):
    bombs: list[Literal[0, 1]]
    choice: int | None = None


class Towers(Record, rename="camel"):
    server_seed: Text
    client_seed: str
    game_seed: Text
    difficulty_string: str
    worth: Decimal
    rounds: list[Row]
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


def recognises(record: Mapping[str, Any]) -> bool:
    return {"gameSeed", "difficultyString"} <= record.keys()


def evidence(line: int, record: Mapping[str, Any]) -> Evidence:
    return evidence_of("500casino", "towers", {"towers": Towers}, line, record)
