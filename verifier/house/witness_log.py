"""A browser's witness log as typed events. A null means that the browser did not see that value."""

from collections.abc import Iterator
from typing import IO

import msgspec
from msgspec import Raw, Struct

from games.fair.messages import Message
from verifier.engine.evidence import CutShort, Unreadable
from verifier.intake.json_records import array_items, values_in
from verifier.intake.opening import MAX_RECORD, RECORD_TOO_LARGE, Allowance, open_text, whole

FORMAT, VERSION = "fairhand-witness", 1
MOST_LOGS = 100  # every record of an export passes through each
_TOO_MANY_LOGS = Message("too_many", "An audit is limited to {most} witness logs.", most=MOST_LOGS)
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


class BetSent(OfRound, kw_only=True):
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


class CrashBetSent(OfCrashBet, kw_only=True):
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
    "bet": BetSent,
    "move": Move,
    "shown": Shown,
    "chain": ChainShown,
    "crash_bet": CrashBetSent,
    "crash_shown": CrashShown,
    "request": Request,
    "answer": Answer,
    "unanswered": Unanswered,
    "receipt": ReceiptKept,
    "key": KeyShown,
}


class _File(Struct):
    format: str
    events: Raw  # decoded one at a time, and only as far as they are used
    version: float | str | None = None
    account: str | None = None


class _Typed(Struct):
    type: str | None = None


class Log(Struct):
    account: str | None
    events: list[Event]  # of the types that this release knows


def read_log(file: IO[bytes], allowance: Allowance) -> Log:
    allowance.logs += 1
    if allowance.logs > MOST_LOGS:
        raise Unreadable(_TOO_MANY_LOGS)
    try:
        data = whole(open_text(file, allowance)[0]).lstrip("\ufeff".encode())
        log = msgspec.json.decode(data, type=_File)
    except msgspec.ValidationError:
        log = _File("", Raw())
    except (msgspec.DecodeError, RecursionError, CutShort):
        raise Unreadable(
            Message("bad_json", "The witness log is not valid JSON, or is cut short.")
        ) from None
    if log.format != FORMAT or bytes(memoryview(log.events)[:1]) != b"[":
        raise Unreadable(Message("not_a_log", "This is not a witness log."))
    if log.version != VERSION:
        raise Unreadable(
            Message(
                "newer_format",
                "This release reads witness logs of version {known}. Use a newer Fairhand.",
                known=VERSION,
            )
        )
    return Log(log.account, list(_events(memoryview(log.events), allowance)))


def _events(array: memoryview, allowance: Allowance) -> Iterator[Event]:
    for number, written in enumerate(array_items(array), 1):
        allowance.hold(rows=1, values=0)
        try:
            if not (kind := EVENTS.get(msgspec.json.decode(written, type=_Typed).type or "")):
                continue
            if len(written) > MAX_RECORD:
                raise Unreadable(RECORD_TOO_LARGE)
            event = msgspec.json.decode(written, type=kind)
        except msgspec.DecodeError as error:
            why = Message("malformed", "{what}.", what=str(error).replace("$.", ""))
            raise Unreadable(
                Message(
                    "bad_event",
                    "Event {number} of the witness log is damaged. {why}",
                    number=number,
                    why=why,
                )
            ) from None
        allowance.hold(rows=0, values=values_in(str(written, "utf-8")))
        yield event
