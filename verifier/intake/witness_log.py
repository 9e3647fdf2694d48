"""A browser's witness log as typed events. A null means that the browser did not see that value."""

from typing import IO, Any

import msgspec
from msgspec import Struct

from games.fair import budget
from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.engine.evidence import CutShort, Unreadable
from verifier.engine.typed import typed
from verifier.intake.opening import Allowance, open_text

FORMAT, VERSION = "fairhand-witness", 1
Plain = dict[str, str | int | None]


class Event(Struct, kw_only=True):
    at: str | None = None


class PairShown(Event, kw_only=True):
    commitment: str
    next_commitment: str
    client_seed: str


class Opening(Event, kw_only=True):
    commitment: str
    announced: str
    client_seed: str | None = None
    closed: str | None = None


class OfRound(Event, kw_only=True):
    id: str
    commitment: str
    game: str
    nonce: int


class Bet(OfRound, kw_only=True):
    terms: Plain
    params: Plain
    stake: str | None = None
    logs_requests: bool = False


class Move(Event, kw_only=True):
    id: str
    step: int
    move: str


class Shown(OfRound, kw_only=True):
    outcomes: list[str]
    status: str
    multiplier: str | None = None
    payout: str | None = None


class ChainShown(Event, kw_only=True):
    terminating_hash: str
    salt: str
    first_round: int
    last_round: int


class OfCrashBet(Event, kw_only=True):
    id: str
    table: str
    round: int


class CrashBet(OfCrashBet, kw_only=True):
    stake: str | None = None
    target: str | None = None
    seed: str | None = None
    promised: Plain | None = None
    logs_requests: bool = False


class CrashShown(OfCrashBet, kw_only=True):
    status: str
    cashed_at: str | None = None
    payout: str | None = None
    crash_point: str | None = None
    counted: str | None = None


class Request(Event, kw_only=True):
    id: str
    action: str
    sent_at: str
    step: int | None = None


class Answer(Event, kw_only=True):
    id: str
    sent_at: str
    accepted: bool


class ReceiptKept(Event, kw_only=True):
    note: str


class KeyShown(Event, kw_only=True):
    key: str


class Unanswered(Event):
    pass


EVENTS: dict[str, type[Event]] = {
    "pair": PairShown,
    "opening": Opening,
    "bet": Bet,
    "move": Move,
    "shown": Shown,
    "chain": ChainShown,
    "crash_bet": CrashBet,
    "crash_shown": CrashShown,
    "request": Request,
    "answer": Answer,
    "unanswered": Unanswered,
    "receipt": ReceiptKept,
    "key": KeyShown,
}


class _File(Struct):
    format: str
    events: list[Any]
    version: Any = None
    account: str | None = None


class Log(Struct):
    account: str | None
    events: list[Event]  # of the types that this release knows


def read_log(file: IO[bytes], allowance: Allowance) -> Log:
    try:
        log = msgspec.json.decode(open_text(file, allowance)[0].read().lstrip("\ufeff"), type=_File)
    except msgspec.ValidationError:
        log = _File("", [])
    except (msgspec.DecodeError, RecursionError, CutShort):
        raise Unreadable(
            Message("bad_json", "The witness log is not valid JSON, or is cut short.")
        ) from None
    if log.format != FORMAT:
        raise Unreadable(Message("not_a_log", "This is not a witness log."))
    if log.version != VERSION:
        raise Unreadable(
            Message(
                "newer_format",
                "This release reads witness logs of version {known}. Use a newer Fairhand.",
                known=VERSION,
            )
        )
    events = []
    for number, event in enumerate(log.events, 1):
        budget.draw()
        try:
            if kind := EVENTS.get(str(typed(event, dict).get("type"))):
                events.append(typed(event, kind))
        except Refusal as refusal:
            raise Unreadable(
                Message(
                    "bad_event",
                    "Event {number} of the witness log is damaged. {why}",
                    number=number,
                    why=refusal.message,
                )
            ) from None
    return Log(log.account, events)
