"""An export held against a browser's witness log. `static/witness/compare.js` does the same."""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from games.fair.refusal import printable
from verifier.audit.findings import Audit
from verifier.audit.house.values import Record
from verifier.audit.house.witness_log import NEEDS


def _plain(value: object) -> str:
    """1.5 and 1.50 are the same amount."""
    text = "nothing" if value is None else str(value)
    return text.rstrip("0").rstrip(".") if re.fullmatch(r"\d+\.\d*", text) else text


def _moment(text: object) -> datetime | None:
    try:
        return datetime.fromisoformat(str(text)).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def _name(wager: Record) -> str:
    if "table" in wager:
        return f"{wager['table']} table, round {wager['round']}"
    return f"{wager['game']}, nonce {wager['nonce']}"


def _some(source: Record, *names: str) -> dict[str, Any]:
    return {name: source.get(name) for name in names}


class Witness:
    """Give it each record that the audit has read without refusing it, and then `finish`."""

    def __init__(self, audit: Audit, log: Record) -> None:
        self.audit, self.log = audit, log
        self.events: list[Record] = [e for e in log["events"] if str(e.get("type")) in NEEDS]
        self.ids = {event["id"] for event in self.events if "id" in NEEDS[event["type"]]}
        self.header: Record = {}
        self.pairs: dict[str, tuple[int, Record]] = {}
        self.wagers: dict[str, tuple[int, Record]] = {}
        self.wagers_read = 0
        self.chains: list[Record] = []
        self.seen: set[str] = set()
        self.said: set[str] = set()
        self.whole = False

    def read(self, line: int, record: Record) -> None:
        kind = record.get("type")
        if kind == "pair":
            self.pairs[record["commitment"]] = line, record
        elif kind in ("round", "crash_bet"):
            self.wagers_read += 1
            if str(record.get("id")) in self.ids:
                self.wagers[record["id"]] = line, defaultdict(lambda: None, record)
        elif kind == "end":
            self.whole = True
        elif kind == "header":
            self.header = record

    def finish(self) -> None:
        shared = self.wagers or any(
            str(event.get("commitment")) in self.pairs for event in self.events
        )
        if not self.header:
            self.audit.find(
                "gap", "no_export", 0, "A witness log can be held only against a JSON Lines export."
            )
        elif self.header.get("account") != self.log.get("account") and not shared:
            self.audit.find(
                "gap", "other_account", 0, "This log is of another account than this history."
            )
        else:
            for event in self.events:
                getattr(self, f"_{event['type']}")(event)
        unanswered = sum(event.get("type") == "unanswered" for event in self.log["events"])
        counts = {
            "seen": len(self.seen),
            "not_seen": self.wagers_read - len(self.seen),
            "unanswered": unanswered,
        }
        self.audit.extra["witness"] = counts

    def _fail(self, code: str, line: int, message: str) -> None:
        if message not in self.said:
            self.said.add(message)
            self.audit.find("failure", code, line, printable(message))

    def _absent(self, event: Record, code: str, message: str, *, certain: bool = False) -> None:
        """What is absent from a history made before it happened, or cut short, proves nothing."""
        at, exported_at = _moment(event.get("at")), _moment(self.header.get("exported_at"))
        if self.whole and (certain or (at and exported_at and at < exported_at)):
            self._fail(code, 0, message)
        elif "newer" not in self.said:
            self.said.add("newer")
            self.audit.find(
                "gap",
                "newer_log",
                0,
                "The log goes on after this history ends. Download the history again.",
            )

    def _same(
        self,
        code: str,
        found: tuple[int, Record],
        mine: Mapping[str, Any],
        theirs: Record | None = None,
    ) -> None:
        line, record = found
        for name, value in mine.items():
            other = (record if theirs is None else theirs).get(name)
            if value is not None and _plain(value) != _plain(other):
                what = name.replace("_", " ")
                self._fail(
                    code,
                    line,
                    f"{_name(record)}: the {what} was {value} in the log, but the house's record says {other or 'nothing'}.",
                )

    def _wager(self, event: Record) -> tuple[int, Record] | None:
        found, pair = self.wagers.get(event["id"]), self.pairs.get(str(event.get("commitment")))
        if found is None and (
            pair or "table" in event
        ):  # a missing pair is reported once, by itself
            certain = bool(
                pair and (pair[1].get("server_seed") or event.get("nonce", 0) < pair[1]["rounds"])
            )
            self._absent(
                event,
                "dropped",
                f"{_name(event)}: this was played, and is missing from the house's history.",
                certain=certain,
            )
        return found

    def _outran(self, event: Record, record: Record, ahead: bool) -> bool:
        """Whether the log is merely ahead of a record that was still open."""
        if ahead and record["status"] == "open":
            self._absent(
                event,
                "rewritten",
                f"{_name(record)}: it had gone further than the house's record shows.",
            )
        return ahead and record["status"] == "open"

    def _client_seed(self, event: Record) -> None:
        line, pair = self.pairs.get(event["commitment"], (0, None))
        if pair and event.get("client_seed") not in (None, pair["client_seed"]):
            self._fail(
                "client_seed",
                line,
                f"The client seed was “{event['client_seed']}” in the log, but the house's record says “{pair['client_seed']}”.",
            )

    def _pair(self, event: Record) -> None:
        line, pair = self.pairs.get(event["commitment"], (0, None))
        if pair is None:
            self._absent(
                event,
                "commitment_rewritten",
                f"The commitment {event['commitment']} was in force, and the house's history has no such pair.",
            )
        elif pair["next_commitment"] != event["next_commitment"]:
            self._fail(
                "announced",
                line,
                f"The next commitment was announced as {event['next_commitment']}, and the house's record has another.",
            )
        self._client_seed(event)

    def _opening(self, event: Record) -> None:
        if event["commitment"] != event["announced"]:
            self._fail(
                "announced",
                0,
                f"The house had announced the commitment {event['announced']}, and opened {event['commitment']} instead.",
            )
        self._client_seed(event)
        if (closed := self.pairs.get(str(event.get("closed")))) and not closed[1].get(
            "server_seed"
        ):
            self._absent(
                event,
                "withheld",
                f"The pair {event['closed']} was rotated, and its seed has not been revealed.",
            )

    def _bet(self, event: Record) -> None:
        if found := self._wager(event):
            self.seen.add(event["id"])
            self._same("commitment_rewritten", found, _some(event, "commitment"))
            self._same("rewritten", found, _some(event, "game", "stake"))
            self._same("rewritten", found, event["params"], found[1]["params"] or {})
            self._same("terms", found, event["terms"], found[1]["terms"])

    def _move(self, event: Record) -> None:
        if found := self.wagers.get(event["id"]):
            moves, label = dict(enumerate(found[1]["moves"] or ())), f"move {event['step'] + 1}"
            if not self._outran(event, found[1], event["step"] not in moves):
                self._same(
                    "rewritten", found, {label: event["move"]}, {label: moves.get(event["step"])}
                )

    def _shown(self, event: Record) -> None:
        if not (found := self._wager(event)):
            return
        over, mine, theirs = (
            event["status"] != "open",
            event["outcomes"],
            found[1]["outcomes"] or [],
        )
        if not self._outran(event, found[1], over or len(mine) > len(theirs)):
            self._same("nonce", found, _some(event, "nonce"))
            self._same(
                "outcome",
                found,
                {"outcome": ", ".join(map(str, mine))},
                {"outcome": ", ".join(theirs if over else theirs[: len(mine)])},
            )
            self._same(
                "payout", found, _some(event, "status", "multiplier", "payout") if over else {}
            )

    def _chain(self, event: Record) -> None:
        for before in self.chains:
            if before["terminating_hash"] == event["terminating_hash"]:
                self._fail(
                    "chain_changed",
                    0,
                    f"The salt or the rounds of the chain {event['terminating_hash']} changed in mid-chain.",
                )
            elif (
                before["first_round"] <= event["last_round"]
                and event["first_round"] <= before["last_round"]
            ):
                self._fail(
                    "chain_changed",
                    0,
                    f"The terminating hash changed in mid-chain, to {event['terminating_hash']}.",
                )
        self.chains.append(event)

    def _crash_bet(self, event: Record) -> None:
        # A bet that is absent may have been withdrawn, here or elsewhere, unless it was seen to fly.
        if found := self.wagers.get(event["id"]):
            self.seen.add(event["id"])
            self._same("rewritten", found, _some(event, "table", "round", "stake", "target"))
            self._same("seed", found, _some(event, "seed"))
            if isinstance(proof := found[1]["proof"], dict):
                code = "chain_changed" if event["table"] == "chain" else "commitment_rewritten"
                self._same(code, found, event.get("promised") or {}, proof)

    def _crash_shown(self, event: Record) -> None:
        found, over = self._wager(event), event["status"] != "open"
        if not found or self._outran(event, found[1], over):
            return
        self._same("payout", found, _some(event, "status", "cashed_at", "payout") if over else {})
        if isinstance(proof := found[1]["proof"], dict):
            self._same("crash_point", found, _some(event, "crash_point"))
            if event.get("counted") and event["counted"] not in (proof.get("client_seeds") or ()):
                self._fail(
                    "seed",
                    found[0],
                    f"{_name(found[1])}: your seed was shown as counted, and the proof leaves it out.",
                )
