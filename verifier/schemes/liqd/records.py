"""LIQD's bets, as github.com/ProvablyFair-org captures them."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from verifier.engine.records import Amount, Given, Record, Text, amount, expect, paid


class LiqdBet(Record, rename="camel"):
    id: str | int
    hashed_server_seed: Text
    client_seed: str
    nonce: int
    bet_amount: Amount
    winning_amount: Amount
    multiplier: Amount

    def given(self) -> Given:
        return {
            **paid(self.bet_amount, self.winning_amount, self.multiplier),
            "bet_id": self.id,
            "commitment": self.hashed_server_seed,
            "client_seed": self.client_seed,
            "nonce": self.nonce,
        }


class Range(Struct):
    lower: Decimal
    upper: Decimal
    inverted: bool


class LiqdDice(LiqdBet):
    roll: Decimal
    params: Range

    def given(self) -> Given:
        return super().given() | {
            "claimed": self.roll,
            "lower": self.params.lower,
            "upper": self.params.upper,
            "inverted": "true" if self.params.inverted else "false",
        }


class LiqdTarget(Struct):
    target: Decimal


class LiqdLimbo(LiqdBet):
    result: Decimal
    params: LiqdTarget

    def given(self) -> Given:
        return super().given() | {"claimed": self.result, "target": self.params.target}


class LiqdMines(LiqdBet):
    mine_tiles: list[int]
    mine_count: int
    open_tiles: list[int]

    def given(self) -> Given:
        told = super().given()
        expect(len(self.mine_tiles) == self.mine_count, "mineTiles")
        # We have seen no lost bet, so do not know that its mine counts as opened.
        is_told = amount(self.winning_amount) or set(self.open_tiles) & set(self.mine_tiles)
        return told | {
            "claimed": self.mine_tiles,
            "mines": self.mine_count,
            "opened": self.open_tiles if is_told else None,
            "multiplier": None,  # it is cut for show, and not what was paid
        }


class LiqdPlinko(LiqdBet):
    winning_slot: int
    drop_details: list[Literal[0, 1]] | str
    number_of_rows: int
    risk_level: Literal[1, 2, 3, 4]

    def given(self) -> Given:
        path = ["R" if str(step) == "1" else "L" for step in self.drop_details]
        expect(
            (len(path), path.count("R")) == (self.number_of_rows, self.winning_slot), "dropDetails"
        )
        risk = ("low", "medium", "high", "wtf")[self.risk_level - 1]
        return super().given() | {"claimed": path, "rows": self.number_of_rows, "risk": risk}


KINDS: dict[str, type[Record]] = {
    "dice": LiqdDice,
    "limbo": LiqdLimbo,
    "mines": LiqdMines,
    "plinko": LiqdPlinko,
}
