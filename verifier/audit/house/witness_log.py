"""Reading a browser's witness log, and refusing one that is damaged."""

from typing import IO

import orjson

from verifier.audit.house.values import Record
from verifier.audit.opening import Allowance, CutShort, Unreadable, open_text

VERSION = 1
# Each known type of event, with the fields that it cannot be used without.
NEEDS: dict[str, dict[str, type]] = {
    "pair": {"commitment": str, "next_commitment": str, "client_seed": str},
    "opening": {"commitment": str, "announced": str},
    "bet": {"id": str, "commitment": str, "game": str, "nonce": int, "terms": dict, "params": dict},
    "move": {"id": str, "step": int, "move": str},
    "shown": {
        "id": str,
        "commitment": str,
        "game": str,
        "nonce": int,
        "outcomes": list,
        "status": str,
    },
    "chain": {"terminating_hash": str, "salt": str, "first_round": int, "last_round": int},
    "crash_bet": {"id": str, "table": str, "round": int},
    "crash_shown": {"id": str, "table": str, "round": int, "status": str},
}


def read_log(file: IO[bytes], allowance: Allowance) -> Record:
    try:
        log = orjson.loads(open_text(file, allowance)[0].read())
    except (orjson.JSONDecodeError, CutShort):
        raise Unreadable("The witness log is not valid JSON, or is cut short.") from None
    if (
        not isinstance(log, dict)
        or log.get("format") != "fairhand-witness"
        or not isinstance(log.get("events"), list)
    ):
        raise Unreadable("This is not a witness log.")
    if log.get("version") != VERSION:
        raise Unreadable(
            f"This release reads witness logs of version {VERSION}. Use a newer Fairhand."
        )
    for number, event in enumerate(log["events"], 1):
        needs = NEEDS.get(str(event.get("type")), {}) if isinstance(event, dict) else None
        if (
            needs is None
            or any(type(event.get(name)) is not kind for name, kind in needs.items())
            or not isinstance(event.get("promised") or {}, dict)
        ):
            raise Unreadable(f"Event {number} of the witness log is damaged.")
    return log
