// Wagers that have been held against their receipts go on a shelf, a file each, and stay there until something new
// bears on them. This says what a file is found by, and what the badge and the checks need of it meanwhile.
import { pinOf, readOnce, signedIn } from "./receipts.js";
import { BEFORE_RECEIPTS } from "./restores.js";

const VERDICT_COUNTS = ["rounds", "not_seen", "too_far", "not_replayed"];
const ACTS = ["bet", "move", "crash_bet"];

/** The name of the file that an event would go in: a wager's id, or a verdict's subject. */
export function fileOf(event) {
  const name = event.type === "receipt" ? readOnce(event)?.record.id : (event.id ?? event.subject);
  return name ? String(name) : null;
}

/** What files are found by: a receipt's place in its epoch, and a round's place in its pair. */
export const bySerial = (epoch, serial) => ["serial", String(epoch), serial];
export const byNonce = (commitment, nonce) => ["nonce", String(commitment), Number(nonce) || 0];

/** A file's `tags`, and the `counts` that it adds to the shelf's tally. `standing` has the pinned key. */
export function describe(events, standing) {
  const signed = signedIn(events);
  const receipts = signed.filter(({ statement }) => !statement);
  const rounds = [...events, ...signed.map(({ record }) => record)].filter(({ commitment }) => commitment);
  const usualNonce = rounds.find((each) => "nonce" in each)?.nonce;
  const tags = [
    ...(receipts.length ? receipts : [{ epoch: BEFORE_RECEIPTS, serial: 1 }]).map(({ epoch, serial }) => bySerial(epoch, serial)),
    ...rounds.map(({ commitment, nonce }) => byNonce(commitment, nonce ?? usualNonce)),
  ];

  const counts = new Map([["acts", events.filter(({ type }) => ACTS.includes(type)).length]]);
  const verdict = events.findLast(({ type }) => type === "checked");
  if (verdict) VERDICT_COUNTS.forEach((name) => counts.set(name, verdict[name] ?? 0));
  const pin = pinOf(standing);
  const watched = receipts.findLast(({ epoch, serial, record }) => record.type === "round" && (epoch !== pin?.epoch || serial > pin.serial));
  const round = events.find(({ type }) => type === "bet") ?? watched?.record;
  if (round) counts.set(`under ${round.commitment}`, 1);
  return { tags, counts };
}

/** How many acts the house has answered. */
export const actsIn = (events) => events.reduce((sum, { type, counts }) => sum + (ACTS.includes(type) ? 1 : (counts?.get("acts") ?? 0)), 0);
