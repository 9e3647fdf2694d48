// A restored backup, which the house announces in a receipt: what it lost, and what the house can still be held to.
import { someOf } from "../fair/names.js";
import { joined, phrase } from "../fair/words.js";
import { nameOf } from "./compare.js";
import { pinOf, receiptsIn, subjectOf } from "./receipts.js";

export function restoresIn(events) {
  const restores = receiptsIn(events).filter(({ record }) => record.type === "restore");
  return restores.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

/** Receipts are dated to the second. */
export const precedes = (at, restore) => Date.parse(at) < Date.parse(restore.at) + 1000;

/** By epoch, the last serial that the house's database still descends from. */
function lineage(restores) {
  const lastKept = new Map([[restores.at(-1).epoch, Infinity]]);
  for (const { epoch, record } of restores.toReversed()) {
    if (lastKept.has(epoch) && !lastKept.has(record.previous_epoch)) lastKept.set(record.previous_epoch, record.last_serial);
  }
  return lastKept;
}

/** Stands for the epoch of a wager that has no receipt. */
export const BEFORE_RECEIPTS = "";

/** For each of `epochs`, the first serial that a restore lost. A backup older than receipts may have lost any wager. */
export function lostFrom(events, epochs) {
  const restores = restoresIn(events);
  if (!restores.length) return [];
  const asked = restores.at(-1).record.last_serial ? epochs : [...epochs, BEFORE_RECEIPTS];
  return asked.map((epoch) => [epoch, (lineage(restores).get(epoch) ?? 0) + 1]);
}

/** Parts the receipts into those that the house's database still descends from, and the rest. */
function keptAndLost(events, restores) {
  const lastKept = lineage(restores);
  const kept = [];
  const lost = [];
  for (const receipt of receiptsIn(events)) (receipt.serial <= lastKept.get(receipt.epoch) ? kept : lost).push(receipt);
  return { kept, lost };
}

/** The log without what was seen of anything that a restore lost or voided, or of the chains that it retired. */
export function surviving(events) {
  const restores = restoresIn(events);
  if (!restores.length) return events;
  const last = restores.at(-1);
  const { kept, lost } = keptAndLost(events, restores);
  const whole = new Set(kept.filter(({ epoch }) => epoch !== last.epoch).flatMap(({ record }) => [record.id, record.commitment]));
  for (const { record } of [...lost, ...kept.filter(({ record }) => record.status === "void")]) whole.delete(record.id);
  // A bet in the very second of the restore is told from an earlier one by its receipts.
  const before = new Set([...lost, ...kept.filter(({ epoch }) => epoch !== last.epoch)].map(({ record }) => record.id));
  for (const { record } of kept.filter(({ record }) => record.id && record.status !== "void" && !before.has(record.id))) {
    whole.add(record.id).add(record.commitment);
  }
  const gone = new Set(lost.map(({ note }) => note));
  return events.filter((event) => {
    if (event.type === "receipt") return !gone.has(event.note);
    if (!precedes(event.at, last)) return true;
    return event.type !== "chain" && (!subjectOf(event) || whole.has(subjectOf(event)));
  });
}

function named(record) {
  if (record.type === "grant") return phrase("a grant of {amount}", { amount: record.amount });
  return record.type === "pair" ? phrase("a change to the pair {pair}…", { pair: record.commitment.slice(0, 12) }) : nameOf(record);
}

/** The last restore as `{subject, message}`, in a list that is empty if there was none. */
export function restored(events) {
  const restores = restoresIn(events);
  if (!restores.length) return [];
  const last = restores.at(-1);
  const { kept, lost } = keptAndLost(events, restores);
  const signed = new Set(kept.map(({ record }) => record.id));
  // A bet whose receipt never arrived can be lost too, as can any bet if the backup is older than receipts.
  const since = last.record.last_serial ? Date.parse(pinOf(events)?.at) : 0;
  const bets = events.filter(({ type }) => type === "bet" || type === "crash_bet");
  const unheld = bets.filter(({ id, at }) => !signed.has(id) && Date.parse(at) > since && precedes(at, last));
  const sure = new Set(lost.filter(({ record }) => !["restore", "handover"].includes(record.type)).map(({ record }) => named(record)));
  const perhaps = unheld.map(nameOf).filter((name) => !sure.has(name));
  const message = joined([
    phrase("On {date} the house restored a backup.", { date: last.at.slice(0, 10) }),
    sure.size && phrase("Lost, in whole or in part: {names}.", { names: someOf([...sure]) }),
    perhaps.length && phrase("Perhaps lost: {names}.", { names: someOf(perhaps) }),
    !sure.size && !perhaps.length && phrase("Nothing that this browser holds a receipt for was lost."),
  ]);
  return [{ subject: last.epoch, message }];
}
