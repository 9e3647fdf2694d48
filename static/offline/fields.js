// Reads what was typed. An error carries the name of the field that it belongs beside.
import { showAmount } from "../fair/amounts.js";
import { phrase } from "../fair/words.js";
import { ambiguity, factor } from "../ui/amounts.js";

export const wrong = (field, message) => Object.assign(new Error(message), { field });

export const listed = (text) => text.split(/[\s,]+/).filter(Boolean);

/** A SHA-256 in lower case, or "" where an optional one is left blank. */
export function hashIn(fields, field, { optional = false } = {}) {
  const text = fields[field].trim().toLowerCase();
  if (/^[0-9a-f]{64}$/.test(text) || (optional && !text)) return text;
  throw wrong(field, phrase("A hash is 64 hex digits (0 to 9, a to f)."));
}

export function wholeIn(fields, field, least, most) {
  const text = fields[field].trim();
  if (/^\d{1,19}$/.test(text) && BigInt(text) >= least && BigInt(text) <= most) return BigInt(text);
  throw wrong(field, phrase("Use a whole number from {least} to {most}.", { least, most }));
}

/** An amount typed in the page's language, as an export would write it. */
export function amountIn(fields, field, places) {
  const typed = fields[field].replace(/%\s*$/, "");
  const amount = factor(typed, places);
  if (amount !== null) return showAmount(amount, places);
  throw wrong(field, ambiguity(typed) || phrase("Use a plain number with at most {places} decimals, such as 1.50.", { places }));
}
