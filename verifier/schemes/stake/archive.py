"""Stake's bet archive as evidence. Only the fields typed here are read, and none is personal."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct

from games.fair.messages import Message
from games.fair.refusal import Refusal, quoted
from verifier.engine.evidence import Evidence, JsonRecords, Medium, Origin, Reading, Remark
from verifier.engine.records import as_text
from verifier.engine.typed import typed
from verifier.schemes.stake import chain_bets, slot_states, states
from verifier.schemes.stake.states import Amounts, Given, Paid

# Files start in mid-pair and miss days, so a hole in the nonces is only worth a note.
ARCHIVE = Medium(missing_nonces="note")


class Bet(Struct, rename="camel"):
    id: Annotated[str, Meta(min_length=1)] | int
    type: str
    game_name: str = ""


class Position(Struct, rename="camel"):
    server_seed_hash: Annotated[str, Meta(min_length=1)]
    client_seed: str
    nonce: int


# By the game's slug: the key of its state, and what that holds.
STATES: dict[str, tuple[str, type[states.State]]] = {
    "dice": ("stateDice", states.Dice),
    "limbo": ("stateLimbo", states.Limbo),
    "hilo": ("stateHilo", states.Hilo),
    "mines": ("stateMines", states.Mines),
    "keno": ("stateKeno", states.Keno),
    "plinko": ("statePlinko", states.Plinko),
    "wheel": ("stateWheel", states.Wheel),
    "roulette": ("stateRoulette", states.Roulette),
    "diamonds": ("stateDiamonds", states.Diamonds),
    "blackjack": ("stateBlackjack", states.Blackjack),
    "dragon-tower": ("stateDragonTower", states.Tower),
    "video-poker": ("stateVideoPoker", states.VideoPoker),
    "scarab-spin": ("stateSlots", slot_states.Scarab),
    "tome-of-life": ("stateSlotsTomeOfLife", slot_states.Tome),
    "blue-samurai": ("stateSlotsSamurai", slot_states.Samurai),
}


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
            given |= {"stake": as_text(amounts.amount), "payout": as_text(amounts.payout)}
        try:
            bet = typed(raw, Bet)
            bet_id, game = str(bet.id), bet.game_name.strip().lower().replace(" ", "-")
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
        given |= {name: as_text(value) for name, value in chain_bets.given(raw).items()}
        return None
    why = Message(
        "other_type", "Bets of type {kind} have no seeds.", kind=quoted(bet.type.strip().lower())
    )
    return Remark("gap", why.code, why)


def _casino(raw: Mapping[str, object], game: str, given: Given) -> Remark | None:
    """Adds to `given` as far as it gets: a bet that cannot be recomputed still uses up a nonce."""
    at = typed(raw, Position, strict=False)
    given |= {"commitment": at.server_seed_hash, "client_seed": at.client_seed, "nonce": at.nonce}
    if raw.get("active") is True:
        why = Message("open", "This bet was still being played, so it is not checked.")
        return Remark("gap", why.code, why)
    if game not in STATES:
        why = Message("unknown_game", "The results of {game} cannot be read.", game=quoted(game))
        return Remark("gap", why.code, why)
    paid = typed(raw, Paid, strict=False)
    key, kind = STATES[game]
    state = typed(raw.get(key), kind, strict=False)
    said = {"stake": paid.amount, "payout": paid.payout, "multiplier": paid.payout_multiplier}
    given |= {name: as_text(value) for name, value in (said | state.given()).items()}
    return state.fault(paid)
