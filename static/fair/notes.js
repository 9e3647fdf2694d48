// Signed notes (c2sp.org/signed-note) under Ed25519, and the receipts that they carry.
// Python must accept exactly the same, or a house could sign in a way that proves nothing there.
import { Unreadable } from "./amounts.js";
import { toHex, utf8 } from "./hashes.js";
import { requireReceipt } from "./record-shapes.js";
import { phrase } from "./words.js";

const FIRST_LINE = "fairhand-receipt/1\n";
const MOST_SIGNATURES = 16;
const MOST_LEVELS = 50;
const KEY = /^([^\s\0-\x1f\x85\p{Cs}+]+)\+([0-9a-f]{8})\+(A[Q-Za-f][A-Za-z0-9+/]{42})$/u;
const SIGNATURE_LINE = /^— ([^\s\0-\x1f\x85\p{Cs}+]+) ([A-Za-z0-9+/]{7,}={0,2})$/u;
const NOT_TEXT = /[\0-\x09\x0b-\x1f\p{Cs}]/u;
const BEGINS = /fairhand-receipt\/\d+$/;
const SIGNS = /^— \S+ \S{92}$/;

const fromBase64 = (text) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));

/** `{name, id, bytes, text}`, from NAME+KEYID+BASE64. Where a key is asked for, its text will do. */
export function readKey(key) {
  const [text, name, id, encoded] = KEY.exec((key.text ?? key).trim()) ?? [];
  if (!text) throw new Unreadable(phrase("This is not a public key. Copy all of NAME+ID+KEY from /fair/key."));
  return { name, id, bytes: fromBase64(encoded).slice(1), text };
}

/** Under such a key anyone can sign, and browsers differ on whether they allow it. */
export function hasSmallOrder(point) {
  const y = point.reduceRight((sum, byte) => sum * 256n + BigInt(byte), 0n) % 2n ** 255n;
  // The roots are the points of order 4, of order 1 and 2, and of order 8.
  return (y * (y ** 2n - 1n) * (121665n * y ** 4n - 243332n * y ** 2n + 121666n)) % (2n ** 255n - 19n) === 0n;
}

/** Whether the key can be relied on: its id follows from its name and bytes, and it is not of small order. */
export async function isWhole(key) {
  const { name, id, bytes } = readKey(key);
  if (hasSmallOrder(bytes)) return false;
  const digest = await crypto.subtle.digest("SHA-256", new Uint8Array([...utf8(`${name}\n\x01`), ...bytes]));
  return toHex(new Uint8Array(digest, 0, 4)) === id;
}

/** The `keys` and `notes` of a file, as text. What is left of a damaged note is kept, for its reader to refuse. */
export function splitNotes(text) {
  const keys = new Set();
  const notes = [];
  let isInside = false;
  let isSigned = false; // the line before was a note's signature, and another may follow
  const asNewlines = (ends) => (ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length));
  const lines = text.replace(/^\ufeff/, "").trimEnd().replace(/\r+\n?/g, asNewlines).split("\n");
  for (const [at, line] of lines.entries()) {
    isInside ||= isSigned && SIGNATURE_LINE.test(line.trimEnd());
    const isStump = !isInside && line && at === lines.length - 1 && FIRST_LINE.startsWith(line);
    if (isStump || BEGINS.test(line) || (!isInside && SIGNS.test(line))) {
      notes.push("");
      isInside = true;
    }
    if (isInside) notes[notes.length - 1] += `${line.startsWith("— ") ? line.trimEnd() : line}\n`;
    else if (KEY.test(line.trim())) keys.add(line.trim());
    isSigned = isInside && line.startsWith("— ");
    if (isSigned) isInside = false;
  }
  return { keys: [...keys], notes };
}

const notANote = () => new Unreadable(phrase("This is not a whole signed note."));

