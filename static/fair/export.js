// Reads the house's JSON Lines export.
import { Unreadable } from "./amounts.js";

function parseLine(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The file's records, each knowing its `line`. */
export function parseExport(text) {
  const lines = text.trimEnd().split(/\r\n|\r|\n/).map((line) => line.trim());
  const records = [];
  for (const [index, line] of lines.entries()) {
    if (!line) continue;
    const record = parseLine(line);
    if (records.length === 0) requireHeader(record);
    if (typeof record?.type === "string") {
      records.push(Object.defineProperty(record, "line", { value: index + 1, enumerable: false }));
    } else if (record !== undefined || index < lines.length - 1 || records.at(-1).type === "end") {
      // A download that stopped can only have left a last line that is not JSON.
      throw new Unreadable(`Line ${index + 1} is not a record of an export.`);
    }
  }
  if (records.length === 0) throw new Unreadable("The file is empty.");
  return records;
}

function requireHeader(record) {
  if (record?.type !== "header" || record.format !== "fairhand-export") {
    throw new Unreadable("This is not a Fairhand export in JSON Lines (export.jsonl).");
  }
  if (record.version === 1) return;
  const cause = Number.isInteger(record.version) ? `is version ${record.version}` : "has no known version";
  throw new Unreadable(`This export ${cause}, and only version 1 can be read here.`);
}
