"""What a witness log shows that its browser asked for. `static/witness/logged-requests.js` does the same."""

from verifier.house import witness_log as log


class LoggedRequests:
    def __init__(self, events: list[log.Event]) -> None:
        answers = {(e.id, e.sent_at): e.accepted for e in events if isinstance(e, log.Answer)}
        self.acts: set[tuple[str, str, int | None]] = set()
        self.withdrawn: set[str] = set()
        self.seen_to_end: set[str] = set()
        for event in events:
            match event:
                case log.Move():
                    self.acts.add((event.id, event.move, event.step))
                case log.Request():
                    accepted = answers.get((event.id, event.sent_at))
                    if accepted is not False:  # one with no answer may have arrived
                        self.acts.add((event.id, event.action, event.step))
                    if accepted and event.action == "withdraw":
                        self.withdrawn.add(event.id)
                case log.Shown() | log.CrashShown() if event.status != "open":
                    self.seen_to_end.add(event.id)

    def covers(
        self, bet: log.BetSent | log.CrashBetSent, action: str, step: int | None = None
    ) -> bool:
        """Before requests were logged, a result that the player saw is all there is to go by."""
        return (bet.id, action, step) in self.acts or (
            not bet.logs_requests and bet.id in self.seen_to_end
        )
