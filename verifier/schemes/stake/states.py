"""What each game's bets hold in Stake's archive, under the verifier's names."""

from collections.abc import Sequence, Sized
from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct, field

from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.engine.evidence import Remark
from verifier.engine.records import as_text
from verifier.schemes.stake.stream import CARDS

Card = Annotated[int, Meta(ge=0, le=51)]
Given = dict[str, object]
# Among blackjack's actions, but not the player's. `bust` also marks a loss to a natural.
_LABELS = ("deal", "full", "blackjack", "push", "bust")


class Amounts(Struct, rename="camel"):
    amount: Decimal
    payout: Decimal


class Paid(Amounts):
    payout_multiplier: Decimal


class State(Struct, rename="camel"):
    def given(self) -> Given:
        """The result as `claimed`, and the player's choices, under the verifier's names."""
        raise NotImplementedError

    def fault(self, paid: Paid) -> Remark | None:
        """Where the record contradicts itself."""
        return None


class Dice(State):
    result: Decimal
    target: Decimal
    condition: str

    def given(self) -> Given:
        return {"claimed": self.result, "target": self.target, "condition": self.condition}


class Limbo(State):
    result: Decimal
    multiplier_target: Decimal

    def given(self) -> Given:
        return {"claimed": self.result, "target": self.multiplier_target}


class Guess(Struct, rename="camel"):
    card: Card
    guess: str = ""
    payout_multiplier: Decimal | None = None


class Hilo(State):
    rounds: list[Guess]
    start_card: Card  # the player chooses it, so it is no draw

    def given(self) -> Given:
        cards, guesses = (
            [CARDS[each.card] for each in self.rounds],
            [each.guess for each in self.rounds],
        )
        return {"claimed": cards, "start": CARDS[self.start_card], "guesses": guesses} | _running(
            self.rounds
        )


class Tile(Struct, rename="camel"):
    field: int
    payout_multiplier: Decimal | None = None


class Mines(State):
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


class Keno(State):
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


class Plinko(State):
    path: list[str] | str
    rows: int
    risk: str = ""

    def given(self) -> Given:
        expect(self.path, self.rows)
        return {"claimed": self.path, "rows": self.rows, "risk": self.risk}


class Wheel(State):
    result: int
    segments: int
    risk: str = ""

    def given(self) -> Given:
        return {"claimed": self.result, "segments": self.segments, "risk": self.risk}


class Chip(Struct):
    value: str
    amount: Decimal


class Roulette(State):
    result: int
    numbers: list[Chip] = []
    colors: list[Chip] = []
    parities: list[Chip] = []
    ranges: list[Chip] = []
    rows: list[Chip] = []

    def given(self) -> Given:
        chips = (*self.numbers, *self.colors, *self.parities, *self.ranges, *self.rows)
        return {"claimed": self.result, "chips": [f"{c.value}:{as_text(c.amount)}" for c in chips]}


class Diamonds(State):
    hand: list[str]

    def given(self) -> Given:
        expect(self.hand, 5)
        return {"claimed": self.hand}


class Tower(State):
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


class VideoPoker(State):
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


class Hand(Struct):
    cards: Annotated[list[Card], Meta(min_length=1)]
    actions: list[str] = []


class Blackjack(State):
    player: Annotated[list[Hand], Meta(min_length=1)]
    dealer: tuple[Hand]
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
                " ".join(_named(hand.cards) + ["double"] * ("double" in hand.actions))
                for hand in self.player
            ]
        return given

    def fault(self, paid: Paid) -> Remark | None:
        if self.dealer[0].cards[1:2] in ([], [self.hole]):  # it stays hidden from a bust player
            return None
        why = Message("other_hole", "The dealer's second card is not the hole card that was drawn.")
        return Remark("failure", "outcome", why)


def _named(cards: list[int]) -> list[str]:
    return [CARDS[card] for card in cards]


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
