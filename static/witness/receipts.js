// What a log's receipts show: which are held, which are owed, and whether they say what this browser saw.
import { readReceipt } from "../fair/notes.js";
import { orNull } from "../ui/dom.js";
import { holdAgainst } from "./compare.js";

export const LONG_AGO = "1970-01-01T00:00:00Z";
const read = new WeakMap();

/** What a note says, with the `note` itself; null if a judge would refuse it, however well it is signed. */
export const readable = (note) => orNull(() => ({ ...readReceipt(note), note }));

export function readOnce(event) {
  if (!read.has(event)) read.set(event, readable(event.note));
  return read.get(event);
}

const isNote = ({ type }) => type === "receipt";

/** The log's signed notes as read, in order of serial. */
export const signedIn = (events) => events.filter(isNote).map(readOnce).filter(Boolean).sort((a, b) => a.serial - b.serial);

/** Notes that a more lenient release let into the log. */
export const malformedIn = (events) => events.filter((event) => isNote(event) && !readOnce(event)).map(({ note }) => note);

export const receiptsIn = (events) => signedIn(events).filter(({ statement }) => !statement);

/** The key that this browser saw first, with the `epoch` and `serial` that the house had reached. */
export function pinOf(events) {
  const pins = events.filter((event) => event.type === "key" && "serial" in event);
  return pins.sort((a, b) => Date.parse(a.at) - Date.parse(b.at))[0];
}

/** A round's or bet's id, or a pair's commitment. Events and records name them alike. */
export const subjectOf = ({ id, commitment }) => id ?? commitment;

/** What stands for the wagers that are not in hand: `counts`, serials `held` by epoch, and links `proved` by chain. */
export const shelfIn = (events) => events.find(({ type }) => type === "shelf") ?? { counts: new Map(), held: new Map(), proved: new Map() };

/** The serial up to which none of an epoch's receipts is lacking. */
export function heldUpTo(epoch, events) {
  const shelved = shelfIn(events).held.get(epoch) ?? 0;
  return receiptsIn(events).reduce((last, each) => (each.epoch === epoch && each.serial === last + 1 ? last + 1 : last), shelved);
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
  // Only a restore voids a bet, and a table can show that before the restore's receipt has come.
  const isVoid = ({ type, status }) => type === "crash_shown" && status === "void";
  const log = { account, events: events.filter((event) => records.has(subjectOf(event)) && !isVoid(event)) };
  return holdAgainst(log, [{ account, exported_at: LONG_AGO }, ...records.values()]).findings;
}

/** The notes that could contradict `fresh`: those of the same records and nonces, of their pairs, and their neighbours in the order. */
export function bearingOn(fresh, events) {
  const subjects = new Set(fresh.map(({ record }) => subjectOf(record)).filter(Boolean));
  const serials = new Set(fresh.flatMap(({ serial }) => [serial - 1, serial, serial + 1]));
  // A round's receipt can arrive after the one that reveals its seed.
  const pairs = new Set(fresh.map(({ record }) => record.commitment));
  const nonces = new Set(fresh.map(({ record }) => `${record.commitment} ${record.nonce}`));
  function isRelated({ type, id, commitment, nonce }) {
    if (subjects.has(id) || subjects.has(commitment)) return true;
    return type === "pair" ? pairs.has(commitment) : type === "round" && nonces.has(`${commitment} ${nonce}`);
  }
  return signedIn(events).filter(({ serial, record }) => serials.has(serial) || isRelated(record));
}

/** The notes without those statements of a round that say just what its last receipt says, and so prove nothing more. */
export function withoutRepeats(coming, events) {
  const last = new Map(receiptsIn(events).map(({ epoch, record }) => [`${epoch} ${record.id}`, record]));
  return coming.filter((event) => {
    const { statement, epoch, record } = readOnce(event) ?? {};
    return !(statement && record.type === "round" && JSON.stringify(record) === JSON.stringify(last.get(`${epoch} ${record.id}`)));
  });
}
