// Judges signed receipts: whether the house has contradicted the rules, or itself, over its own signature.
import { Unreadable } from "./amounts.js";
import { Handovers, isHandover } from "./handovers.js";
import { contradictions, identity } from "./judge-order.js";
import { breaches } from "./judge-rules.js";
import { nameOf, someOf } from "./names.js";
import { checkSignature, isCut, isWhole, keysNamed, namesKey, readKey, readReceipt } from "./notes.js";
import { finding, verdictOf } from "./report.js";
import { joined, phrase } from "./words.js";

const SUMMARIES = {
  verified: phrase("Verified: the house signed these records, and they agree with the rules and with each other."),
  incomplete: phrase("Incomplete: nothing failed, but not everything could be checked."),
  computed: phrase("The house signed these records, but there are no rounds among them to check."),
};
const CAUSES = {
  no_key: phrase("There is no public key to check the signatures with. Give the house's, from /fair/key."),
  other_key: phrase("It was signed with another key than the one used here. The house lists its keys at /fair/keys."),
  bad_signature: phrase("Its signature does not fit, so it was altered after it was signed."),
  cut_short: phrase("The file is cut short inside its last receipt, which was not judged."),
  no_ed25519: phrase("This browser cannot check Ed25519 signatures, so no receipt was judged. Use a newer one, or the command fairhand audit."),
};
const TWO_KEYS = phrase("Notes under different keys disagree. That shows nothing unless all are the house's: give its keys.");
const RETIRED_KEY = phrase("A note was signed with a key that had already handed over, so it was not judged. That key may have leaked.");
const TWO_HANDOVERS = phrase("One key handed over to two others, so it may have leaked. Only the house's /fair/keys can tell which is its own.");

export const accusingNoOne = ({ message }) => joined([message, phrase("This accuses no one.")]);

/** The receipt with its `note` and `key`; or the `code` and `cause` of why it cannot be relied on. */
export async function openNote(note, keys) {
  try {
    const named = keysNamed(note, keys);
    const [key] = named;
    const checks = await Promise.all(named.map((each) => checkSignature(note, each)));
    if (!key || !checks.every(Boolean)) {
      const code = !keys.length ? "no_key" : !key ? "other_key" : checks.includes(null) ? "no_ed25519" : "bad_signature";
      return { code, cause: CAUSES[code] };
    }
    const { account, epoch, serial, at, balance, next_commitment, record, statement } = readReceipt(note);
    return { account, epoch, serial, at, balance, next_commitment, record, statement, note, key: key.text };
  } catch (error) {
    if (error instanceof Unreadable) return { code: "unreadable", cause: joined([error.message, phrase("It may have been cut short, or its lines wrapped.")]) };
    throw error;
  }
}

/** Those of `keys` that were copied whole. */
export async function wholeKeys(keys) {
  const whole = await Promise.all(keys.map(isWhole));
  return keys.filter((_, at) => whole[at]);
}

/** The `given` keys, and those of the `offered` that they handed over to or from. */
export async function keysTrusted(given, offered, notes) {
  const texts = (keys) => keys.map((key) => readKey(key).text);
  const keys = await wholeKeys([...new Set(texts([...given, ...offered]))]);
  const opened = await Promise.all(notes.filter((note) => note.includes('"handover"')).map((note) => openNote(note, keys)));
  const trusted = new Handovers(opened.filter(({ code }) => !code)).trusted(texts(given));
  return [...new Set(texts([...given, ...offered]))].filter((key) => trusted.has(key));
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}

function orderOf(signed) {
  const serials = signed.filter(({ statement }) => !statement).map(({ serial }) => serial);
  const isInOrder = serials.every((serial, at) => at === 0 || serial >= serials[at - 1]);
  const missing = serials.reduce((a, b) => Math.max(a, b), 0) - new Set(serials).size;
  return [
    ...(isInOrder ? [] : [finding("note", "out_of_order", phrase("The receipts are out of order, and were read by their numbers."))]),
    ...(missing > 0 ? [finding("note", "missing_receipts", phrase("Receipts left out, and so not judged: {missing}.", { missing }))] : []),
  ];
}

/** Epochs are never held against each other: what differs between them was lost in a restore. */
function restores(epochs, games) {
  const announced = epochs.flat().filter(({ record }) => record.type === "restore").map(({ record }) => record);
  const findings = announced.map(({ previous_epoch: epoch, last_serial: last }) => {
    const lost = epochs.flat().filter((each) => each.epoch === epoch && each.serial > last && !each.statement && !isHandover(each));
    if (!lost.length) return finding("note", "restored", phrase("The house restored a backup. Nothing in these receipts was lost."));
    const named = (record) =>
      record.type === "grant" ? phrase("A grant of {amount}", { amount: record.amount }) : nameOf(record, games);
    const names = [...new Set(lost.map(({ record }) => named(record)))];
    return finding("gap", "restored", phrase("The house restored a backup, and lost what came after receipt {last}: {names}.", { last, names: someOf(names) }));
  });
  const unexplained = epochs.filter(([{ epoch }]) => !announced.some((record) => record.previous_epoch === epoch));
  if (unexplained.length < 2) return findings;
  return [...findings, finding("gap", "restored", phrase("The house restored a backup. Its note of that is not here, so what was lost cannot be told."))];
}