function readSignature(line) {
  const [, name, encoded] = SIGNATURE_LINE.exec(line) ?? [];
  if (!name || encoded.length % 4 || btoa(atob(encoded)) !== encoded) throw notANote();
  const signed = fromBase64(encoded);
  return { name, id: toHex(signed.slice(0, 4)), value: signed.slice(4) };
}

function readNote(note) {
  const blank = note.lastIndexOf("\n\n");
  const lines = note.slice(blank + 2).split("\n");
  if (blank < 0 || NOT_TEXT.test(note) || lines.pop() || !lines.length || lines.length > MOST_SIGNATURES) throw notANote();
  return { text: note.slice(0, blank + 1), signatures: lines.map(readSignature) };
}

/** Signatures by other keys are ignored. */
function signaturesOf(note, key) {
  const { name, id } = readKey(key);
  return readNote(note).signatures.filter((each) => each.name === name && each.id === id);
}

/** Whether it is the beginning of a receipt, and stops before the end of its signature. */
export const isCut = (note) => FIRST_LINE.startsWith(note.trimEnd()) || /^fairhand-receipt\/1\n[^\n]*\n(\n—( \S*( \S{0,91})?)?\n)?$/.test(note);

/** Another key's note is another matter than a bad signature. */
export const namesKey = (note, key) => signaturesOf(note, key).length > 0;

/** Those of `keys` that the note names, in the order of its signatures. */
export function keysNamed(note, keys) {
  const read = keys.map(readKey);
  return readNote(note).signatures.flatMap(({ name, id }) => read.filter((key) => key.name === name && key.id === id));
}

/** Whether every language reads it alike: this one rounds other numbers, and moves names of digits. */
function isPlain(value, levels = MOST_LEVELS) {
  if (typeof value === "number") return Number.isSafeInteger(value) && value >= 0;
  if (typeof value === "string") return !/\p{Cs}/u.test(value);
  if (value === null || typeof value === "boolean") return true;
  const names = Array.isArray(value) ? [] : Object.keys(value);
  if (levels === 0 || names.some((name) => /^\d+$/.test(name))) return false;
  return [...names, ...Object.values(value)].every((each) => isPlain(each, levels - 1));
}

/** Only as it would be written again, since parsers differ on the rest. */
function plainJson(line) {
  try {
    const value = JSON.parse(line);
    if (isPlain(value) && `${JSON.stringify(value)}\n` === line) return value;
  } catch {
    // Refused below.
  }
  throw new Unreadable(phrase("Its second line is not JSON in the one form that receipts have."));
}

/** What a note says, not yet checked: `{account, epoch, serial, at, balance, next_commitment, record, statement}`. */
export function readReceipt(note) {
  const { text } = readNote(note);
  if (!text.startsWith(FIRST_LINE)) throw new Unreadable(phrase("This note is not a Fairhand receipt of version 1."));
  const receipt = { statement: false, ...plainJson(text.slice(FIRST_LINE.length)) };
  requireReceipt(receipt);
  return receipt;
}

const imports = new Map();

/** Null for a key that cannot be relied on. A log has thousands of notes under one key, so this is done once. */
function importedOnce(key) {
  const { text, bytes } = readKey(key);
  if (!imports.has(text)) imports.set(text, isWhole(key).then((whole) => (whole ? crypto.subtle.importKey("raw", bytes, "Ed25519", false, ["verify"]) : null)));
  return imports.get(text);
}

/** True or false; null where the browser lacks Ed25519. */
export async function checkSignature(note, key) {
  try {
    const signatures = signaturesOf(note, key);
    const imported = signatures.length && (await importedOnce(key));
    if (!imported) return false;
    const text = utf8(readNote(note).text);
    for (const { value } of signatures) {
      if (hasSmallOrder(value.slice(0, 32)) || !(await crypto.subtle.verify("Ed25519", imported, value, text))) return false;
    }
    return true;
  } catch (error) {
    return error.name === "NotSupportedError" ? null : false;
  }
}
