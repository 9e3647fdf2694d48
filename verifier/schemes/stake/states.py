"""What each game's bets hold in Stake's archive, under the verifier's names."""

from collections.abc import Sequence, Sized
from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.engine.evidence import Remark
from verifier.engine.parts.cards import BY_RANK
from verifier.engine.records import Amount, Given, as_text

Card = Annotated[int, Meta(ge=0, le=51)]
# Among blackjack's actions, but not the player's. `bust` also marks a loss to a natural.
_LABELS = ("deal", "full", "blackjack", "push", "bust")


class Paid(Struct, rename="camel"):
    amount: Amount = None
    payout: Amount = None
    payout_multiplier: Amount = None


class ChainBet(Struct, rename="camel"):
    """At crash or slide. It names its round and its salt, and no hash or result."""

    seed: str
    seed_number: int
    cashout_at: Decimal
    result: Literal["autocashout", "busted", "stopped"]
    payout_multiplier: Decimal

    def given(self) -> Given:
        ending: Given = {"status": "lost" if self.result == "busted" else "won"}
        if self.result == "stopped" and self.payout_multiplier.is_finite():
            # Only the multiplier records the moment of a cash-out by hand, and none is before 1.00.
            ending = {"cashed_at": max(self.payout_multiplier, Decimal(1))}
        bet = {"round": self.seed_number, "salt": self.seed, "target": self.cashout_at}
        return {**ending, **bet, "multiplier": self.payout_multiplier}


class BetState(Struct, rename="camel"):
    def given(self) -> Given:
        """The result as `claimed`, and the player's choices, under the verifier's names."""
        raise NotImplementedError

    def fault(self, paid: Paid) -> Remark | None:
        """Where the record contradicts itself."""
        return None


class StakeDice(BetState):
    result: Decimal
    target: Decimal
    condition: str

    def given(self) -> Given:
        return {"claimed": self.result, "target": self.target, "condition": self.condition}


class StakeLimbo(BetState):
    result: Decimal
    multiplier_target: Decimal

    def given(self) -> Given:
        return {"claimed": self.result, "target": self.multiplier_target}


class Guess(Struct, rename="camel"):
    card: Card
    guess: str = ""
    payout_multiplier: Decimal | None = None


class Hilo(BetState):
    rounds: list[Guess]
    start_card: Card  # the player chooses it, so it is no draw

    def given(self) -> Given:
        return {
            "claimed": _named([each.card for each in self.rounds]),
            "start": BY_RANK[self.start_card],
            "guesses": [each.guess for each in self.rounds],
        } | _running(self.rounds)


class Tile(Struct, rename="camel"):
    field: int
    payout_multiplier: Decimal | None = None


class StakeMines(BetState):
    mines_count: int
    mines: list[int] = field(name="_mines")
    rounds: list[Tile] = []

    def given(self) -> Given:
        expect(self.mines, self.mines_count)
        return {
            "claimed": self.mines,
            "mines": self.mines_count,
            "opened": [each.field for each in self.rounds],
        } | _running(self.rounds)


class StakeKeno(BetState):
    """The archive counts its numbers from 0."""

    drawn_numbers: list[int]
    selected_numbers: list[int] = []
    risk: str = ""

    def given(self) -> Given:
        expect(self.drawn_numbers, 10)
        drawn, picks = (
            [n + 1 for n in each] for each in (self.drawn_numbers, self.selected_numbers)
        )
        return {"claimed": drawn, "picks": picks, "risk": self.risk}


class StakePlinko(BetState):
    path: list[str] | str
    rows: int
    risk: str = ""

    def given(self) -> Given:
        expect(self.path, self.rows)
        return {"claimed": self.path, "rows": self.rows, "risk": self.risk}


class StakeWheel(BetState):
    result: int
    segments: int
    risk: str = ""

    def given(self) -> Given:
        return {"claimed": self.result, "segments": self.segments, "risk": self.risk}


class StakeChip(Struct):
    value: str
    amount: Decimal


