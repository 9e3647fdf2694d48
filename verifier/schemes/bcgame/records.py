"""A bet as BC.Game's own interface returns it."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any, Generic, TypeVar

from msgspec import Struct

from verifier.engine.evidence import Reading
from verifier.engine.file_reader import File
from verifier.engine.parts.cards import by_suit
from verifier.engine.records import Amount, Given, Record, Text, evidence_of, expect, paid

Result = TypeVar("Result")
_CARDS = {160 + 16 * (k // 13) + k % 13 + 1: card for k, card in enumerate(by_suit("SHCD"))}
_EDGES = {"VideoPoker": 1, "VideoPoker99": 1, "VideoPoker98": 2, "VideoPoker96": 4}
_SPOTS = {0: "player", 3: "player-pair"}  # the others' numbers are not confirmed


def _cards(numbers: list[int]) -> list[str]:
    expect(_CARDS.keys() >= set(numbers), "gv")
    return [_CARDS[number] for number in numbers]


class BcSeeds(Struct, rename="camel"):
    server_seed_hash: Text
    client_seed: str
    server_seed: str | None = None


class BcChip(Struct):
    type: int


class Chips(Struct, rename="camel"):
    bet_data: list[BcChip] = []


class BcLog(Struct, Generic[Result], rename="camel"):
    nonce: int
    bet_amount: Amount
    win_amount: Amount
    odds_string: Amount
    gv: Result
    bv: Chips | None = None
    distribute_id: str | int | None = None
    currency_name: str | None = None
    game_name: str | None = None


class BcBet(Record, Generic[Result], rename="camel"):
    seed_history: BcSeeds
    bet_log: BcLog[Result]
    game_name: str | None = None

    def given(self) -> Given:
        seeds, log = self.seed_history, self.bet_log
        return {
            **paid(log.bet_amount, log.win_amount, log.odds_string),
            "bet_id": log.distribute_id,
            "currency": log.currency_name,
            "server_seed": seeds.server_seed or None,
            "commitment": seeds.server_seed_hash,
            "client_seed": seeds.client_seed,
            "nonce": log.nonce,
        }


class BcHands(Struct, rename="camel"):
    initial_hard: list[int]
    player_hard: list[int]
    hold_hard: list[int] | None = None


class BcVideoPoker(BcBet[BcHands]):
    def given(self) -> Given:
        hands = self.bet_log.gv
        deck, held = hands.initial_hard, hands.hold_hard or []
        expect(len(deck) == 10, "initialHard")
        expect(sorted(hands.player_hard) == sorted(held + deck[5 : 10 - len(held)]), "playerHard")
        edge = _EDGES.get(self.game_name or self.bet_log.game_name or "")
        choices = {"edge": edge, "held": _cards(held) or "none"} if edge else {}
        return {**super().given(), **choices, "claimed": _cards(deck)}


class BcCoup(Struct):
    players: list[int]
    bankers: list[int]


class Baccarat(BcBet[BcCoup]):
    def given(self) -> Given:
        coup, chips = self.bet_log.gv, (self.bet_log.bv or Chips()).bet_data
        expect({len(coup.players), len(coup.bankers)} <= {2, 3}, "gv")
        turns = zip_longest(_cards(coup.players), _cards(coup.bankers))
        # The pay rule is for one spot, at the table with a 2% edge.
        is_known = len(chips) == 1 and (self.game_name or "").endswith("98")
        return super().given() | {
            "claimed": [card for turn in turns for card in turn if card],
            "spot": _SPOTS.get(chips[0].type) if is_known else None,
        }


KINDS: dict[str, type[Record]] = {"video-poker": BcVideoPoker, "baccarat": Baccarat}


def _data(record: Mapping[str, Any]) -> dict[str, Any]:
    data = record.get("data")
    if not isinstance(data, dict):
        return {}
    older = data.get("gameData")  # records of 2024 keep the bet a level further down
    return data | older if isinstance(older, dict) else data


def recognises(file: File) -> bool:
    return "betLog" in _data(file.first)


def read(file: File) -> Reading:
    for line, record in file.records:
        data = _data(record)
        yield evidence_of("bcgame", str(data.get("gameUnique", "")), KINDS, line, data)