/**
 * notes, keys: as text. `proof` is the fewest notes that show a cheat, and `signers` the keys that the verdict rests on.
 * `fault` is the first finding of a note that is damaged or of another key; the others are judged without it.
 * exported: {signature, records} of an export whose opened signature fits its bytes. Its own audit is the caller's.
 * areOffered: the keys came with the files, and not from someone who knows them to be the house's.
 * The other options are the audit's `proved` and `mostLinks`.
 */
export async function judge(notes, keys, games, { exported, areOffered = false, ...options } = {}) {
  const findings = new Map();
  const proofs = [];
  const faults = [];
  const good = [];
  const add = (each) => findings.set(each.message, each);
  function found(each, shownBy) {
    // Anyone can put a key of their own beside the house's, and sign what they like with it.
    if (areOffered && !handovers.areOneHouse(shownBy.map(({ key }) => key))) return add(finding("gap", "two_keys", TWO_KEYS));
    if (shownBy.length) proofs.push({ message: each.message, shownBy });
    add({ ...each, line: null });
  }

  const usable = await wholeKeys(keys);
  const places = new Map(notes.map((note, at) => [note, at + 1]));
  for (const [note, place] of places) {
    const isCutShort = place === notes.length && isCut(note);
    const opened = isCutShort ? { code: "cut_short", cause: CAUSES.cut_short } : await openNote(note, usable);
    (opened.code ? faults : good).push({ ...opened, place });
  }
  for (const [{ code, cause, place }, ...others] of grouped(faults, ({ cause }) => cause)) {
    const values = { place, notes: notes.length, more: others.length, cause };
    const placed = others.length
      ? phrase("Note {place} of {notes}, and {more} more: {cause}", values)
      : phrase("Note {place} of {notes}: {cause}", values);
    add(finding("gap", code, ["no_key", "no_ed25519", "cut_short"].includes(code) ? cause : placed));
  }
  if (places.size < notes.length) add(finding("note", "repeated", phrase("Some receipts are here twice, and were read once.")));
  if (exported) {
    const { signature, records } = exported;
    for (const record of [signature.record, ...records.filter(identity)]) good.push({ ...signature, record, statement: true, inExport: true });
  }

  const handovers = new Handovers(good);
  const inTime = good.filter((each) => !handovers.isLate(each));
  if (inTime.length < good.length) add(finding("gap", "retired_key", RETIRED_KEY));
  if (handovers.isForked) add(finding("gap", "two_handovers", TWO_HANDOVERS));

  for (const account of grouped(inTime, ({ account }) => account)) {
    const epochs = grouped(account, ({ epoch }) => epoch);
    for (const signed of epochs) {
      orderOf(signed).forEach(add);
      signed.sort((a, b) => a.serial - b.serial || a.statement - b.statement);
      for (const [code, message, ...shownBy] of contradictions(signed)) {
        const { record } = shownBy.at(-1);
        const name = identity(record) && record.type !== "grant" ? nameOf(record, games) : phrase("The wallet");
        found(finding("failure", code, joined([name, message], ": ")), shownBy);
      }
      await breaches(signed, account, games, options, found);
    }
    restores(epochs, games).forEach(add);
  }

  // A proof that stands without the export is the shorter.
  const size = ({ shownBy }) => shownBy.length + (shownBy.some(({ inExport }) => inExport) ? notes.length : 0);
  const [best] = proofs.sort((a, b) => size(a) - size(b));
  const all = [...findings.values()];
  const fault = all.find(({ code }) => ["unreadable", "no_key", "other_key", "bad_signature"].includes(code));
  const withdrawn = new Set(good.filter(({ record }) => record.status === "withdrawn").map(({ record }) => record.id));
  const rounds = good.filter(({ record }) => ["round", "crash_bet"].includes(record.type) && !withdrawn.has(record.id)).length;
  const verdict = best ? "mismatch" : fault ? "invalid" : verdictOf(all, rounds);
  let summary = SUMMARIES[verdict];
  if (faults.some(({ code }) => code === "no_ed25519")) summary = phrase("Incomplete. {cause}", { cause: CAUSES.no_ed25519 });
  if (fault) summary = accusingNoOne(fault);
  if (best) summary = phrase("Proven. {finding}", { finding: best.message });
  const distinct = (field, signed) => [...new Set(signed.map((each) => each[field]))];
  const shown = best ? [...best.shownBy, ...handovers.neededFor(best.shownBy)] : [];
  const proof = distinct("note", shown.sort((a, b) => a.serial - b.serial));
  return { verdict, proven: Boolean(best), summary, findings: all, proof, fault, signers: distinct("key", best?.shownBy ?? good) };
}

/** The keys that signed the notes, and the notes: all that a stranger needs. */
export function proofFile(proof, keys) {
  const signers = keys.filter((key) => proof.some((note) => namesKey(note, key))).map((key) => readKey(key).text);
  return `${[...new Set(signers)].join("\n")}\n\n${proof.join("")}`;
}
