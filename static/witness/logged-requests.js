// What a log shows that its browser asked for. `verifier/house/logged_requests.py` does the same.

const key = (...parts) => JSON.stringify(parts);

export class LoggedRequests {
  acts = new Set();
  withdrawn = new Set();
  seenToEnd = new Set();

  constructor(events) {
    const answers = new Map(events.filter(({ type }) => type === "answer").map(({ id, sent_at, accepted }) => [key(id, sent_at), accepted]));
    for (const { type, id, action, move, step, sent_at, status } of events) {
      if (type === "move") this.acts.add(key(id, move, step));
      if ((type === "shown" || type === "crash_shown") && status !== "open") this.seenToEnd.add(id);
      if (type !== "request") continue;
      const accepted = answers.get(key(id, sent_at));
      if (accepted !== false) this.acts.add(key(id, action, step)); // one with no answer may have arrived
      if (accepted && action === "withdraw") this.withdrawn.add(id);
    }
  }

  /** Before requests were logged, a result that the player saw is all there is to go by. */
  covers(bet, action, step = null) {
    return this.acts.has(key(bet.id, action, step)) || (!bet.logs_requests && this.seenToEnd.has(bet.id));
  }
}
