// Audits the records of an export. It shares no code with the server's audit.
import { Unreadable, parseAmount, showAmount } from "./amounts.js";
import { Chains } from "./audit-chains.js";
import { CrashBets } from "./audit-crash.js";
import { Pairs } from "./audit-pairs.js";
import { Report } from "./report.js";
import { isKnown, requireShape } from "./record-shapes.js";
import { phrase } from "./words.js";

/**
 * games: a Map from a slug to its module in games/. Rounds of any other game are left unverified.
 * whole: false for an extract, which has no end record or balance.
 * firstHand: client seeds seen during play. These, like all in an extract, cannot have been changed by saving.
 * proved: {terminating_hash, position, hash} for links already known to be on a chain.
 * mostLinks: the longest walk along a chain for one bet.
 * pause: awaited every few hundred records, since a browser may hash without ever giving way.
 */
export async function auditRecords(records, games, { whole = true, firstHand = [], proved = [], mostLinks = 1_000_000, pause } = {}) {
  const report = new Report(games);
  const pairs = new Pairs(report, games);
  const chains = new Chains(report, proved, mostLinks);
  const bets = new CrashBets(report, chains);
  let ended = false;

  function savedRounds(pair, at) {
    if (!whole || firstHand.includes(pair.client_seed)) return [];
    const rounds = [];
    while (++at < records.length && records[at].type !== "pair") if (records[at].type === "round") rounds.push(records[at]);
    return rounds;
  }

  function check(record, at) {
    if (ended) throw new Unreadable(phrase("There is more after its end."));
    if (!isKnown(record)) {
      pairs.hasHoles = true;
      return report.add("gap", "unknown_record", record, phrase("a record of the unknown type \"{type!s}\" was skipped.", { type: record.type }));
    }
    if (record.type === "pair") return pairs.open(record, savedRounds(record, at));
    if (record.type === "round") return pairs.round(record);
    requireShape(record);
    if (record.type === "crash_bet") return bets.check(record);
    if (record.type === "header" && record !== records[0]) throw new Unreadable(phrase("It has a second header."));
    ended = record.type === "end";
    if (ended) checkEnd(report, records.slice(0, records.indexOf(record)), record);
  }

  for (const [at, record] of records.entries()) {
    if (at % 200 === 199) await pause?.();
    await (isWager(record) ? report.round(record, check) : report.attempt(record, () => check(record, at)));
  }
  chains.close();
  const cutShort = whole && !ended;
  pairs.close({ cutShort: cutShort && ["pair", "round"].includes(records.findLast(isKnown)?.type) });
  if (cutShort) report.add("gap", "cut_short", { line: records.at(-1)?.line }, phrase("the file is cut short."));
  return report.result();
}

const isWager = ({ type }) => type === "round" || type === "crash_bet";

function checkEnd(report, before, end) {
  if (end.records !== before.length) {
    report.fail("record_count", end, phrase("it states {stated} records, but has {found}.", { stated: end.records, found: before.length }));
  }
  if (!before.every(isKnown)) return; // a skipped record may have moved money
  let balance = 0n;
  for (const record of before) {
    if (record.type === "grant") balance += parseAmount(record.amount, 6, phrase("A grant"));
    if (!isWager(record)) continue;
    balance += parseAmount(record.payout ?? "0", 6, phrase("A payout")) - parseAmount(record.stake, 6, phrase("A stake"));
  }
  if (parseAmount(end.balance, 6) !== balance) {
    const values = { stated: end.balance, due: showAmount(balance, 6) };
    report.fail("balance", end, phrase("the balance is {stated}, but grants, stakes and payouts come to {due}.", values));
  }
}
