// Reads the house's JSON Lines export.
import { Unreadable } from "./amounts.js";

function parseLine(text) {
  try {
    const record = JSON.parse(text);
    return typeof record?.type === "string" ? record : null;
  } catch {
    return null;
  }
}

/** The file's records, each knowing its `line`, and whether the file stops before its end. */
export function parseExport(text) {
  const lines = text.trimEnd().split(/\r\n|\r|\n/).map((line) => line.trim());
  const records = [];
  for (const [index, line] of lines.entries()) {
    if (!line) continue;
    const record = parseLine(line);
    if (records.length === 0) requireHeader(record);
    if (record) {
      records.push(Object.defineProperty(record, "line", { value: index + 1, enumerable: false }));
    } else if (index < lines.length - 1 || records.at(-1).type === "end") {
      // Only the last line can have been broken by a download that stopped.
      throw new Unreadable(`Line ${index + 1} is not a record of an export.`);
    }
  }
  if (records.length === 0) throw new Unreadable("The file is empty.");
  return { records, cutShort: !records.some((record) => record.type === "end") };
}

function requireHeader(record) {
  if (record?.type !== "header" || record.format !== "fairhand-export") {
    throw new Unreadable("This is not a Fairhand export in JSON Lines (export.jsonl).");
  }
  if (record.version === 1) return;
  const cause = record.version > 1 ? `is version ${record.version}` : "has no known version";
  throw new Unreadable(`This export ${cause}, and only version 1 can be read here.`);
}
