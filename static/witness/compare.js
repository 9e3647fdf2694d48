// Holds the house's records against what a browser saw and sent. The log format is in docs/reference/files.md.
import { fieldName, tableName } from "../fair/names.js";
import { readReceipt } from "../fair/notes.js";
import { phrase } from "../fair/words.js";
import { LoggedRequests } from "./logged-requests.js";

export const LOG_FORMAT = "fairhand-witness";
export const LOG_VERSION = 1;

export function readLog(text) {
  let log;
  try {
    log = JSON.parse(text.replace(/^\ufeff/, ""));
  } catch {
    throw new Error(phrase("The witness log is not valid JSON."));
  }
  if (log?.format !== LOG_FORMAT || !Array.isArray(log.events)) throw new Error(phrase("This is not a witness log."));
  if (log.version !== LOG_VERSION) throw new Error(phrase("This witness log is version {version!s}; use a newer verifier.", { version: log.version }));
  return log;
}

// "1.5" and "1.50" are the same amount.
const plain = (value) => String(value ?? "nothing").replace(/^(\d+)\.(\d*[1-9])?0*$/, "$1.$2").replace(/\.$/, "");
/** The house trims a crowd seed as Python does, and draws its own for a blank one. */
export const seedMeant = (typed) => String(typed ?? "").match(/[^\s\x1c-\x1f\x85](?:[^]*[^\s\x1c-\x1f\x85])?/)?.[0] ?? null;
const short = (hash) => `${hash.slice(0, 12)}…`;
const bothSides = (record, mine, theirs) => ({ name: nameOf(record), mine: mine ?? phrase("nothing"), theirs: theirs ?? phrase("nothing") });

export const nameOf = ({ table, round, game, nonce }) =>
  table ? phrase("{table}, round {round}", { table: tableName(table), round }) : phrase("{game}, nonce {nonce}", { game, nonce });

/** Serials tell the order even when the house's clock was set back. */
function hasReceiptAfter(end, events) {
  try {
    const last = readReceipt(end.signature);
    const kept = events.filter(({ type }) => type === "receipt").map(({ note }) => readReceipt(note));
    return kept.some(({ epoch, serial }) => epoch === last.epoch && serial > last.serial);
  } catch {
    return false; // unsigned, or broken, which the judge of signed notes names
  }
}

const COMPARED = ["pair", "opening", "bet", "move", "shown", "chain", "crash_bet", "crash_shown"];

/** `events` is the whole log, which `hold` then takes at once or in parts. */
export class Comparison {
  constructor(records, events) {
    const of = (type) => records.filter((record) => record.type === type);
    this.exportedAt = hasReceiptAfter(records.at(-1), events) ? -Infinity : Date.parse(records[0]?.exported_at);
    this.pairs = new Map(of("pair").map((pair) => [pair.commitment, pair]));
    this.wagers = new Map([...of("round"), ...of("crash_bet")].map((each) => [each.id, each]));
    this.asked = new LoggedRequests(events);
    this.flown = new Set(events.filter(({ type }) => type === "crash_shown").map(({ id }) => id));
    this.chains = [];
    this.found = new Map();
    this.seen = new Set();
  }

  hold(events) {
    for (const event of events) if (COMPARED.includes(event.type)) this[event.type](event);
  }

  get result() {
    return { findings: [...this.found.values()], seen: this.seen.size, notSeen: this.wagers.size - this.seen.size };
  }

  find(level, code, record, message) {
    this.found.set(message, { level, code, line: record?.line ?? 0, message });
  }

  /** What is absent from a history made before it happened proves nothing. */
  absent(event, code, message, certain = false, level = "failure") {
    if (certain || Date.parse(event.at) < this.exportedAt) this.find(level, code, null, message);
    else this.find("gap", "newer_log", null, phrase("The log goes on after this history was made. Download the history again."));
  }

