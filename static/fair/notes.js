// Signed notes (c2sp.org/signed-note) under Ed25519, and the receipts that they carry.
import { Unreadable } from "./amounts.js";
import { phrase } from "./words.js";

const FIRST_LINE = "fairhand-receipt/1\n";
const KEY = /^([^\s+]+)\+([0-9a-f]{8})\+(A[Q-Za-f][A-Za-z0-9+/]{42})$/;
const NOTE = /^([^]*\n)\n— ([^\s+]+) ([A-Za-z0-9+/]{91}=)\n$/;
const BEGINS = /fairhand-receipt\/\d+$/;
const SIGNS = /^— \S+ \S{92}$/;

const utf8 = (text) => new TextEncoder().encode(text);
const fromBase64 = (text) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** `{name, id, bytes, text}`, from NAME+KEYID+BASE64. Where a key is asked for, its text will do. */
export function readKey(key) {
  const [text, name, id, encoded] = KEY.exec((key.text ?? key).trim()) ?? [];
  if (!text) throw new Unreadable(phrase("This is not a public key. Copy all of NAME+ID+KEY from /fair/key."));
  return { name, id, bytes: fromBase64(encoded).slice(1), text };
}

/** Whether the key's id follows from its name and bytes, as it does unless it was copied badly. */
export async function isWhole(key) {
  const { name, id, bytes } = readKey(key);
  const digest = await crypto.subtle.digest("SHA-256", new Uint8Array([...utf8(`${name}\n\x01`), ...bytes]));
  return hex(new Uint8Array(digest, 0, 4)) === id;
}

/** The `keys` and `notes` of a file, as text. What is left of a damaged note is kept, for its reader to refuse. */
export function splitNotes(text) {
  const [keys, notes] = [new Set(), []];
  let isInside = false;
  const lines = text.replace(/^\ufeff/, "").trimEnd().split(/\r*\n|\r/);
  for (const [at, line] of lines.entries()) {
    const isStump = !isInside && line && at === lines.length - 1 && FIRST_LINE.startsWith(line);
    if (isStump || BEGINS.test(line) || (!isInside && SIGNS.test(line))) {
      notes.push("");
      isInside = true;
    }
    if (isInside) notes[notes.length - 1] += `${line.startsWith("— ") ? line.trimEnd() : line}\n`;
    else if (KEY.test(line.trim())) keys.add(line.trim());
    if (line.startsWith("— ")) isInside = false;
  }
  return { keys: [...keys], notes };
}

function readNote(note) {
  const [, text, name, encoded] = NOTE.exec(note) ?? [];
  if (!text) throw new Unreadable(phrase("This is not a whole signed note."));
  const signed = fromBase64(encoded);
  return { text, name, id: hex(signed.slice(0, 4)), signature: signed.slice(4) };
}

/** Whether it is the beginning of a receipt, and stops before the end of its signature. */
export const isCut = (note) => FIRST_LINE.startsWith(note.trimEnd()) || /^fairhand-receipt\/1\n[^\n]*\n(\n—( \S*( \S{0,91})?)?\n)?$/.test(note);

/** Another key's note is another matter than a bad signature. */
export function namesKey(note, key) {
  const [signer, { name, id }] = [readNote(note), readKey(key)];
  return signer.name === name && signer.id === id;
}

/** What a note says, not yet checked: `{account, epoch, serial, at, balance, next_commitment, record, statement}`. */
export function readReceipt(note) {
  const { text } = readNote(note);
  if (!text.startsWith(FIRST_LINE)) throw new Unreadable(phrase("This note is not a Fairhand receipt of version 1."));
  let receipt;
  try {
    receipt = { statement: false, ...JSON.parse(text.slice(FIRST_LINE.length)) };
  } catch {
    throw new Unreadable(phrase("Its second line is not JSON."));
  }
  const { account, epoch, serial, at, balance, record } = receipt;
  const hasTexts = [account, epoch, at, balance, record?.type].every((value) => typeof value === "string");
  if (!hasTexts || !Number.isSafeInteger(serial) || serial < 0) throw new Unreadable(phrase("It lacks part of a receipt."));
  return receipt;
}

/** True or false; null where the browser lacks Ed25519. */
export async function checkSignature(note, key) {
  try {
    if (!namesKey(note, key)) return false;
    const { text, signature } = readNote(note);
    const imported = await crypto.subtle.importKey("raw", readKey(key).bytes, "Ed25519", false, ["verify"]);
    return await crypto.subtle.verify("Ed25519", imported, signature, utf8(text));
  } catch (error) {
    return error.name === "NotSupportedError" ? null : false;
  }
}
