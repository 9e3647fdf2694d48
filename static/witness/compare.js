// Holds the house's records against what a browser saw and sent. The log format is in docs/formats.md.
import { Asked } from "./asked.js";

export const LOG_FORMAT = "fairhand-witness";
export const LOG_VERSION = 1;

export function readLog(text) {
  let log;
  try {
    log = JSON.parse(text.replace(/^\ufeff/, ""));
  } catch {
    throw new Error("The witness log is not valid JSON.");
  }
  if (log?.format !== LOG_FORMAT || !Array.isArray(log.events)) throw new Error("This is not a witness log.");
  if (log.version !== LOG_VERSION) throw new Error(`This witness log is version ${log.version}; use a newer verifier.`);
  return log;
}

// "1.5" and "1.50" are the same amount.
const plain = (value) => String(value ?? "nothing").replace(/^(\d+)\.(\d*?)0*$/, "$1.$2").replace(/\.$/, "");
/** The house trims a crowd seed as Python does, and draws its own for a blank one. */
export const seedMeant = (typed) => String(typed ?? "").replace(/^[\s\x1c-\x1f\x85]+|[\s\x1c-\x1f\x85]+$/g, "") || null;
const short = (hash) => `${hash.slice(0, 12)}…`;
export const nameOf = (round) => (round.table ? `${round.table} table, round ${round.round}` : `${round.game}, nonce ${round.nonce}`);

class Comparison {
  constructor(records, events) {
    const of = (type) => records.filter((record) => record.type === type);
    this.exportedAt = Date.parse(records[0]?.exported_at);
    this.pairs = new Map(of("pair").map((pair) => [pair.commitment, pair]));
    this.wagers = new Map([...of("round"), ...of("crash_bet")].map((each) => [each.id, each]));
    this.asked = new Asked(events);
    this.flown = new Set(events.filter(({ type }) => type === "crash_shown").map(({ id }) => id));
    this.chains = [];
    this.found = new Map();
    this.seen = new Set();
  }

  find(level, code, record, message) {
    this.found.set(message, { level, code, line: record?.line ?? 0, message });
  }

  /** What is absent from a history made before it happened proves nothing. */
  absent(event, code, message, certain = false, level = "failure") {
    if (certain || Date.parse(event.at) < this.exportedAt) this.find(level, code, null, message);
    else this.find("gap", "newer_log", null, "The log goes on after this history was made. Download the history again.");
  }

  /** An export leaves out a withdrawn bet, so a deleted one looks the same. */
  leftOut(event) {
    if (this.flown.has(event.id) || this.asked.covers(event, "withdraw")) return;
    // A log from before requests were kept looks like this after every honest withdrawal.
    const usual = !event.logs_requests && this.wagers.size;
    const message = `${nameOf(event)}: this bet is not in the house's history, and the log holds no request to withdraw it. Cannot tell whether you withdrew it or the house dropped it.`;
    this.absent(event, "unasked", message, false, usual ? "note" : "gap");
  }

  /** No failure: the player may have acted on another device, or with JavaScript off. */
  unasked(record, act, level = "gap") {
    this.find(level, "unasked", record, `${nameOf(record)}: the house's record has ${act}, and the log holds no such request. Cannot tell whether you made it elsewhere or the house made it up.`);
  }

  same(code, record, what, mine, theirs) {
    if (plain(mine) === plain(theirs)) return;
    this.find("failure", code, record, `${nameOf(record)}: ${what} was ${mine ?? "nothing"} here, but the house's record says ${theirs ?? "nothing"}.`);
  }

  sameFields(code, record, mine, theirs) {
    for (const [name, value] of Object.entries(mine ?? {})) {
      if (value !== null) this.same(code, record, `the ${name.replace("_", " ")}`, value, theirs?.[name]);
    }
  }

  wager(event) {
    const record = this.wagers.get(event.id);
    const pair = this.pairs.get(event.commitment);
    if (record || (event.commitment && !pair)) return record; // a missing pair is reported once, by itself
    const certain = pair && (pair.server_seed !== null || event.nonce < pair.rounds);
    this.absent(event, "dropped", `${nameOf(event)}: this was played here, and is missing from the house's history.`, certain);
  }

  pair(event) {
    const pair = this.pairs.get(event.commitment);
    if (!pair) {
      return this.absent(event, "commitment_rewritten", `The commitment ${short(event.commitment)} was in force here, and the house's history has no such pair.`);
    }
    if (pair.next_commitment !== event.next_commitment) {
      this.find("failure", "announced", pair, `The next commitment was announced here as ${short(event.next_commitment)}, but the house's record says ${short(pair.next_commitment)}.`);
    }
    if (pair.client_seed !== event.client_seed) this.clientSeed(pair, event.client_seed);
  }

  clientSeed(pair, mine) {
    this.find("failure", "client_seed", pair, `The client seed of the pair ${short(pair.commitment)} was “${mine}” here, but the house's record says “${pair.client_seed}”.`);
  }

