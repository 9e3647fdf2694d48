// What the witness tells the player: a quiet badge, and an alarm that cannot be missed.

const MANY_UNANSWERED = 5;
const MOST_SHOWN = 5;
const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const NO_LOG = "This browser has no log of your earlier rounds: its storage was cleared, or they were played elsewhere. Since then: ";

export const failures = (events) => events.flatMap(({ subject, findings }) => (findings ?? []).map(({ message }) => ({ subject, message })));
const messagesOf = (failed) => [...new Set(failed.map(({ message }) => message))];
const items = (texts) => texts.map((textContent) => Object.assign(document.createElement("li"), { textContent }));

export function unacknowledged(events, told = failures(events)) {
  const named = ({ subject, message }) => `${subject} ${message}`;
  const done = new Set(events.flatMap((event) => (event.type === "acknowledged" ? event.failures.map(named) : [])));
  return told.filter((failure) => !done.has(named(failure)));
}

function summary(events) {
  const of = (type) => events.filter((event) => event.type === type);
  const verdicts = new Map(of("checked").map((event) => [event.subject, event]));
  const total = (name) => [...verdicts.values()].reduce((sum, verdict) => sum + (verdict[name] ?? 0), 0);
  const waiting = of("bet").filter((event) => !verdicts.has(event.commitment)).length;
  const parts = [`${counted(total("rounds"), "round")} checked in this browser`];
  if (waiting) parts.push(`${waiting.toLocaleString("en")} waiting for rotation`);
  if (total("not_seen")) parts.push(`${total("not_seen").toLocaleString("en")} not seen here`);
  if (total("too_far")) parts.push(`${total("too_far")} too far along the chain to walk here`);
  if (total("not_replayed")) parts.push(`${total("not_replayed")} that it cannot replay`);
  const doubts = [...verdicts.values()].flatMap((verdict) => verdict.cannot_tell ?? []);
  if (doubts.length) parts.push(`cannot tell for ${counted(doubts.length, "bet")} played on or withdrawn without this browser`);
  const failed = messagesOf(failures(events));
  if (failed.length) parts.push(`${counted(failed.length, "failed check")} acknowledged`);
  const missing = of("log_missing").length > 0;

  const unanswered = of("unanswered").length;
  const answered = of("bet").length + of("move").length + of("crash_bet").length;
  const many = unanswered >= MANY_UNANSWERED && unanswered * 20 >= answered;
  const warning = `. ${counted(unanswered, "request")} went unanswered: a poor connection does that, and so would a house that drops winning moves`;
  const text = (missing ? NO_LOG : "") + parts.join(", ") + (many ? warning : "");
  return { text, waiting, remarks: [...failed, ...doubts], wary: failed.length || doubts.length || (missing && !total("rounds")) };
}

/** `restores` are told, and are no failure. `aside` follows the badge's text. `proof` is a file, once there is one. */
export function draw(events, { handicap, aside, restores, proof }) {
  const messages = messagesOf(unacknowledged(events));
  const badge = byId("witness");
  if (badge) {
    const { text, waiting, remarks, wary } = summary(events);
    byId("witness-text").textContent = messages.length ? `✕ ${counted(messages.length, "check")} failed in this browser` : handicap || text + aside;
    byId("witness-rotate")?.toggleAttribute("hidden", !waiting || Boolean(handicap));
    badge.dataset.state = messages.length ? "failed" : handicap || aside || wary ? "off" : "ok";
    byId("witness-remarks")?.replaceChildren(...items([...remarks, ...messagesOf(restores)]));
  }
  const [news = ""] = messagesOf(unacknowledged(events, restores));
  if (byId("restored-text").textContent !== news) byId("restored-text").textContent = news;
  byId("restored").hidden = !news;
  for (const offer of document.querySelectorAll("[data-if-proven]")) offer.hidden = !proof;
  const list = byId("alarm-findings");
  if (list.dataset.count === String(messages.length)) return;
  list.dataset.count = messages.length;
  list.replaceChildren(...items(messages.slice(0, MOST_SHOWN)));
  byId("alarm").hidden = !messages.length;
}

export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
