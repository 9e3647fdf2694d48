// Replays what can be replayed, unasked, and gives the results as events for the log.
import { auditRecords } from "../fair/audit.js";
import { parseExport } from "../fair/export.js";
import { Comparison, holdAgainst, seedMeant } from "./compare.js";
import { withoutExplained } from "./keys.js";
import { LONG_AGO, pinOf, receiptsIn, shelfIn, subjectOf } from "./receipts.js";
import { restoresIn, surviving } from "./restores.js";
import { pause, slicesOf } from "./slices.js";

// After long play elsewhere, a request for each bet would use up the player's rate limit. Older ones stand on their receipts.
const MOST_ASKED_UNSEEN = 20;

export const failures = (findings) => findings.filter((each) => each.level === "failure").map(({ code, message }) => ({ code, message }));

/** The verdict on something that is no pair or bet, in a list that is empty if nothing failed. */
export const failed = (subject, findings, more) => (findings.length ? [{ type: "checked", subject, rounds: 0, not_seen: 0, findings, ...more }] : []);

/** The log without the first release's false alarms over a seed that the house had only trimmed. Those bets are checked again. */
export function withoutFalseAlarms(events) {
  const padded = new Set(events.filter((e) => e.type === "crash_bet" && e.seed && e.seed !== seedMeant(e.seed)).map((e) => e.id));
  const mistaken = (e) => e.type === "checked" && padded.has(e.subject) && !("cannot_tell" in e) && e.findings.every(({ code }) => code === "seed");
  return withoutExplained(events).filter((event) => !mistaken(event));
}

/** Each record as last signed since this browser began to watch, or since a restore. Its answer may never have come. */
export function signedSinceWatching(events) {
  const pin = pinOf(events);
  const epoch = restoresIn(events).at(-1)?.epoch ?? pin?.epoch;
  const since = receiptsIn(events).filter((each) => each.epoch === epoch && (epoch !== pin?.epoch || each.serial > pin.serial));
  const latest = new Map(since.map(({ record }) => [subjectOf(record), record]));
  return [...latest.values()].filter(({ status }) => status !== "withdrawn");
}

/** The subjects (a pair's commitment, or a crash bet's id) with no verdict yet, by kind. */
export function unchecked(events) {
  const done = new Set(events.filter((event) => event.type === "checked").map((event) => event.subject));
  const signed = signedSinceWatching(events);
  function subjects(type) {
    const named = (all) => all.filter((each) => each.type === type).map(subjectOf);
    return [...new Set([...named(events), ...named(signed).slice(-MOST_ASKED_UNSEEN)])].filter((each) => !done.has(each));
  }
  return { pair: subjects("pair"), bet: subjects("crash_bet") };
}

/** The newest pair, unless the log shows that it has ended. */
export function pairInForce(events) {
  const signed = receiptsIn(events).map(({ record }) => record).filter(({ type }) => type === "pair");
  const ended = [...signed.filter((pair) => pair.server_seed).map(subjectOf), ...events.map(({ closed }) => closed)];
  const newest = unchecked(events).pair.at(-1);
  return ended.includes(newest) ? null : newest;
}

export const linksProved = (events) => [
  ...shelfIn(events).proved.values(),
  ...events.flatMap((event) => (event.type === "checked" && event.proved ? [event.proved] : [])),
];

/** A signed bet as the event that its page would have given, so that the house's history is held to it too. */
function asShown(record, history) {
  const { type, id, table, round, status } = record;
  if (status === "won" || status === "lost") return [{ ...record, type: type === "round" ? "shown" : "crash_shown", at: LONG_AGO }];
  const isGone = type === "crash_bet" && !history.some((each) => each.id === id);
  return isGone ? [{ type, id, table, round, logs_requests: true, at: LONG_AGO }] : [];
}

const about = (subject, events) => events.filter(({ id, commitment, closed }) => [id, commitment, closed].includes(subject));

/** The rules of the games played, where the page lists a module. A failed download rejects, so it is no verdict. */
export async function gamesIn(records) {
  const listed = Object.entries(JSON.parse(document.getElementById("alarm").dataset.games));
  const played = listed.filter(([slug]) => records.some(({ game }) => game === slug));
  return new Map(await Promise.all(played.map(async ([slug, address]) => [slug, await import(address)])));
}

/** What was `seen` and what was `signed` of a subject, in hand or on the shelf. */
async function gather(log, subject, events) {
  const seen = about(subject, events);
  const signed = about(subject, signedSinceWatching(events));
  const context = events.filter((event) => event.type === "key" || restoresIn([event]).length);
  for await (const shelved of log.under(subject)) {
    const standing = surviving([...context, ...shelved]);
    seen.push(...about(subject, standing));
    signed.push(...about(subject, signedSinceWatching(standing)));
  }
  return { seen, signed };
}

/** The verdict on one subject, or nothing while the house cannot yet be asked to prove it. */
export async function check(log, kind, subject, events) {
  if (!unchecked(events)[kind].includes(subject)) return []; // another tab was first
  // Taken before asking, so that everything in it happened before the house's answer.
  const { seen, signed } = await gather(log, subject, events);
  const answer = await fetch(`/account/evidence.jsonl?${kind}=${subject}`, { redirect: "manual" });
  if (!answer.ok) return [];
  const records = parseExport(await answer.text());
  if (records[0].account !== log.account) return []; // another account has signed in since
  records[0].exported_at = "9999-01-01T00:00:00Z";

  const [, first] = records;
  await pause();
  const own = await auditRecords(records, await gamesIn(records), { whole: false, proved: linksProved(events), pause });
  const witnessed = [...seen, ...signed.flatMap((record) => asShown(record, records))];
  await pause();
  const comparison = new Comparison(records, witnessed);
  await pause();
  for await (const some of slicesOf(witnessed, 1000)) comparison.hold(some);
  const compared = comparison.result;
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
export function contradictionsInLog(account, events) {
  const log = { account, events: events.filter((event) => event.type === "chain" || event.type === "opening") };
  return failed("log", failures(holdAgainst(log, [{ account }]).findings));
}
