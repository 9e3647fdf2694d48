// What the witness tells the player: a quiet badge, and an alarm that cannot be missed.

const MANY_UNANSWERED = 5;
const MOST_SHOWN = 5;
const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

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

  const unanswered = of("unanswered").length;
  const answered = of("bet").length + of("move").length + of("crash_bet").length;
  const many = unanswered >= MANY_UNANSWERED && unanswered * 20 >= answered;
  const warning = `. ${counted(unanswered, "request")} went unanswered: a poor connection does that, and so would a house that drops winning moves`;
  return { text: parts.join(", ") + (many ? warning : ""), waiting };
}

export function draw(events, handicap) {
  const messages = [...new Set(events.flatMap((event) => event.findings ?? []).map((finding) => finding.message))];
  const badge = byId("witness");
  if (badge) {
    const { text, waiting } = summary(events);
    byId("witness-text").textContent = messages.length ? `✕ ${counted(messages.length, "check")} failed in this browser` : handicap || text;
    byId("witness-rotate")?.toggleAttribute("hidden", !waiting || Boolean(handicap));
    badge.dataset.state = messages.length ? "failed" : handicap ? "off" : "ok";
  }
  const list = byId("alarm-findings");
  if (list.dataset.count === String(messages.length)) return;
  list.dataset.count = messages.length;
  list.replaceChildren(...messages.slice(0, MOST_SHOWN).map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  byId("alarm").hidden = !messages.length;
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 1)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
