// What a log's receipts show: which are held, which are owed, and whether they say what this browser saw.
import { readReceipt } from "../fair/notes.js";
import { holdAgainst } from "./compare.js";

const read = new WeakMap();

/** The log's signed notes as read, each with its `note`, in order of serial. */
export function signedIn(events) {
  const signed = events.filter(({ type }) => type === "receipt");
  for (const event of signed) if (!read.has(event)) read.set(event, { ...readReceipt(event.note), note: event.note });
  return signed.map((event) => read.get(event)).sort((a, b) => a.serial - b.serial);
}

export const receiptsIn = (events) => signedIn(events).filter(({ statement }) => !statement);

/** The key that this browser saw first, with the `epoch` and `serial` that the house had reached. */
export const pinOf = (events) => events.filter((event) => event.type === "key" && "serial" in event).sort((a, b) => Date.parse(a.at) - Date.parse(b.at))[0];

/** A round's or bet's id, or a pair's commitment. Events and records name them alike. */
export const subjectOf = ({ id, commitment }) => id ?? commitment;

/** The serial up to which none of an epoch's receipts is lacking. */
export function heldUpTo(epoch, events) {
  return receiptsIn(events).reduce((last, each) => (each.epoch === epoch && each.serial === last + 1 ? last + 1 : last), 0);
}

/** Each subject's record as last signed. `epoch` is the present one, whose records stand over older ones. */
function latest(events, epoch) {
  const receipts = receiptsIn(events).sort((a, b) => (a.epoch === epoch) - (b.epoch === epoch));
  return new Map(receipts.filter(({ record }) => subjectOf(record)).map(({ record }) => [subjectOf(record), record]));
}

/** What the house accepted since it began to sign, and has not signed. */
export function unsigned(events, epoch) {
  const since = Date.parse(pinOf(events)?.at);
  const records = latest(events, epoch);
  return events.filter((event) => {
    if (!["bet", "crash_bet", "move", "opening"].includes(event.type) || !(Date.parse(event.at) > since)) return false;
    const record = records.get(subjectOf(event));
    return !record || (event.type === "move" && record.status === "open" && !(record.moves?.length > event.step));
  });
}

/** Where the receipts differ from what was seen and sent. A log that is merely ahead of them is no failure. */
export function differences(account, events, epoch) {
  const records = latest(events, epoch);
  const log = { account, events: events.filter((event) => records.has(subjectOf(event))) };
  return holdAgainst(log, [{ account, exported_at: "1970-01-01T00:00:00Z" }, ...records.values()]).findings;
}

/** The notes that could contradict `fresh`: those of the same records, and their neighbours in the order. */
export function bearingOn(fresh, events) {
  const subjects = new Set(fresh.map(({ record }) => subjectOf(record)).filter(Boolean));
  const serials = new Set(fresh.flatMap(({ serial }) => [serial - 1, serial, serial + 1]));
  return signedIn(events).filter(({ serial, record }) => serials.has(serial) || subjects.has(record.id) || subjects.has(record.commitment));
}
