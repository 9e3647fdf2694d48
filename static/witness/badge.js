// What the witness tells the player: a quiet badge, and an alarm that cannot be missed.
import { counted, joined, phrase, worded } from "../fair/words.js";
import { byId, element, write } from "../ui/dom.js";
import { alarm } from "./alarm.js";
import { signedSinceWatching } from "./checks.js";
import { shelfIn } from "./receipts.js";
import { actsIn } from "./shelf.js";

const MANY_UNANSWERED = 5;
const MOST_SHOWN = 5;

export const failuresLogged = (events) => events.flatMap(({ subject, findings }) => (findings ?? []).map(({ message }) => ({ subject, message })));
const messagesOf = (failed) => [...new Set(failed.map(({ message }) => message))];
const items = (texts) => texts.map((text) => element("li", {}, worded(text)));

export function unacknowledged(events, told = failuresLogged(events)) {
  const named = ({ subject, message }) => `${subject} ${message}`;
  const done = new Set(events.flatMap((event) => (event.type === "acknowledged" ? event.failures.map(named) : [])));
  return told.filter((failure) => !done.has(named(failure)));
}

function summary(events) {
  const of = (type) => events.filter((event) => event.type === type);
  const verdicts = new Map(of("checked").map((event) => [event.subject, event]));
  const shelved = shelfIn(events).counts;
  const total = (name) => [...verdicts.values()].reduce((sum, verdict) => sum + (verdict[name] ?? 0), shelved.get(name) ?? 0);
  const rounds = [...of("bet"), ...signedSinceWatching(events).filter(({ type }) => type === "round")];
  let waiting = new Set(rounds.filter(({ commitment }) => !verdicts.has(commitment)).map(({ id }) => id)).size;
  for (const [name, count] of shelved) if (name.startsWith("under ") && !verdicts.has(name.replace("under ", ""))) waiting += count;
  const parts = [counted("{count:,} round checked in this browser", "{count:,} rounds checked in this browser", { count: total("rounds") })];
  if (waiting) parts.push(counted("{count:,} waiting for rotation", "{count:,} waiting for rotation", { count: waiting }));
  if (total("not_seen")) parts.push(phrase("{count:,} not seen here", { count: total("not_seen") }));
  if (total("too_far")) parts.push(phrase("{count:,} too far along the chain to walk here", { count: total("too_far") }));
  if (total("not_replayed")) parts.push(phrase("{count:,} that it cannot replay", { count: total("not_replayed") }));
  const doubts = [...verdicts.values()].flatMap((verdict) => verdict.cannot_tell ?? []);
  if (doubts.length) {
    const count = doubts.length;
    parts.push(counted("cannot tell for {count:,} bet played on or withdrawn without this browser", "cannot tell for {count:,} bets played on or withdrawn without this browser", { count }));
  }
  const failed = messagesOf(failuresLogged(events));
  if (failed.length) parts.push(counted("{count:,} failed check acknowledged", "{count:,} failed checks acknowledged", { count: failed.length }));
  const missing = of("log_missing").length > 0;
  const counts = joined(parts, ", ");
  const told = missing ? phrase("This browser has no log of your earlier rounds: its storage was cleared, or they were played elsewhere. Since then: {counts}", { counts }) : counts;

  const unanswered = of("unanswered").length;
  const many = unanswered >= MANY_UNANSWERED && unanswered * 20 >= actsIn(events);
  const warning = many && phrase("{count:,} requests went unanswered: a poor connection does that, and so would a house that drops winning moves", { count: unanswered });
  const text = joined([told, warning], ". ");
  return { text, waiting, remarks: [...failed, ...doubts], wary: failed.length || doubts.length || (missing && !total("rounds")) };
}

/** `restores` are told, and are no failure. `aside` follows the badge's text. `proof` is a file, once there is one. */
export function draw(events, { limitation, aside, restores, proof }) {
  const messages = messagesOf(unacknowledged(events));
  alarm.isUp = messages.length > 0;
  const badge = byId("witness");
  if (badge) {
    const { text, waiting, remarks, wary } = summary(events);
    const failed = counted("✕ {count:,} check failed in this browser", "✕ {count:,} checks failed in this browser", { count: messages.length });
    byId("witness-text").textContent = worded(messages.length ? failed : limitation || joined([text, aside], ". "));
    byId("witness-rotate")?.toggleAttribute("hidden", !waiting || Boolean(limitation));
    badge.dataset.state = messages.length ? "failed" : limitation || aside || wary ? "off" : "ok";
    byId("witness-remarks")?.replaceChildren(...items([...remarks, ...messagesOf(restores)]));
  }
  const [news = ""] = messagesOf(unacknowledged(events, restores)).map(worded);
  write(byId("restored-text"), news);
  byId("restored").hidden = !news;
  for (const offer of document.querySelectorAll("[data-if-proven]")) offer.hidden = !proof;
  for (const offer of document.querySelectorAll("[data-unless-proven]")) offer.hidden = Boolean(proof);
  byId("past-failure")?.toggleAttribute("hidden", !failuresLogged(events).length);
  const list = byId("alarm-findings");
  if (list.dataset.count === String(messages.length)) return;
  list.dataset.count = messages.length;
  const more = messages.length > MOST_SHOWN ? [counted("{count:,} more is in the log.", "{count:,} more are in the log.", { count: messages.length - MOST_SHOWN })] : [];
  list.replaceChildren(...items([...messages.slice(0, MOST_SHOWN), ...more]));
  byId("alarm").hidden = !messages.length;
}

export function download(name, parts, type) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
