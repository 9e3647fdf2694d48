// Reads what was typed. An error carries the name of the field that it belongs beside.
import { parseAmount } from "../fair/amounts.js";

export const wrong = (field, message) => Object.assign(new Error(message), { field });

export const listed = (text) => text.split(/[\s,]+/).filter(Boolean);

/** A SHA-256 in lower case, or "" where an optional one is left blank. */
export function hashIn(fields, field, { optional = false } = {}) {
  const text = fields[field].trim().toLowerCase();
  if (/^[0-9a-f]{64}$/.test(text) || (optional && !text)) return text;
  throw wrong(field, "A hash is 64 hex digits (0 to 9, a to f).");
}

export function wholeIn(fields, field, least, most) {
  const text = fields[field].trim();
  if (/^\d{1,19}$/.test(text) && BigInt(text) >= least && BigInt(text) <= most) return BigInt(text);
  throw wrong(field, `Use a whole number from ${least} to ${most}.`);
}

/** The field's text without a times sign or spaces, once it is known to be an amount. */
export function amountIn(fields, field, places) {
  const text = fields[field].replace(/^[\sx×]+|[\sx×%]+$/gi, "");
  try {
    parseAmount(text, places, "This");
  } catch (error) {
    throw wrong(field, error.message);
  }
  return text;
}
