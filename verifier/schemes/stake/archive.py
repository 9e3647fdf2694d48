"""Stake's bet archive as evidence. Only the fields typed here are read, and none is personal."""

from collections.abc import Mapping, Sized
from contextlib import suppress
from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct, field

from games.fair.messages import Message
from games.fair.refusal import Refusal, quoted
from verifier.engine.evidence import Evidence, JsonRecords, Medium, Origin, Reading, Remark
from verifier.engine.typed import typed
from verifier.schemes.stake import chain_bets
from verifier.schemes.stake.games import CARDS

# Files start in mid-pair and miss days, so a hole in the nonces is only worth a note.
ARCHIVE = Medium(missing_nonces="note")

Card = Annotated[int, Meta(ge=0, le=51)]
Given = dict[str, object]


class Bet(Struct, rename="camel"):
    id: Annotated[str, Meta(min_length=1)] | int
    type: str
    game_name: str = ""


class Amounts(Struct, rename="camel"):
    amount: Decimal
    payout: Decimal


class Position(Struct, rename="camel"):
    server_seed_hash: Annotated[str, Meta(min_length=1)]
    client_seed: str
    nonce: int


class Paid(Amounts):
    payout_multiplier: Decimal


class State(Struct, rename="camel"):
    def given(self) -> Given:
        """The result as `claimed`, and the player's choices, under the verifier's names."""
        raise NotImplementedError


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


class Guess(Struct):
    card: Card
    guess: str = ""


class Hilo(State):
    rounds: list[Guess]
    start_card: Card  # the player chooses it, so it is no draw

    def given(self) -> Given:
        cards, guesses = (
            [CARDS[each.card] for each in self.rounds],
            [each.guess for each in self.rounds],
        )
        return {"claimed": cards, "start": CARDS[self.start_card], "guesses": guesses}


class Tile(Struct):
    field: int


class Mines(State):
    mines_count: int
    mines: list[int] = field(name="_mines")
    rounds: list[Tile] = []

    def given(self) -> Given:
        _expect(self.mines, self.mines_count)
        return {
            "claimed": self.mines,
            "mines": self.mines_count,
            "opened": [each.field for each in self.rounds],
        }


class Keno(State):
    """The archive counts its numbers from 0."""

    drawn_numbers: list[int]
    selected_numbers: list[int] = []
    risk: str = ""

    def given(self) -> Given:
        _expect(self.drawn_numbers, 10)
        drawn, picks = (
            [n + 1 for n in each] for each in (self.drawn_numbers, self.selected_numbers)
        )
        return {"claimed": drawn, "picks": picks, "risk": self.risk}


class Plinko(State):
    path: list[str] | str
    rows: int
    risk: str = ""

    def given(self) -> Given:
        _expect(self.path, self.rows)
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
        return {"claimed": self.result, "chips": [f"{c.value}:{_text(c.amount)}" for c in chips]}


class Diamonds(State):
    hand: list[str]

    def given(self) -> Given:
        _expect(self.hand, 5)
        return {"claimed": self.hand}


STATES = {kind.__name__.lower(): kind for kind in State.__subclasses__()}


def _expect(entries: Sized, size: int) -> None:
    if len(entries) != size:
        raise Refusal.of(
            "wrong_size",
            "Its result should have {size} entries, and has {given:,}.",
            size=size,
            given=len(entries),
        )


def _text(value: object) -> str:
    """As a person would enter it: no exponent, and no more digits than a field takes."""
    if isinstance(value, list):
        return ",".join(map(_text, value))
    if not isinstance(value, Decimal):
        return str(value)
    if not (value.is_finite() and 0 <= value < 10**20):
        raise Refusal.of("not_a_number", "A number should be from 0 to 10^20.")
    return f"{value:.20f}"[:24].rstrip("0").rstrip(".")


def _bet(record: Mapping[str, object]) -> Mapping[str, object]:
    data = record.get("data")
    return data if isinstance(data, dict) else record


def recognises(record: Mapping[str, object]) -> bool:
    bet = _bet(record)
    return (
        "serverSeedHash" in bet
        or bet.get("type") in ("casino", "sportsbook")
        or {"id", "type", "amount"} <= bet.keys()
        or {"user_id", "created_at", "data"} <= record.keys()
    )


def read(records: JsonRecords) -> Reading:
    for line, record in records:
        raw, given, bet_id, game = _bet(record), Given(), "", ""
        with suppress(Refusal):  # every bet counts in the totals, whatever else it is
            amounts = typed(raw, Amounts, strict=False)
            given |= {"stake": _text(amounts.amount), "payout": _text(amounts.payout)}
        try:
            bet = typed(raw, Bet)
            bet_id, game = str(bet.id), bet.game_name.strip().lower()
            remark = (
                _casino(raw, game, given)
                if bet.type.strip().lower() == "casino"
                else _other(raw, bet, given)
            )
        except Refusal as refusal:
            why = Message("damaged", "This bet is damaged. {why}", why=refusal.message)
            remark = Remark("gap", why.code, why)
        evidence = Evidence.of("stake", game, {name: str(text) for name, text in given.items()})
        evidence.origin, evidence.remark = Origin(ARCHIVE, line, bet_id), remark
        evidence.currency = currency if isinstance(currency := raw.get("currency"), str) else ""
        yield evidence


def _other(raw: Mapping[str, object], bet: Bet, given: Given) -> Remark | None:
    if bet.type.strip().lower() in chain_bets.TYPES:
        given |= {name: _text(value) for name, value in chain_bets.given(raw).items()}
        return None
    why = Message(
        "other_type", "Bets of type {kind} have no seeds.", kind=quoted(bet.type.strip().lower())
    )
    return Remark("gap", why.code, why)


def _casino(raw: Mapping[str, object], game: str, given: Given) -> Remark | None:
    """Adds to `given` as far as it gets: a bet that cannot be recomputed still uses up a nonce."""
    at = typed(raw, Position, strict=False)
    given |= {"commitment": at.server_seed_hash, "client_seed": at.client_seed, "nonce": at.nonce}
    if game not in STATES:
        why = Message("unknown_game", "The results of {game} cannot be read.", game=quoted(game))
        return Remark("gap", why.code, why)
    paid = typed(raw, Paid, strict=False)
    state = typed(raw.get(f"state{game.capitalize()}"), STATES[game], strict=False)
    said = {"stake": paid.amount, "payout": paid.payout, "multiplier": paid.payout_multiplier}
    given |= {name: _text(value) for name, value in (said | state.given()).items()}
    return None
