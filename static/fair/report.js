// Collects an audit's findings and counts.
import { Unreadable, parseAmount, showAmount } from "./amounts.js";
import { fieldName, nameOf } from "./names.js";
import { Refused, UnknownRules } from "./terms.js";
import { joined, phrase } from "./words.js";

/** One that belongs to no line of a file. */
export const finding = (level, code, message) => ({ level, code, line: null, message });

export class Report {
  #lastFailed = null;
  findings = [];
  counts = { rounds: 0, verified: 0, unverified: 0, failed: 0 };

  constructor(games) {
    this.games = games;
  }

  add(level, code, record, message) {
    const line = record.line ?? null;
    this.findings.push({ level, code, line, message: joined([nameOf(record, this.games), message], ": ") });
  }

  fail(code, record, message) {
    this.#lastFailed = record;
    this.add("failure", code, record, message);
  }

  /** The fault shows only later, so the void record stays counted as unverified. */
  playedPast(record) {
    this.add("failure", "void", record, phrase("it was made void, yet play went on under the same secret. No restore does that."));
  }

  /** A void record has no result, so it is never a pass. */
  refunded(record) {
    this.add("gap", "void", record, phrase("it was made void and its stake returned, so it has no result to check."));
    this.expectAmount("payout", record, record.stake);
  }

  /** Whether the record in hand has failed. */
  failed(record) {
    return this.#lastFailed === record;
  }

  /** Fails unless the record's `field` holds the amount `due`. Either may be null. */
  expectAmount(field, record, due) {
    const stated = record[field] ?? null;
    if (stated === due) return;
    const name = fieldName(field);
    const tidy = (text) => (text === null ? phrase("none") : showAmount(parseAmount(text, 6, phrase("The {name}", { name })), 6));
    if (tidy(stated) === tidy(due)) return;
    this.fail(field, record, phrase("the {name} is {stated}, but should be {due}.", { name, stated: tidy(stated), due: tidy(due) }));
  }

  /** Runs the checks on one record. What they refuse or cannot read becomes a finding. */
  async attempt(record, checks) {
    try {
      return await checks(record);
    } catch (error) {
      if (error instanceof Refused) this.fail(error.code, record, error.message);
      else if (error instanceof UnknownRules) this.add("gap", "unknown_rules", record, error.message);
      else if (error instanceof Unreadable) this.add("gap", "unreadable", record, error.message);
      else throw error;
      return "unverified";
    }
  }

  /** Counts one round under what `checks` returns, or as failed if they found a failure. */
  async round(record, checks) {
    const standing = await this.attempt(record, checks);
    this.counts.rounds++;
    this.counts[this.failed(record) ? "failed" : standing]++;
  }

  result() {
    return { verdict: verdictOf(this.findings, this.counts.rounds), ...this.counts, findings: this.findings };
  }
}

export function verdictOf(findings, rounds) {
  // A record that cannot be read upsets the counts and sums after it, which is not cheating.
  if (findings.some(({ code }) => code === "unreadable")) return "invalid";
  if (findings.some(({ level }) => level === "failure")) return "mismatch";
  if (findings.some(({ level }) => level === "gap")) return "incomplete";
  return rounds > 0 ? "verified" : "computed";
}
