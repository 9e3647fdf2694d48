"""Duel's bets, as github.com/ProvablyFair-org captures them."""

from decimal import Decimal
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from games.fair.refusal import Refusal
from verifier.engine.records import Given, Record, Text, expect, paid

T = TypeVar("T")
Level = Literal[1, 2, 3, 4]
_COINS = {"two": 2, "four": 4, "eight": 8, "sixteen": 16, "twenty_four": 24, "forty_eight": 48}


class Seed(Struct, rename="camel"):
    server_seed_hashed: Text
    client_seed: str
    nonce: int


class Placed(Struct):
    server_seed_hashed: Text
    client_seed: str
    nonce: int
    amount_currency: Decimal


def _pair(at: Seed | Placed) -> Given:
    return {"commitment": at.server_seed_hashed, "client_seed": at.client_seed, "nonce": at.nonce}


class Rolled(Placed):
    result: Decimal
    amount_won: Decimal


class Dice(Record):
    response: Rolled

    def given(self) -> Given:
        bet = self.response
        return _pair(bet) | paid(bet.amount_currency, bet.amount_won) | {"claimed": bet.result}


class Dropped(Placed):
    final_slot: int
    rows: int
    win_amount: Decimal
    payout_multiplier: Decimal


class Risk(Struct):
    risk: str


class Plinko(Record):
    request: Risk
    response: Dropped

    def given(self) -> Given:
        bet = self.response
        return {
            **_pair(bet),
            **paid(bet.amount_currency, bet.win_amount, bet.payout_multiplier),
            "claimed": bet.final_slot,
            "rows": bet.rows,
            "risk": self.request.risk,
        }


class Drawn(Struct):
    drawn_numbers: list[int]
    selected_positions: list[int]
    difficulty: Level
    amount_currency: Decimal
    amount_won: Decimal
    multiplier: Decimal


class Keno(Record):
    seed: Seed
    response: Drawn

    def given(self) -> Given:
        bet = self.response
        expect(len(bet.drawn_numbers) == 10, "drawn_numbers")
        return {
            **_pair(self.seed),
            **paid(bet.amount_currency, bet.amount_won, bet.multiplier),
            "claimed": bet.drawn_numbers,
            "picks": bet.selected_positions,
            "risk": ("classic", "low", "medium", "high")[bet.difficulty - 1],
        }


class Walked(Struct):
    mines_positions: list[int]
    difficulty_level: Level
    current_step: list[int]
    amount_currency: Decimal
    amount_won: Decimal
    no_house_edge_multiplier: Decimal | None = None  # despite its name, the one paid


class Beef(Record):
    seed: Seed
    response: Walked

    def given(self) -> Given:
        bet, walked = self.response, self.response.current_step
        money = paid(bet.amount_currency, bet.amount_won, bet.no_house_edge_multiplier)
        # We have seen no lost bet, so do not know that its fatal tile counts as walked.
        is_told = bet.amount_won or set(walked) & set(bet.mines_positions)
        return {
            **_pair(self.seed),
            **money,
            "claimed": bet.mines_positions,
            "difficulty": ("easy", "medium", "hard", "expert")[bet.difficulty_level - 1],
            "steps": len(walked) if is_told else None,
        }


class Exchange(Struct, Generic[T]):
    request: T


class Coins(Struct):
    amount_coins: Decimal


class Held(Struct):
    held_cards: list[str]


class Hands(Struct):
    initial_cards: list[str]
    final_cards: list[str]
    multiplier: Decimal
    amount_won: Decimal


class Draw(Exchange[Held]):
    response: Hands


class VideoPoker(Record):
    seed: Seed
    deal: Exchange[Coins]
    draw: Draw

    def given(self) -> Given:
        bet, held = self.draw.response, self.draw.request.held_cards
        drawn = [card for card in bet.final_cards if card not in held]
        expect(len(bet.initial_cards) == len(bet.final_cards) == len(drawn + held) == 5, "draw")
        return {
            **_pair(self.seed),
            **paid(self.deal.request.amount_coins, bet.amount_won, bet.multiplier),
            "claimed": bet.initial_cards + drawn,
            "held": held or "none",
        }


class Card(Struct):
    rank: Text
    suit: Text


class Hand(Struct):
    cards: list[Card]


class Seat(Struct):
    hands: list[Hand]

    def cards(self) -> list[str]:
        if len(self.hands) > 1:
            raise Refusal.of("split", "The order of a split hand's cards in it is not known.")
        cards = [card.rank + card.suit for hand in self.hands for card in hand.cards]
        expect(len(cards) >= 2, "cards")
        return cards


class SideBet(Struct):
    amount_won: Decimal


class Table(Struct):
    player: Seat
    dealer: Seat
    side_bet_results: dict[str, SideBet | None]


class Blackjack(Record):
    """The hand alone: what its side bets won is taken off the payout."""

    server_seed_hashed: Text
    client_seed: str
    nonce: int
    amount_currency: Decimal
    amount_won: Decimal
    final: Table
    actions: list[str]

    def given(self) -> Given:
        player, dealer = self.final.player.cards(), self.final.dealer.cards()
        aside = [bet.amount_won for bet in self.final.side_bet_results.values() if bet]
        for amount in (self.amount_won, *aside):
            paid(self.amount_currency, amount)
        return {
            **_pair(Seed(self.server_seed_hashed, self.client_seed, self.nonce)),
            **paid(self.amount_currency, self.amount_won - sum(aside)),
            "claimed": [player[0], dealer[0], player[1], dealer[1], *player[2:], *dealer[2:]],
            "actions": [action for action in self.actions if action != "no_insurance"],
        }


class Shared(Struct, rename="camel"):
    server_seed: Text
    server_seed_hash: Text
    drand_round_id: int
    drand_randomness: Text
    amount_won: Decimal

    def given(self, stake: Decimal) -> Given:
        return {
            **paid(stake, self.amount_won),
            "server_seed": self.server_seed,
            "commitment": self.server_seed_hash,
            "beacon": self.drand_randomness,
            "beacon_round": self.drand_round_id,
        }


class Crashed(Shared):
    crash_point: Decimal


class Target(Struct):
    amount: Decimal
    auto_cashout: Decimal


class Crash(Record):
    request: Target
    result: Crashed

    def given(self) -> Given:
        told = {"claimed": self.result.crash_point, "target": self.request.auto_cashout}
        return {**self.result.given(self.request.amount), **told}


class Landed(Shared):
    position: int


class Coin(Struct):
    amount: Decimal
    coin: str


class CastleRoulette(Record):
    request: Coin
    result: Landed

    def given(self) -> Given:
        told = {"claimed": self.result.position, "coin": _COINS.get(self.request.coin)}
        return {**self.result.given(self.request.amount), **told}


KINDS: dict[str, type[Record]] = {
    "dice": Dice,
    "plinko": Plinko,
    "keno": Keno,
    "beef": Beef,
    "video-poker": VideoPoker,
    "blackjack": Blackjack,
    "crash": Crash,
    "castle-roulette": CastleRoulette,
}
