// Replays what can be replayed, unasked, and gives the results as events for the log.
import { auditRecords } from "../fair/audit.js";
import { parseExport } from "../fair/export.js";
import { holdAgainst, seedMeant } from "./compare.js";

export const failures = (findings) => findings.filter((each) => each.level === "failure").map(({ code, message }) => ({ code, message }));

/** The log without the first release's false alarms over a seed that the house had only trimmed. Those bets are checked again. */
export function standing(events) {
  const padded = new Set(events.filter((e) => e.type === "crash_bet" && e.seed && e.seed !== seedMeant(e.seed)).map((e) => e.id));
  const mistaken = (e) => e.type === "checked" && padded.has(e.subject) && !("cannot_tell" in e) && e.findings.every(({ code }) => code === "seed");
  return events.filter((event) => !mistaken(event));
}

/** The subjects (a pair's commitment, or a crash bet's id) with no verdict yet, by kind. */
export function unchecked(events) {
  const done = new Set(events.filter((event) => event.type === "checked").map((event) => event.subject));
  const subjects = (type, key) => [...new Set(events.filter((e) => e.type === type).map((e) => e[key]))].filter((each) => !done.has(each));
  return { pair: subjects("pair", "commitment"), bet: subjects("crash_bet", "id") };
}

function about(subject, events) {
  return events.flatMap((event) => {
    if (event.type === "opening") return event.commitment === subject || event.closed === subject ? [event] : [];
    return event.commitment === subject || event.id === subject ? [event] : [];
  });
}

/** The rules of the games played, where the page lists a module. A failed download rejects, so it is no verdict. */
export async function gamesIn(records) {
  const listed = Object.entries(JSON.parse(document.getElementById("alarm").dataset.games));
  const played = listed.filter(([slug]) => records.some(({ game }) => game === slug));
  return new Map(await Promise.all(played.map(async ([slug, address]) => [slug, await import(address)])));
}

/** The verdict on one subject, or nothing while the house cannot yet be asked to prove it. */
export async function check(account, kind, subject, events) {
  // Taken before asking, so that everything in it happened before the house's answer.
  const log = { account, events: about(subject, events) };
  const answer = await fetch(`/account/evidence.jsonl?${kind}=${subject}`, { redirect: "manual" });
  if (!answer.ok) return [];
  const records = parseExport(await answer.text());
  if (records[0].account !== account) return []; // another account has signed in since
  records[0].exported_at = "9999-01-01T00:00:00Z";

  const [, first] = records;
  const proved = events.flatMap((event) => (event.type === "checked" && event.proved ? [event.proved] : []));
  const own = await auditRecords(records, await gamesIn(records), { whole: false, proved });
  const compared = holdAgainst(log, records);
  const findings = failures([...compared.findings, ...own.findings]);
  const provable = kind === "pair" ? first?.server_seed !== null : first?.proof !== null || first.status === "void";
  if (!provable && !findings.length) return [];

  const doubts = compared.findings.filter(({ level, code }) => level === "gap" && code === "unasked").map(({ message }) => message);
  const rounds = Math.max(0, compared.seen - doubts.length);
  const verdict = { type: "checked", subject, rounds, not_seen: compared.notSeen, cannot_tell: doubts, findings };
  if (findings.length) return [{ ...verdict, evidence: records }];
  if (first?.proof?.hash) {
    // A hash too far from its terminating hash still binds the rounds after it.
    const { hash, terminating_hash, first_round } = first.proof;
    verdict.proved = { terminating_hash, hash, position: first.round - first_round + 1 };
  }
  if (!own.unverified) return [verdict];
  const why = own.findings.some(({ code }) => code === "limit") ? "too_far" : "not_replayed";
  return [{ ...verdict, rounds: Math.max(0, rounds - own.unverified), [why]: own.unverified }];
}

/** Contradictions that the log shows by itself. */
export function selfEvident(account, events) {
  const log = { account, events: events.filter((event) => event.type === "chain" || event.type === "opening") };
  const findings = failures(holdAgainst(log, [{ account }]).findings);
  return findings.length ? [{ type: "checked", subject: "log", rounds: 0, not_seen: 0, findings }] : [];
}