  opening(event) {
    if (event.commitment !== event.announced) {
      this.find("failure", "announced", null, `The house had announced the commitment ${short(event.announced)}, and opened ${short(event.commitment)} instead.`);
    }
    const pair = this.pairs.get(event.commitment);
    if (pair && event.client_seed && pair.client_seed !== event.client_seed) this.clientSeed(pair, event.client_seed);
    if (this.pairs.get(event.closed)?.server_seed === null) {
      this.absent(event, "withheld", `The pair ${short(event.closed)} was rotated here, and its seed has not been revealed.`);
    }
  }

  bet(event) {
    const round = this.wager(event);
    if (!round) return;
    this.seen.add(event.id);
    this.same("commitment_rewritten", round, "the commitment", event.commitment, round.commitment);
    this.sameFields("rewritten", round, { game: event.game, stake: event.stake, ...event.params }, { ...round, ...round.params });
    this.sameFields("terms", round, event.terms, round.terms);
    const step = round.moves.findIndex((move, place) => !this.asked.covers(event, move, place));
    // An older log also lacks every move whose answer was lost.
    if (step >= 0) this.unasked(round, `“${round.moves[step]}” as move ${step + 1}`, event.logs_requests ? "gap" : "note");
  }

  move(event) {
    const round = this.wagers.get(event.id);
    if (round && !this.outran(event, round, event.step >= round.moves.length)) {
      this.same("rewritten", round, `move ${event.step + 1}`, event.move, round.moves[event.step]);
    }
  }

  /** Whether the log is merely ahead of a record that was still open. */
  outran(event, record, ahead) {
    if (!ahead || record.status !== "open") return false;
    this.absent(event, "rewritten", `${nameOf(record)}: it had gone further here than the house's record shows.`);
    return true;
  }

  shown(event) {
    const round = this.wager(event);
    if (!round) return;
    const over = event.status !== "open";
    if (this.outran(event, round, over || event.outcomes.length > round.outcomes.length)) return;
    this.same("nonce", round, "the nonce", event.nonce, round.nonce);
    const theirs = over ? round.outcomes : round.outcomes.slice(0, event.outcomes.length);
    this.same("outcome", round, "the outcome", event.outcomes.join(", "), theirs.join(", "));
    if (over) this.sameFields("payout", round, { status: event.status, multiplier: event.multiplier, payout: event.payout }, round);
  }

  chain(event) {
    for (const before of this.chains) {
      if (before.terminating_hash === event.terminating_hash) {
        this.find("failure", "chain_changed", null, `The salt or the rounds of the chain ${short(event.terminating_hash)} changed in mid-chain.`);
      } else if (before.first_round <= event.last_round && event.first_round <= before.last_round) {
        this.find("failure", "chain_changed", null, `The terminating hash changed in mid-chain, from ${short(before.terminating_hash)} to ${short(event.terminating_hash)}.`);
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
    if (this.asked.withdrawn.has(event.id) && bet.status !== "open") this.same("rewritten", bet, "the status", "withdrawn", bet.status);
    const byHand = bet.cashed_at && plain(bet.cashed_at) !== plain(bet.target);
    if (byHand && !this.asked.covers(event, "cashout")) this.unasked(bet, `a cash-out by hand at ×${bet.cashed_at}`);
    if (bet.proof) this.sameFields(event.table === "chain" ? "chain_changed" : "commitment_rewritten", bet, event.promised, bet.proof);
  }

  crash_shown(event) {
    const bet = this.wager(event);
    if (!bet || this.outran(event, bet, event.status !== "open")) return;
    if (event.status !== "open") this.sameFields("payout", bet, { status: event.status, cashed_at: event.cashed_at, payout: event.payout }, bet);
    if (!bet.proof) return;
    this.sameFields("crash_point", bet, { crash_point: event.crash_point }, bet);
    if (event.counted && !bet.proof.client_seeds?.includes(event.counted)) {
      this.find("failure", "seed", bet, `${nameOf(bet)}: your seed ${event.counted} was shown as counted, and the proof leaves it out.`);
    }
  }
}

const COMPARED = ["pair", "opening", "bet", "move", "shown", "chain", "crash_bet", "crash_shown"];

export function holdAgainst(log, records) {
  const comparison = new Comparison(records, log.events);
  const shared = log.events.some((event) => comparison.pairs.has(event.commitment) || comparison.wagers.has(event.id));
  if (records[0]?.account !== log.account && !shared) {
    comparison.find("gap", "other_account", null, "This log is of another account than this history.");
  } else {
    for (const event of log.events) if (COMPARED.includes(event.type)) comparison[event.type](event);
  }
  const seen = comparison.seen.size;
  return { findings: [...comparison.found.values()], seen, notSeen: comparison.wagers.size - seen };
}
