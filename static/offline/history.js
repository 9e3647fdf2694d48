// Checks an export, and holds it against a witness log where one is given.
import { auditRecords } from "../fair/audit.js";
import { LONGEST_CHAIN } from "../fair/crash.js";
import { parseExport } from "../fair/export.js";
import { verdictOf } from "../fair/report.js";
import { holdAgainst, readLog } from "../witness/compare.js";
import { wrong } from "./fields.js";

const MOST_BYTES = 100_000_000;
const MOST_LINES = 200;
const LEVELS = { failure: "Failure", gap: "Not checked", note: "Note" };
const SUMMARIES = {
  verified: "Verified: every round in this file follows from the commitments that it states.",
  mismatch: "Mismatch: this history does not check out.",
  incomplete: "Incomplete: nothing failed, but not everything could be checked.",
  computed: "There are no rounds here, so there is nothing to check.",
  invalid: "Part of this export cannot be read. Download it again.",
};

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

async function read(fields, field, parse) {
  if (fields[field].size > MOST_BYTES) {
    throw wrong(field, "The limit here is 100 MB. The command fairhand audit has none.");
  }
  try {
    return parse(decode(new Uint8Array(await fields[field].arrayBuffer())));
  } catch (error) {
    throw wrong(field, error.message);
  }
}

export async function checkHistory(fields, games) {
  const records = await read(fields, "export", parseExport);
  const log = fields.witness.name ? await read(fields, "witness", readLog) : null;
  const audit = await auditRecords(records, games, { mostLinks: LONGEST_CHAIN, firstHand: log?.events.map((event) => event.client_seed) });
  const held = log && audit.verdict !== "invalid" ? await holdAgainst(log, records) : null;
  const all = [...(held?.findings ?? []), ...audit.findings];
  const verdict = verdictOf(all, audit.rounds);

  const facts = [
    `Rounds: ${audit.rounds}. By replay, ${audit.verified} verified, ${audit.unverified} unverified, ${audit.failed} failed.`,
  ];
  if (held) facts.push(`Witness log: ${held.seen} seen by that browser, ${held.notSeen} not seen there.`);
  if (all.length > MOST_LINES) facts.push(`The first ${MOST_LINES} of ${all.length} findings follow.`);
  const lines = Object.keys(LEVELS)
    .flatMap((level) => all.filter((finding) => finding.level === level))
    .slice(0, MOST_LINES)
    .map(({ level, line, message }) => ({ level, text: `${LEVELS[level]}${line ? `, line ${line}` : ""}. ${message}` }));
  return { verdict, summary: SUMMARIES[verdict], facts, lines };
}
