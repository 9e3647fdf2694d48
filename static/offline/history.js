// Reads the files of a history, each by what it holds, and words the verdict on them.
import { LONGEST_CHAIN } from "../fair/crash.js";
import { parseExport } from "../fair/export.js";
import { judgeFiles } from "../fair/judge-files.js";
import { hasSmallOrder, isWhole, readKey, splitNotes } from "../fair/notes.js";
import { joined, phrase } from "../fair/words.js";
import { LOG_FORMAT, holdAgainst, readLog } from "../witness/compare.js";
import { surviving } from "../witness/restores.js";
import { listed, wrong } from "./fields.js";

const MOST_BYTES = 100_000_000;
const MOST_LINES = 200;
const LEFT_OUT = ["missing_receipts", "secret_seed", "no_proof"];
const LEVELS = { failure: phrase("Failure"), gap: phrase("Not checked"), note: phrase("Note") };

/** Editors save text as UTF-16 or Windows-1252 too, and a changed seed would look like cheating. */
function decode(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    // As a stream, so that a file cut inside a character is still UTF-8.
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function fromLog(text) {
  const log = readLog(text);
  const texts = (type, field) => log.events.filter((event) => event?.type === type).map((event) => String(event[field]));
  return { log, notes: texts("receipt", "note"), keys: splitNotes(texts("key", "key").join("\n")).keys };
}

function fromAny(text) {
  const opening = text.trimStart().slice(0, 200);
  if (opening.startsWith("{") && opening.includes(LOG_FORMAT)) return fromLog(text);
  const signed = !opening.includes("fairhand-export") && splitNotes(text);
  if (signed && signed.notes.length + signed.keys.length) return signed;
  if (opening && !opening.startsWith("{")) throw new Error(phrase("This is not a Fairhand proof, file of receipts, witness log or export.jsonl."));
  return { history: { text, records: parseExport(text) } };
}

async function read(file, field, parse) {
  if (file.size > MOST_BYTES) {
    throw wrong(field, phrase("The limit here is 100 MB. The command fairhand audit has none."));
  }
  try {
    return parse(decode(new Uint8Array(await file.arrayBuffer())));
  } catch (error) {
    throw wrong(field, error.message);
  }
}

async function keysIn(fields) {
  const keys = listed(fields.key);
  for (const key of keys) {
    const isUsable = await isWhole(key).catch(() => null);
    if (isUsable) continue;
    if (isUsable === false && hasSmallOrder(readKey(key).bytes)) throw wrong("key", phrase("Anyone can sign with this key, so it proves nothing."));
    throw wrong("key", phrase("This is not a public key. Copy all of NAME+ID+KEY from /fair/key."));
  }
  return keys;
}

/** `chosen` are the files of the first field, which may be of any kind. */
export async function checkHistory(fields, chosen, games) {
  const given = await keysIn(fields);
  const files = await Promise.all(chosen.map((file) => read(file, "export", fromAny)));
  if (fields.witness.name) files.push(await read(fields.witness, "witness", fromLog));
  const all = (kind) => files.flatMap((file) => file[kind] ?? []);
  const [history] = all("history");
  const [log] = all("log");
  const notes = all("notes");
  if (all("history").length > 1 || all("log").length > 1) throw wrong("export", phrase("Choose one export and one witness log at a time."));
  if (!history && !notes.length) {
    throw wrong("export", files.length ? phrase("There are no receipts here. Choose the export too.") : phrase("Choose a file."));
  }

  // What a signed restore lost is named by the judge, and is no cheat.
  const compare = log && (() => holdAgainst({ ...log, events: surviving(log.events.filter((event) => event?.type)) }, history.records));
  const options = { mostLinks: LONGEST_CHAIN, firstHand: log?.events.map((event) => event?.client_seed) };
  const judged = await judgeFiles({ history, notes, offered: all("keys"), given, compare }, games, options);
  const { verdict, proven, summary, findings, signers, audit, held } = judged;

  const facts = [];
  for (const key of signers) {
    if (given.length) facts.push(phrase("Signed with the key {key!s}. You gave that key.", { key }));
    else facts.push(phrase("Signed with the key {key!s}. That comes from the files, and anyone can make a key: this counts only if the house lists it at /fair/keys.", { key }));
  }
  if (audit) {
    const { rounds, verified, unverified, failed } = audit;
    facts.push(phrase("Rounds: {rounds}. By replay, {verified} verified, {unverified} unverified, {failed} failed.", { rounds, verified, unverified, failed }));
  }
  if (held) facts.push(phrase("Witness log: {seen} seen by that browser, {unseen} not seen there.", { seen: held.seen, unseen: held.notSeen }));
  if (log && !history) facts.push(phrase("Only the log's receipts were judged. Add the export, to hold it against what that browser saw and sent."));
  // A proof leaves out all that it can, and its reader need not hear of that.
  const rest = findings.filter(({ code, message }) => !summary.includes(message) && !(proven && LEFT_OUT.includes(code)));
  if (rest.length > MOST_LINES) facts.push(phrase("The first {shown} of {all} findings follow.", { shown: MOST_LINES, all: rest.length }));
  const lines = Object.keys(LEVELS)
    .flatMap((level) => rest.filter((finding) => finding.level === level))
    .slice(0, MOST_LINES)
    .map(({ level, line, message }) => {
      const heading = line ? phrase("{level}, line {line}", { level: LEVELS[level], line }) : LEVELS[level];
      return { level, text: joined([heading, message], ". ") };
    });
  return { verdict, summary, facts, lines };
}
