// Reads the house's JSON Lines export.
import { Unreadable } from "./amounts.js";
import { phrase } from "./words.js";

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
      throw new Unreadable(phrase("Line {line} is not a record of an export.", { line: index + 1 }));
    }
  }
  if (records.length === 0) throw new Unreadable(phrase("The file is empty."));
  return records;
}

function requireHeader(record) {
  if (record?.type !== "header" || record.format !== "fairhand-export") {
    throw new Unreadable(phrase("This is not a Fairhand export in JSON Lines (export.jsonl)."));
  }
  const { version } = record;
  if (version === 1) return;
  if (!Number.isInteger(version)) throw new Unreadable(phrase("This export has no known version, and only version 1 can be read here."));
  throw new Unreadable(phrase("This export is version {version}, and only version 1 can be read here.", { version }));
}
