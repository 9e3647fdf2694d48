"""Duel's bets, as github.com/ProvablyFair-org captures them."""

from decimal import Decimal
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from games.fair.refusal import Refusal
from verifier.engine.records import Amount, Given, Record, Text, amount, as_text, expect, paid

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
    amount_currency: Amount


def _pair(at: Seed | Placed) -> Given:
    return {"commitment": at.server_seed_hashed, "client_seed": at.client_seed, "nonce": at.nonce}


class Aimed(Placed):
    result: Decimal
    amount_won: Amount
    target: Decimal | None = None
    multiplier: Amount = None

    def given(self) -> Given:
        return _pair(self) | paid(self.amount_currency, self.amount_won, self.multiplier)


class DiceRolled(Aimed):
    bet_type: str | None = None


def _from_hundredths(number: Decimal, field: str) -> Decimal:
    expect(number.is_finite() and 0 <= number <= 10_000 and number == int(number), field)
    return number / 100


class DuelDice(Record):
    response: DiceRolled

    def given(self) -> Given:
        bet = self.response
        return {
            **bet.given(),
            "claimed": _from_hundredths(bet.result, "result"),
            "target": None if bet.target is None else _from_hundredths(bet.target, "target"),
            "condition": bet.bet_type,
        }


class DuelLimbo(Record):
    response: Aimed

    def given(self) -> Given:
        bet = self.response
        # Its last zeros are left off, and with fewer decimals a claim would say less.
        whole, _, part = as_text(bet.result).partition(".")
        return bet.given() | {"claimed": f"{whole}.{part.ljust(6, '0')}", "target": bet.target}


class Opened(Struct):
    mines_count: int
    mines_positions: list[int]
    revealed_positions: list[int]
    amount_currency: Amount
    amount_won: Amount
    no_house_edge_multiplier: Amount = None  # despite its name, the one paid


class DuelMines(Record):
    seed: Seed
    response: Opened

    def given(self) -> Given:
        bet = self.response
        return {
            **_pair(self.seed),
            **paid(bet.amount_currency, bet.amount_won, bet.no_house_edge_multiplier),
            "claimed": bet.mines_positions,
            "mines": bet.mines_count,
            "opened": bet.revealed_positions,
        }


class Dropped(Placed):
    final_slot: int
    rows: int
    win_amount: Amount
    payout_multiplier: Amount


class Risk(Struct):
    risk: str


class DuelPlinko(Record):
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


class KenoDrawn(Struct):
    drawn_numbers: list[int]
    selected_positions: list[int]
    difficulty: Level
    amount_currency: Amount
    amount_won: Amount
    multiplier: Amount


class DuelKeno(Record):
    seed: Seed
    response: KenoDrawn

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
    amount_currency: Amount
    amount_won: Amount
    no_house_edge_multiplier: Amount = None  # despite its name, the one paid


class Beef(Record):
    seed: Seed
    response: Walked

    def given(self) -> Given:
        bet, walked = self.response, self.response.current_step
        money = paid(bet.amount_currency, bet.amount_won, bet.no_house_edge_multiplier)
        # We have seen no lost bet, so do not know that its fatal tile counts as walked.
        is_told = amount(bet.amount_won) or set(walked) & set(bet.mines_positions)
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
    amount_coins: Amount


class Held(Struct):
    held_cards: list[str]


class DuelHands(Struct):
    initial_cards: list[str]
    final_cards: list[str]
    multiplier: Amount
    amount_won: Amount


class PokerDraw(Exchange[Held]):
    response: DuelHands


class DuelVideoPoker(Record):
    seed: Seed
    deal: Exchange[Coins]
    draw: PokerDraw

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


class DuelHand(Struct):
    cards: list[Card]


class DuelSeat(Struct):
    hands: list[DuelHand]

    def cards(self) -> list[str]:
        if len(self.hands) > 1:
            raise Refusal.of("split", "The order of a split hand's cards in it is not known.")
        cards = [card.rank + card.suit for hand in self.hands for card in hand.cards]
        expect(len(cards) >= 2, "cards")
        return cards


class SideBet(Struct):
    amount_won: Amount


class DuelTable(Struct):
    player: DuelSeat
    dealer: DuelSeat
    side_bet_results: dict[str, SideBet | None]


class DuelBlackjack(Placed, Record):
    """The hand alone: what its side bets won is taken off the payout."""

    amount_won: Amount
    final: DuelTable
    actions: list[str]

    def given(self) -> Given:
        player, dealer = self.final.player.cards(), self.final.dealer.cards()
        aside = [bet.amount_won for bet in self.final.side_bet_results.values() if bet]
        won = [each for each in map(amount, (self.amount_won, *aside)) if each is not None]
        return {
            **_pair(self),
            **paid(self.amount_currency, won[0] - sum(won[1:]) if len(won) > len(aside) else None),
            "claimed": [player[0], dealer[0], player[1], dealer[1], *player[2:], *dealer[2:]],
            "actions": [action for action in self.actions if action != "no_insurance"],
        }


class Shared(Struct, rename="camel"):
    server_seed: Text
    server_seed_hash: Text
    drand_round_id: int
    drand_randomness: Text
    amount_won: Amount

    def given(self, stake: Amount) -> Given:
        return {
            **paid(stake, self.amount_won),
            "server_seed": self.server_seed,
            "commitment": self.server_seed_hash,
            "beacon": self.drand_randomness,
            "beacon_round": self.drand_round_id,
        }


class Crashed(Shared):
    crash_point: Decimal


class DuelTarget(Struct):
    amount: Amount
    auto_cashout: Decimal


class Crash(Record):
    request: DuelTarget
    result: Crashed

    def given(self) -> Given:
        told = {"claimed": self.result.crash_point, "target": self.request.auto_cashout}
        return {**self.result.given(self.request.amount), **told}


class Landed(Shared):
    position: int


class Coin(Struct):
    amount: Amount
    coin: str


class CastleRoulette(Record):
    request: Coin
    result: Landed

    def given(self) -> Given:
        told = {"claimed": self.result.position, "coin": _COINS.get(self.request.coin)}
        return {**self.result.given(self.request.amount), **told}


KINDS: dict[str, type[Record]] = {
    "dice": DuelDice,
    "limbo": DuelLimbo,
    "mines": DuelMines,
    "plinko": DuelPlinko,
    "keno": DuelKeno,
    "beef": Beef,
    "video-poker": DuelVideoPoker,
    "blackjack": DuelBlackjack,
    "crash": Crash,
    "castle-roulette": CastleRoulette,
}