  /** An export leaves out a withdrawn bet, so a deleted one looks the same. */
  leftOut(event) {
    if (this.flown.has(event.id) || this.asked.covers(event, "withdraw")) return;
    // A log from before requests were kept looks like this after every honest withdrawal.
    const usual = !event.logs_requests && this.wagers.size;
    const message = phrase("{name}: this bet is not in the house's history, and the log holds no request to withdraw it. Cannot tell whether you withdrew it or the house dropped it.", { name: nameOf(event) });
    this.absent(event, "unasked", message, false, usual ? "note" : "gap");
  }

  /** No failure: the player may have acted on another device, or with JavaScript off. */
  unasked(record, act, level = "gap") {
    const message = phrase("{name}: the house's record has {act}, and the log holds no such request. Cannot tell whether you made it elsewhere or the house made it up.", { name: nameOf(record), act });
    this.find(level, "unasked", record, message);
  }

  same(code, record, field, mine, theirs) {
    if (plain(mine) === plain(theirs)) return;
    const values = { field: fieldName(field), ...bothSides(record, mine, theirs) };
    this.find("failure", code, record, phrase("{name}: the {field} was {mine} here, but the house's record says {theirs}.", values));
  }

  sameFields(code, record, mine, theirs) {
    for (const [name, value] of Object.entries(mine ?? {})) {
      if (value !== null) this.same(code, record, name, value, theirs?.[name]);
    }
  }

  wager(event) {
    const record = this.wagers.get(event.id);
    const pair = this.pairs.get(event.commitment);
    if (record || (event.commitment && !pair)) return record; // a missing pair is reported once, by itself
    const certain = pair && (pair.server_seed !== null || event.nonce < pair.rounds);
    this.absent(event, "dropped", phrase("{name}: this was played here, and is missing from the house's history.", { name: nameOf(event) }), certain);
  }

  pair(event) {
    const pair = this.pairs.get(event.commitment);
    if (!pair) {
      const message = phrase("The commitment {commitment} was in force here, and the house's history has no such pair.", { commitment: short(event.commitment) });
      return this.absent(event, "commitment_rewritten", message);
    }
    if (pair.next_commitment !== event.next_commitment) {
      const values = { mine: short(event.next_commitment), theirs: short(pair.next_commitment) };
      this.find("failure", "announced", pair, phrase("The next commitment was announced here as {mine}, but the house's record says {theirs}.", values));
    }
    if (pair.client_seed !== event.client_seed) this.clientSeed(pair, event.client_seed);
  }

  clientSeed(pair, mine) {
    const values = { pair: short(pair.commitment), mine, theirs: pair.client_seed };
    this.find("failure", "client_seed", pair, phrase("The client seed of the pair {pair} was “{mine!s}” here, but the house's record says “{theirs!s}”.", values));
  }

  opening(event) {
    if (event.commitment !== event.announced) {
      const values = { announced: short(event.announced), opened: short(event.commitment) };
      this.find("failure", "announced", null, phrase("The house had announced the commitment {announced}, and opened {opened} instead.", values));
    }
    const pair = this.pairs.get(event.commitment);
    if (pair && event.client_seed && pair.client_seed !== event.client_seed) this.clientSeed(pair, event.client_seed);
    if (this.pairs.get(event.closed)?.server_seed === null) {
      this.absent(event, "withheld", phrase("The pair {pair} was rotated here, and its seed has not been revealed.", { pair: short(event.closed) }));
    }
  }

  bet(event) {
    const round = this.wager(event);
    if (!round) return;
    this.seen.add(event.id);
    this.same("commitment_rewritten", round, "commitment", event.commitment, round.commitment);
    this.sameFields("rewritten", round, { game: event.game, stake: event.stake, ...event.params }, { ...round, ...round.params });
    this.sameFields("terms", round, event.terms, round.terms);
    const step = round.moves.findIndex((move, place) => !this.asked.covers(event, move, place));
    // An older log also lacks every move whose answer was lost.
    if (step >= 0) this.unasked(round, phrase("“{move}” as move {number}", { move: round.moves[step], number: step + 1 }), event.logs_requests ? "gap" : "note");
  }