class Roulette(BetState):
    result: int
    numbers: list[StakeChip] = []
    colors: list[StakeChip] = []
    parities: list[StakeChip] = []
    ranges: list[StakeChip] = []
    rows: list[StakeChip] = []

    def given(self) -> Given:
        chips = (*self.numbers, *self.colors, *self.parities, *self.ranges, *self.rows)
        return {"claimed": self.result, "chips": [f"{c.value}:{as_text(c.amount)}" for c in chips]}


class Diamonds(BetState):
    hand: list[str]

    def given(self) -> Given:
        expect(self.hand, 5)
        return {"claimed": self.hand}


class Tower(BetState):
    eggs: list[list[int]] = field(name="_rounds")
    difficulty: str
    tiles_selected: list[int]
    played_rounds: list[list[int]] = []

    def given(self) -> Given:
        expect(self.eggs, 9)
        if not all((*self.eggs, *self.played_rounds)):
            raise Refusal.of("empty_row", "A row of its tower has no egg.")
        rows = [" ".join(map(str, row)) for row in self.eggs]
        return {"claimed": rows, "difficulty": self.difficulty, "chosen": self.tiles_selected}

    def fault(self, paid: Paid) -> Remark | None:
        if all(set(a) == set(b) for a, b in zip(self.played_rounds, self.eggs, strict=False)):
            return None
        why = Message("other_rows", "The rows that were played are not those that were drawn.")
        return Remark("failure", "outcome", why)


class StakeVideoPoker(BetState):
    initial_hand: list[Card]
    remaining: list[Card] = field(name="_remaining")
    player_hand: list[Card]

    def held(self) -> list[int]:
        return [a for a, b in zip(self.initial_hand, self.player_hand, strict=True) if a == b]

    def given(self) -> Given:
        for hand in (self.initial_hand, self.remaining, self.player_hand):
            expect(hand, 5)
        drawn = _named(self.initial_hand + self.remaining)
        return {"claimed": drawn, "held": _named(self.held()) or "none"}

    def fault(self, paid: Paid) -> Remark | None:
        spare, held = iter(self.remaining), self.held()
        if self.player_hand == [
            each if each in held else next(spare) for each in self.initial_hand
        ]:
            return None
        why = Message("other_hand", "The cards that replaced the discards are not the next drawn.")
        return Remark("failure", "outcome", why)


class StakeHand(Struct):
    cards: Annotated[list[Card], Meta(min_length=1)]
    actions: list[str] = []


class StakeBlackjack(BetState):
    player: Annotated[list[StakeHand], Meta(min_length=1)]
    dealer: tuple[StakeHand]
    hole: Card = field(name="_hole")

    def given(self) -> Given:
        dealer, first = self.dealer[0].cards, self.player[0]
        mine = [hand.cards[0] for hand in self.player]
        mine += [card for hand in self.player for card in hand.cards[1:]]
        if len(mine) < 2 * len(self.player):
            raise Refusal.of("short_hand", "A hand of its player has fewer than two cards.")
        given: Given = {
            "claimed": _named([*mine[:2], dealer[0], self.hole, *mine[2:], *dealer[2:]]),
            "actions": [each for each in first.actions if each not in _LABELS],
        }
        if len(self.player) > 1:
            given["hands"] = [
                " ".join(_named(hand.cards) + (["double"] if "double" in hand.actions else []))
                for hand in self.player
            ]
        return given

    def fault(self, paid: Paid) -> Remark | None:
        if self.dealer[0].cards[1:2] in ([], [self.hole]):  # it stays hidden from a bust player
            return None
        why = Message("other_hole", "The dealer's second card is not the hole card that was drawn.")
        return Remark("failure", "outcome", why)


def _named(cards: list[int]) -> list[str]:
    return [BY_RANK[card] for card in cards]


def _running(moves: Sequence[Guess | Tile]) -> Given:
    listed = [each.payout_multiplier for each in moves if each.payout_multiplier is not None]
    return {"running": listed} if listed else {}


def expect(entries: Sized, size: int) -> None:
    if len(entries) != size:
        raise Refusal.of(
            "wrong_size",
            "Its result should have {size} entries, and has {given:,}.",
            size=size,
            given=len(entries),
        )
