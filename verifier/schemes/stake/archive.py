"""Stake's bet archive as evidence. Only the fields typed here are read, and none is personal."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from games.fair.messages import Message
from games.fair.refusal import Refusal, quoted
from verifier.engine import dates
from verifier.engine.evidence import Evidence, Medium, Origin, Reading, Remark
from verifier.engine.file_reader import File
from verifier.engine.records import OPEN, Text, amount_text, amounts, as_text
from verifier.engine.typed_json import typed
from verifier.schemes.stake import slot_states, states
from verifier.schemes.stake.states import ChainBet, Paid

# Files start in mid-pair and miss days, so a hole in the nonces is only worth a note.
ARCHIVE = Medium(missing_nonces="note")


class ArchivedBet(Struct, rename="camel"):
    id: Text | int
    type: str
    game_name: str = ""


class Position(Struct, rename="camel"):
    server_seed_hash: Text
    client_seed: str
    nonce: int


# By the game's slug: the key of its state, and what that holds.
STATES: dict[str, tuple[str, type[states.BetState]]] = {
    "dice": ("stateDice", states.StakeDice),
    "limbo": ("stateLimbo", states.StakeLimbo),
    "hilo": ("stateHilo", states.Hilo),
    "mines": ("stateMines", states.StakeMines),
    "keno": ("stateKeno", states.StakeKeno),
    "plinko": ("statePlinko", states.StakePlinko),
    "wheel": ("stateWheel", states.StakeWheel),
    "roulette": ("stateRoulette", states.Roulette),
    "diamonds": ("stateDiamonds", states.Diamonds),
    "blackjack": ("stateBlackjack", states.StakeBlackjack),
    "dragon-tower": ("stateDragonTower", states.Tower),
    "video-poker": ("stateVideoPoker", states.StakeVideoPoker),
    "scarab-spin": ("stateSlots", slot_states.Scarab),
    "tome-of-life": ("stateSlotsTomeOfLife", slot_states.Tome),
    "blue-samurai": ("stateSlotsSamurai", slot_states.Samurai),
}


def _bet(record: Mapping[str, object]) -> Mapping[str, object]:
    data = record.get("data")
    return data if isinstance(data, dict) else record


def recognises(file: File) -> bool:
    bet = _bet(file.first)
    return (
        any(key in bet for key, _ in STATES.values())
        or bet.get("type") in ("casino", "sportsbook")
        or {"id", "type", "amount"} <= bet.keys()
        or {"user_id", "created_at", "data"} <= file.first.keys()
    )


def read(file: File) -> Reading:
    for line, record in file.records:
        raw, bet_id, game = _bet(record), "", ""
        # Every bet counts in the totals, whatever else it is.
        given = amounts(stake=raw.get("amount"), payout=raw.get("payout"))
        try:
            bet = typed(raw, ArchivedBet)
            bet_id, game = str(bet.id), bet.game_name.strip().lower().replace(" ", "-")
            remark = _add_bet(raw, bet.type.strip().lower(), game, given)
        except Refusal as refusal:
            why = Message("damaged", "This bet is damaged. {why}", why=refusal.message)
            remark = Remark.of("gap", why)
        evidence = Evidence.of("stake", game, given)
        at = dates.read(raw.get("createdAt") or record.get("created_at"))
        evidence.origin = Origin(ARCHIVE, line, bet_id, at=at, bet_number=_text(raw.get("iid")))
        evidence.remark, evidence.currency = remark, _text(raw.get("currency"))
        evidence.game_name = _text(raw.get("gameName"))
        # No check needs these two, so a bet without them is not a damaged one.
        evidence.dollars = amount_text(raw.get("value"))
        evidence.declared_cost = amount_text(raw.get("expectedAmount"))
        yield evidence


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


@lru_cache(16)
def _seedless(kind: str) -> Remark:
    why = Message("other_type", "Bets of type {kind} have no seeds.", kind=quoted(kind))
    return Remark.of("gap", why)


def _add_bet(
    raw: Mapping[str, object], kind: str, game: str, given: dict[str, str]
) -> Remark | None:
    """Adds to `given` as far as it gets: a bet that cannot be recomputed still uses up a nonce."""
    if kind == "casino":
        at = typed(raw, Position, strict=False)
        given |= {"commitment": at.server_seed_hash, "client_seed": at.client_seed}
        given["nonce"] = str(at.nonce)
    if raw.get("active") is True:
        return Remark.of("gap", OPEN)
    if kind in ("crash", "slide"):
        said = typed(raw, ChainBet, strict=False).given()
        given |= {name: as_text(value) for name, value in said.items()}
        return None
    if kind != "casino":
        if _text(raw.get("status")).startswith(("cancel", "reject")):
            given["status"] = "void"
        return _seedless(kind)
    if game not in STATES:
        why = Message("unknown_game", "The results of {game} cannot be read.", game=quoted(game))
        return Remark.of("gap", why)
    key, layout = STATES[game]
    state = typed(raw.get(key), layout, strict=False)
    given |= amounts(multiplier=raw.get("payoutMultiplier"))
    given |= {name: as_text(value) for name, value in state.given().items()}
    return state.fault(typed(raw, Paid))