  move(event) {
    const round = this.wagers.get(event.id);
    if (!round || this.outran(event, round, event.step >= round.moves.length)) return;
    if (plain(event.move) === plain(round.moves[event.step])) return;
    const values = { number: event.step + 1, ...bothSides(round, event.move, round.moves[event.step]) };
    this.find("failure", "rewritten", round, phrase("{name}: move {number} was {mine} here, but the house's record says {theirs}.", values));
  }

  /** Whether the log is merely ahead of a record that was still open. */
  outran(event, record, ahead) {
    if (!ahead || record.status !== "open") return false;
    this.absent(event, "rewritten", phrase("{name}: it had gone further here than the house's record shows.", { name: nameOf(record) }));
    return true;
  }

  shown(event) {
    const round = this.wager(event);
    if (!round) return;
    const over = event.status !== "open";
    if (this.outran(event, round, over || event.outcomes.length > round.outcomes.length)) return;
    this.same("nonce", round, "nonce", event.nonce, round.nonce);
    const theirs = over ? round.outcomes : round.outcomes.slice(0, event.outcomes.length);
    this.same("outcome", round, "outcome", event.outcomes.join(", "), theirs.join(", "));
    if (over) this.sameFields("payout", round, { status: event.status, multiplier: event.multiplier, payout: event.payout }, round);
  }

  chain(event) {
    for (const before of this.chains) {
      const values = { was: short(before.terminating_hash), is: short(event.terminating_hash) };
      if (before.terminating_hash === event.terminating_hash) {
        this.find("failure", "chain_changed", null, phrase("The salt or the rounds of the chain {is} changed in mid-chain.", values));
      } else if (before.first_round <= event.last_round && event.first_round <= before.last_round) {
        this.find("failure", "chain_changed", null, phrase("The terminating hash changed in mid-chain, from {was} to {is}.", values));
      }
    }
    this.chains.push(event);
  }

  crash_bet(event) {
    const bet = this.wagers.get(event.id);
    if (!bet) return this.leftOut(event);
    this.seen.add(event.id);
    this.sameFields("rewritten", bet, { table: event.table, round: event.round, stake: event.stake, target: event.target }, bet);
    this.sameFields("seed", bet, { seed: seedMeant(event.seed) }, bet);
    if (this.asked.withdrawn.has(event.id) && bet.status !== "open") this.same("rewritten", bet, "status", "withdrawn", bet.status);
    const byHand = bet.cashed_at && plain(bet.cashed_at) !== plain(bet.target);
    if (byHand && !this.asked.covers(event, "cashout")) this.unasked(bet, phrase("a cash-out by hand at ×{point}", { point: bet.cashed_at }));
    if (bet.proof) this.sameFields(event.table === "chain" ? "chain_changed" : "commitment_rewritten", bet, event.promised, bet.proof);
  }

  crash_shown(event) {
    const bet = this.wager(event);
    if (!bet || this.outran(event, bet, event.status !== "open")) return;
    if (event.status !== "open") this.sameFields("payout", bet, { status: event.status, cashed_at: event.cashed_at, payout: event.payout }, bet);
    if (!bet.proof) return;
    this.sameFields("crash_point", bet, { crash_point: event.crash_point }, bet);
    if (event.counted && !bet.proof.client_seeds?.includes(event.counted)) {
      this.find("failure", "seed", bet, phrase("{name}: your seed {seed!s} was shown as counted, and the proof leaves it out.", { name: nameOf(bet), seed: event.counted }));
    }
  }
}

export function holdAgainst(log, records) {
  const comparison = new Comparison(records, log.events);
  const shared = log.events.some((event) => comparison.pairs.has(event.commitment) || comparison.wagers.has(event.id));
  if (records[0]?.account !== log.account && !shared) {
    comparison.find("gap", "other_account", null, phrase("This log is of another account than this history."));
  } else {
    comparison.hold(log.events);
  }
  return comparison.result;
}
