// Puts signed records of one account and epoch through the export's audit, a few at a time.
import { auditRecords } from "./audit.js";
import { identity, where } from "./judge-order.js";
import { nameOf } from "./names.js";
import { allOf, clause, phrase } from "./words.js";

// These speak of a whole history. A few of its records, each as it once stood, cannot fail them.
const OF_A_HISTORY = ["nonce", "round_count", "open_round", "void"];
const NO_HASH = "0".repeat(64);

const failuresIn = ({ findings }) => findings.filter(({ level, code }) => level === "failure" && !OF_A_HISTORY.includes(code));

const revealedIn = (signed) =>
  new Map(signed.filter(({ record }) => record.type === "pair" && record.server_seed).map((each) => [each.record.commitment, each]));

/** `account` is all its epochs. `found` takes a finding of the audit, and the signed records that show it. */
export async function breaches(signed, account, games, options, found) {
  const audit = (records, more) => auditRecords(records, games, { ...options, ...more, whole: false });
  const latest = new Map(signed.map((each) => [identity(each.record) ?? each, each]));
  const revealed = revealedIn(signed);
  const revealedEver = revealedIn(account);
  const crashBets = signed.filter(({ record }) => record.type === "crash_bet" && record.status !== "withdrawn");
  const lastOnRound = new Map(crashBets.map(({ record }) => [`${record.table} ${record.round}`, record.id]));
  const proved = new Map();

  function prove(finding, shownBy) {
    const places = allOf([...new Set([...shownBy].sort((a, b) => a.serial - b.serial).map(where))]);
    const message = phrase("{finding}, and the house signed this in {places}.", { finding: clause(finding.message), places });
    found({ ...finding, message }, shownBy);
  }

  for (const each of signed) {
    const { record } = each;
    if (record.proof) proved.set(identity(record) ?? each, each);
    if (each.inExport || ["restore", "handover", "export"].includes(record.type)) continue;
    if (record.status === "withdrawn") {
      const refund = await audit([{ ...record, status: "void", proof: null }]);
      for (const finding of failuresIn(refund)) prove(finding, [each]);
      continue;
    }
    const pair = record.type === "round" && revealed.get(record.commitment);
    const secret = { type: "pair", commitment: record.commitment ?? NO_HASH, next_commitment: NO_HASH, client_seed: "", rounds: 1 };
    const under = record.type === "round" ? [pair?.record ?? secret] : [];
    // The chain is walked once, below.
    const report = await audit([...under, record], { mostLinks: 0, proved: [] });
    const failures = failuresIn(report);
    // A seed that breaks its commitment is shown by its pair alone.
    for (const finding of failures) if (!pair || finding.code !== "commitment") prove(finding, pair ? [pair, each] : [each]);
    if (failures.length && proved.get(identity(record) ?? each) === each) proved.delete(identity(record) ?? each);
    if (latest.get(identity(record) ?? each) !== each) continue;
    if (record.status === "open" && record.type === "crash_bet") {
      // Before another bet on its round, it was withdrawn in a receipt that was left out.
      if (lastOnRound.get(`${record.table} ${record.round}`) !== record.id) continue;
    } else if (record.status === "open" && pair) {
      found({ level: "gap", code: "open", message: phrase("{name}: the receipt of how it ended is not here.", { name: nameOf(record, games) }) }, []);
    }
    // A restore reveals a seed in the next epoch. That can clear a round, but never prove it false.
    const later = record.type === "round" && !pair && revealedEver.get(record.commitment);
    const again = later && (await audit([later.record, record]));
    for (const finding of (again && !failuresIn(again).length ? again : report).findings) {
      const isLeftToOthers = finding.code === "limit" || (record.type === "pair" && finding.code === "secret_seed");
      if (finding.level === "gap" && !isLeftToOthers) found(finding, []);
    }
  }

  const bets = [...proved.values()];
  const together = (some) => audit(some.map(({ record }, at) => ({ ...record, line: at + 1 })));
  const report = await together(bets);
  for (const finding of report.findings) if (finding.level === "note" || finding.code === "limit") found(finding, []);
  const [first] = failuresIn(report);
  if (!first) return;
  const fails = async (some) => failuresIn(await together(some))[0];
  const fewest = await shrink(bets, bets[first.line - 1], fails);
  prove(await fails(fewest), fewest);
}

/** Leaves out halves, then quarters and so on, for as long as the rest still `fails`. */
async function shrink(bets, kept, fails) {
  for (let size = bets.length; size >= 1; size = size > 1 ? Math.ceil(size / 2) : 0) {
    for (let end = bets.length; end > 0; end -= size) {
      const rest = bets.filter((bet, at) => bet === kept || at >= end || at < end - size);
      if (rest.length < bets.length && (await fails(rest))) bets = rest;
    }
  }
  return bets;
}
