"""An export held against a browser's witness log. `static/witness/compare.js` does the same."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime

from msgspec.structs import asdict

from games.fair import budget, notes, receipts
from games.fair.amounts import Figure
from games.fair.messages import Message, phrase
from games.fair.records import CrashBetRecord, End, Header, PairRecord, RoundRecord
from games.fair.refusal import Refusal, printable
from verifier.engine.evidence import JsonRecords, Level, Origin
from verifier.engine.typed_json import typed
from verifier.house import witness_log as log
from verifier.house.differences import bet_name, differences, plain
from verifier.house.logged_requests import LoggedRequests
from verifier.house.receipts.signed import Wager
from verifier.house.result import HouseAudit
from verifier.schemes.fairhand.export import KINDS


def _moment(text: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(str(text)).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def _some(event: log.Event, *names: str) -> dict[str, object]:
    return {name: getattr(event, name) for name in names}


class Witness:
    """Let it `watch` the export's records go by, and then `finish`."""

    def __init__(self, audit: HouseAudit, kept: log.Log) -> None:
        self.audit, self.log = audit, kept
        self.ids = {getattr(event, "id", "") for event in kept.events}
        self.commitments = {
            getattr(event, name, None) for event in kept.events for name in ("commitment", "closed")
        }
        self.asked = LoggedRequests(kept.events)
        self.flown = {e.id for e in kept.events if isinstance(e, log.CrashShown)}
        self.header: Header | None = None
        self.file = 0  # the export, which need not be the last file
        self.pairs: dict[str, PairRecord] = {}
        self.rounds: dict[str, RoundRecord] = {}
        self.bets: dict[str, CrashBetRecord] = {}
        self.lines: dict[str, int] = {}  # by commitment or id
        self.wagers_read, self.whole = 0, False
        self.is_older = False  # the export, than a receipt in the log
        self.chains: list[log.ChainShown] = []
        self.seen: set[str] = set()
        self.said: set[str] = set()
        self.lost: set[str | None] = set()  # ids and commitments that a signed restore accounts for
        self.restored_at: list[str] = []

    def watch(self, records: JsonRecords, file: int) -> JsonRecords:
        for line, raw in records:
            yield line, raw  # the reader refuses what is malformed
            match record := typed(raw, KINDS.get(raw["type"], dict)):
                case Header():
                    self.header, self.file = record, file
                case PairRecord() if record.commitment in self.commitments:
                    self.pairs[record.commitment], self.lines[record.commitment] = record, line
                case RoundRecord(id=str(name)) if name in self.ids:
                    self.rounds[name], self.lines[name] = record, line
                case CrashBetRecord(id=str(name)) if name in self.ids:
                    self.bets[name], self.lines[name] = record, line
                case End():
                    self.whole, self.is_older = True, self._has_receipt_after(record)
            self.wagers_read += isinstance(record, Wager)

    def _has_receipt_after(self, end: End) -> bool:
        """Serials tell the order even when the house's clock was set back."""
        with suppress(Refusal):  # the judge of signed notes names a broken one
            last = receipts.read(notes.read(end.signature or "").text)
            for event in self.log.events:
                budget.check()
                if isinstance(event, log.ReceiptKept):
                    kept = receipts.read(notes.read(event.note).text)
                    if kept.epoch == last.epoch and kept.serial > last.serial:
                        return True
        return False

    def finish(self) -> None:
        events = self.log.events
        shared = (
            self.rounds
            or self.bets
            or any(getattr(e, "commitment", "") in self.pairs for e in events)
        )
        if self.header is None:
            self._say(
                Message("no_export", "A witness log can be held only against a JSON Lines export."),
                level="gap",
            )
        elif self.header.account != self.log.account and not shared:
            self._say(
                Message("other_account", "This log is of another account than this history."),
                level="gap",
            )
        else:
            for event in events:
                budget.check()
                self._hold(event)
        self.audit.witness = {
            "seen": len(self.seen),
            "not_seen": self.wagers_read - len(self.seen),
            "unanswered": sum(isinstance(event, log.Unanswered) for event in events),
        }

    def _hold(self, event: log.Event) -> None:
        if getattr(event, "id", getattr(event, "commitment", "")) in self.lost:
            return
        match event:
            case log.PairShown():
                self._pair(event)
            case log.Opening():
                self._opening(event)
            case log.ChainShown():
                self._chain(event)
            case log.Move() if round_ := self.rounds.get(event.id):
                moves, label = (
                    dict(enumerate(round_.moves)),
                    phrase("move {number}", number=event.step + 1),
                )
                if not self._outran(event, round_, event.step not in moves):
                    self._same(
                        "rewritten", round_, {label: event.move}, {label: moves.get(event.step)}
                    )
            case log.OfRound() if round_ := self.rounds.get(event.id):
                self._round(event, round_)
            case log.OfCrashBet() if bet := self.bets.get(event.id):
                self._crash_bet(event, bet)
            case log.OfRound() if pair := self.pairs.get(event.commitment):
                # A missing pair is reported once, by itself.
                self._dropped(event, certain=bool(pair.server_seed) or event.nonce < pair.rounds)
            case log.CrashShown():
                self._dropped(event, certain=False)
            case log.CrashBetSent() if event.id not in self.flown:
                self._left_out(event)

    def _say(self, message: Message, about: str | None = "", *, level: Level = "failure") -> None:
        if message not in self.said:
            self.said.add(message)
            line = self.lines.get(about or "", 0)
            self.audit.found.add(level, message, Origin(line=line, file=self.file))

    def _absent(
        self, event: log.Event, message: Message, *, certain: bool = False, level: Level = "failure"
    ) -> None:
        """What is absent from a history made before it happened, or cut short, proves nothing."""
        at, exported_at = _moment(event.at), self.header and _moment(self.header.exported_at)
        came_first = at and exported_at and at < exported_at and not self.is_older
        if self.whole and (certain or came_first):
            self._say(message, level=level)
        else:
            self._say(
                Message(
                    "newer_log",
                    "The log goes on after this history ends. Download the history again.",
                ),
                level="gap",
            )

    def _dropped(self, event: log.OfRound | log.OfCrashBet, *, certain: bool) -> None:
        gone = Message(
            "dropped",
            "{bet}: this was played, and is missing from the house's history.",
            bet=bet_name(event),
        )
        self._absent(event, gone, certain=certain)

    def _left_out(self, event: log.CrashBetSent) -> None:
        """An export leaves out a withdrawn bet, so a deleted one looks the same."""
        if self.asked.covers(event, "withdraw"):
            return
        unasked = Message(
            "unasked",
            "{bet}: this bet is not in the house's history, and the log holds no request to withdraw it. Cannot tell whether you withdrew it or the house dropped it.",
            bet=bet_name(event),
        )
        # A log from before requests were kept looks like this after every honest withdrawal.
        usual = not event.logs_requests and self.wagers_read
        self._absent(event, unasked, level="note" if usual else "gap")

    def _unasked(self, wager: Wager, act: str, level: Level = "gap") -> None:
        """No failure: the player may have acted on another device, or with JavaScript off."""
        unasked = Message(
            "unasked",
            "{bet}: the house's record has {act}, and the log holds no such request. Cannot tell whether you made it elsewhere or the house made it up.",
            bet=bet_name(wager),
            act=act,
        )
        self._say(unasked, wager.id, level=level)

    def _same(
        self,
        code: str,
        wager: Wager,
        mine: Mapping[str, object],
        theirs: Mapping[str, object] | None = None,
    ) -> None:
        for each in differences(code, wager, mine, asdict(wager) if theirs is None else theirs):
            self._say(each, wager.id)

    def _outran(self, event: log.Event, wager: Wager, is_ahead: bool) -> bool:
        """Whether the log is merely ahead of a record that was still open."""
        if outran := is_ahead and wager.status == "open":
            self._absent(
                event,
                Message(
                    "rewritten",
                    "{bet}: it had gone further than the house's record shows.",
                    bet=bet_name(wager),
                ),
            )
        return outran

    def _client_seed(self, event: log.PairShown | log.Opening) -> None:
        pair = self.pairs.get(event.commitment)
        if pair and event.client_seed is not None and event.client_seed != pair.client_seed:
            differs = Message(
                "client_seed",
                "The client seed was “{mine!s}” in the log, but the house's record says “{theirs!s}”.",
                mine=printable(event.client_seed),
                theirs=printable(pair.client_seed),
            )
            self._say(differs, pair.commitment)

    def _pair(self, event: log.PairShown) -> None:
        if (pair := self.pairs.get(event.commitment)) is None:
            self._absent(
                event,
                Message(
                    "commitment_rewritten",
                    "The commitment {commitment} was in force, and the house's history has no such pair.",
                    commitment=printable(event.commitment),
                ),
            )
        elif pair.next_commitment != event.next_commitment:
            self._say(
                Message(
                    "announced",
                    "The next commitment was announced as {announced}, and the house's record has another.",
                    announced=printable(event.next_commitment),
                ),
                pair.commitment,
            )
        self._client_seed(event)

    def _opening(self, event: log.Opening) -> None:
        if event.commitment != event.announced:
            self._say(
                Message(
                    "announced",
                    "The house had announced the commitment {announced}, and opened {opened} instead.",
                    announced=printable(event.announced),
                    opened=printable(event.commitment),
                )
            )
        self._client_seed(event)
        if (closed := self.pairs.get(event.closed or "")) and not closed.server_seed:
            self._absent(
                event,
                Message(
                    "withheld",
                    "The pair {commitment} was rotated, and its seed has not been revealed.",
                    commitment=closed.commitment,
                ),
            )

    def _round(self, event: log.OfRound, round_: RoundRecord) -> None:
        if isinstance(event, log.BetSent):
            self.seen.add(event.id)
            self._same("commitment_rewritten", round_, _some(event, "commitment"))
            self._same("rewritten", round_, _some(event, "game", "stake"))
            self._same("rewritten", round_, event.params, round_.params)
            self._same("terms", round_, event.terms, asdict(round_.terms))
            for step, move in enumerate(round_.moves):
                if not self.asked.covers(event, move, step):
                    act = phrase(
                        "“{move!s}” as move {number}", move=printable(move), number=step + 1
                    )
                    # An older log also lacks every move whose answer was lost.
                    self._unasked(round_, act, "gap" if event.logs_requests else "note")
                    break
        elif isinstance(event, log.Shown):
            over, mine, theirs = event.status != "open", event.outcomes, round_.outcomes
            if not self._outran(event, round_, over or len(mine) > len(theirs)):
                self._same("nonce", round_, _some(event, "nonce"))
                theirs = theirs if over else theirs[: len(mine)]
                self._same(
                    "outcome", round_, {"outcome": ", ".join(mine)}, {"outcome": ", ".join(theirs)}
                )
                self._same(
                    "payout", round_, _some(event, "status", "multiplier", "payout") if over else {}
                )

    def _restored_between(self, before: log.Event, after: log.Event) -> bool:
        start, end = _moment(before.at), _moment(after.at)
        moments = filter(None, map(_moment, self.restored_at))
        return bool(start and end and any(start <= each <= end for each in moments))

    def _chain(self, event: log.ChainShown) -> None:
        anchor = printable(event.terminating_hash)
        for before in self.chains:
            if before.terminating_hash == event.terminating_hash:
                self._say(
                    Message(
                        "chain_changed",
                        "The salt or the rounds of the chain {anchor} changed in mid-chain.",
                        anchor=anchor,
                    )
                )
            elif self._restored_between(before, event):
                continue  # a restore abandons its chain
            elif before.first_round <= event.last_round and event.first_round <= before.last_round:
                self._say(
                    Message(
                        "chain_changed",
                        "The terminating hash changed in mid-chain, to {anchor}.",
                        anchor=anchor,
                    )
                )
        self.chains.append(event)

    def _crash_bet(self, event: log.OfCrashBet, bet: CrashBetRecord) -> None:
        if isinstance(event, log.CrashBetSent):
            self.seen.add(event.id)
            self._same("rewritten", bet, _some(event, "table", "round", "stake", "target"))
            # The house trims a seed, and draws its own for a blank one.
            self._same("seed", bet, {"seed": (event.seed or "").strip() or None})
            if event.id in self.asked.withdrawn and bet.status != "open":
                self._same("rewritten", bet, {"status": "withdrawn"})
            by_hand = bet.cashed_at and plain(bet.cashed_at) != plain(bet.target)
            if by_hand and not self.asked.covers(event, "cashout"):
                point = printable(str(bet.cashed_at))
                self._unasked(bet, phrase("a cash-out by hand at ×{point}", point=Figure(point)))
            if bet.proof:
                code = "chain_changed" if event.table == "chain" else "commitment_rewritten"
                self._same(code, bet, event.promised or {}, asdict(bet.proof))
        elif isinstance(event, log.CrashShown) and not self._outran(
            event, bet, event.status != "open"
        ):
            if event.status != "open":
                self._same("payout", bet, _some(event, "status", "cashed_at", "payout"))
            if bet.proof:
                self._same("crash_point", bet, _some(event, "crash_point"))
                if event.counted and event.counted not in (bet.proof.client_seeds or ()):
                    self._say(
                        Message(
                            "seed",
                            "{bet}: your seed was shown as counted, and the proof leaves it out.",
                            bet=bet_name(bet),
                        ),
                        bet.id,
                    )
