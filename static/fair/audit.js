// Audits the records of an export. It shares no code with the server's audit.
import { parseAmount, showAmount } from "./amounts.js";
import { CrashBets } from "./audit-crash.js";
import { Pairs } from "./audit-pairs.js";
import { Report } from "./report.js";
import { requireShape } from "./shapes.js";

/**
 * whole: false for an extract, which has no end record or balance.
 * proved: {terminating_hash, position, hash} for links already known to be on a chain.
 * mostLinks: the longest walk along a chain for one bet.
 */
export async function auditRecords(records, { whole = true, proved = [], mostLinks = 1_000_000 } = {}) {
  const report = new Report();
  const pairs = new Pairs(report);
  const bets = new CrashBets(report, proved, mostLinks);
  for (const record of records) {
    if (record.type === "pair") await report.attempt(record, () => pairs.open(record));
    if (record.type === "round") await report.round(record, () => pairs.round(record));
    if (record.type === "crash_bet") await report.round(record, () => bets.check(record));
  }
  const end = records.find((record) => record.type === "end");
  const stopsInPair = ["pair", "round"].includes(records.at(-1)?.type);
  pairs.close({ cutShort: whole && !end && stopsInPair });
  if (whole && end) await report.attempt(end, () => checkEnd(report, records, end));
  if (whole && !end) {
    report.add("gap", "cut_short", { line: records.at(-1)?.line }, "the file is cut short.");
  }
  return report.result();
}

function checkEnd(report, records, end) {
  requireShape("end", end);
  if (end !== records.at(-1)) report.fail("record_count", end, "records follow its end.");
  else if (end.records !== records.length - 1) {
    report.fail("record_count", end, `it states ${end.records} records, but has ${records.length - 1}.`);
  }
  let balance = 0n;
  for (const record of records) {
    if (record.type === "grant") balance += parseAmount(record.amount, 6, "A grant");
    if (record.type !== "round" && record.type !== "crash_bet") continue;
    balance += parseAmount(record.payout ?? "0", 6, "A payout") - parseAmount(record.stake, 6, "A stake");
  }
  if (parseAmount(end.balance, 6, "The balance") !== balance) {
    const due = `grants, stakes and payouts come to ${showAmount(balance, 6)}`;
    report.fail("balance", end, `the balance is ${end.balance}, but ${due}.`);
  }
}
