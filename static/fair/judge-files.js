// One verdict on an export, receipts and a witness log, together or alone.
import { auditRecords } from "./audit.js";
import { sha256 } from "./hashes.js";
import { accusingNoOne, judge, keysTrusted, openNote, wholeKeys } from "./judge.js";
import { readKey, splitNotes } from "./notes.js";
import { finding, verdictOf } from "./report.js";
import { clause, joined, phrase } from "./words.js";

const SUMMARIES = {
  verified: phrase("Verified: every round in this file follows from the commitments that it states."),
  mismatch: phrase("Mismatch: this history does not check out."),
  incomplete: phrase("Incomplete: nothing failed, but not everything could be checked."),
  computed: phrase("There are no rounds here, so there is nothing to check."),
  invalid: phrase("Part of this export cannot be read. Download it again."),
};
const EDITED = {
  code: "unconfirmed_signature",
  cause: phrase("This export is not as the house signed it: someone edited it, or a program saved it in another form. So it shows nothing for or against the house. Download it again, and check that file."),
};
const UNSIGNED = phrase("This export has no signature, so whether it was edited could not be checked.");

const refusal = (fault) => ({ verdict: "invalid", proven: false, summary: accusingNoOne(fault), findings: [fault], signers: [] });

/** The export's signature, as `openNote` gives it; null if it has none. */
async function signatureOf({ text, records }, keys) {
  const end = records.find(({ type }) => type === "end");
  if (typeof end?.signature !== "string") return null;
  const opened = await openNote(end.signature, await wholeKeys(keys));
  if (opened.code) return opened;
  const before = text.split(/\r\n|\r|\n/).slice(0, end.line - 1).filter((line) => line.trim());
  // The hash stops short of the end line, so that line is held to what is signed.
  const isEndWhole = end === records.at(-1) && end.records === records.length - 1 && end.balance === opened.balance;
  const fits = opened.record.type === "export" && opened.record.sha256 === (await sha256(`${before.join("\n")}\n`));
  return fits && isEndWhole ? opened : EDITED;
}

function keysOf(header) {
  const offered = Array.isArray(header?.keys) ? header.keys : [];
  return splitNotes(offered.filter((key) => typeof key === "string").join("\n")).keys;
}

/**
 * history: {text, records} of an export. notes, offered: the notes and keys found in the files.
 * given: keys from the reader, which replace those. compare: holds a witness log against the export.
 */
export async function judgeFiles({ history, notes = [], offered = [], given = [], compare }, games, { firstHand = [], ...options } = {}) {
  const inFiles = [...offered, ...keysOf(history?.records[0])];
  const keys = (given.length ? await keysTrusted(given, inFiles, notes) : inFiles).map(readKey);
  const signature = history && (await signatureOf(history, keys));
  const exported = signature && !signature.code ? { signature, records: history.records } : null;
  const about = [];
  // An export lists its own key, so with no key given, any signature that fails shows an edit.
  const isEdited = signature?.code && signature.code !== "no_ed25519";
  if (isEdited && given.length && signature !== EDITED) {
    return refusal(finding("gap", signature.code, joined([phrase("The export's signature was not accepted."), signature.cause])));
  }
  if (signature?.code) {
    const { code, cause } = isEdited ? EDITED : signature;
    about.push(finding("gap", code, cause));
  } else if (history && !signature) {
    about.push(finding(given.length ? "gap" : "note", "unsigned", UNSIGNED));
  }
  if (isEdited && given.length) return { ...refusal(about[0]), summary: EDITED.cause };

  // Saving cannot have changed a seed inside a good signature.
  const sure = exported ? history.records.map((record) => record.client_seed) : firstHand;
  const audit = history && (await auditRecords(history.records, games, { ...options, firstHand: sure }));
  const isReadable = audit?.verdict !== "invalid";
  const judged = await judge(notes, keys, games, { ...options, exported: isReadable && exported, areOffered: !given.length });
  if (judged.fault) return refusal(judged.fault);
  const held = history && isReadable && compare?.();
  // Where the log was held against the export, the export says what is still secret.
  const fromNotes = judged.findings.filter(({ code }) => !(held && ["secret_seed", "no_proof"].includes(code)));
  const all = [...about, ...(held?.findings ?? []), ...(audit?.findings ?? []), ...fromNotes];
  const findings = [...new Map(all.map((each) => [`${each.line} ${each.message}`, each])).values()];
  const result = { ...judged, findings, audit, held };
  if (judged.proven || !history) return result;
  if (exported && audit.verdict === "mismatch") {
    const { message } = audit.findings.find(({ level }) => level === "failure");
    const summary = phrase("Proven. {finding}, and the house signed this in its export.", { finding: clause(message) });
    return { ...result, verdict: "mismatch", proven: true, summary };
  }
  const verdict = verdictOf(findings, audit.rounds || Number(judged.verdict === "verified"));
  if (!isEdited) return { ...result, verdict, summary: SUMMARIES[verdict] };
  const { cause } = EDITED;
  const summary = verdict === "incomplete" ? phrase("Incomplete. {cause}", { cause }) : joined([SUMMARIES[verdict], cause]);
  return { ...result, verdict, summary };
}
