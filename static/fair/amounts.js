// Amounts are whole numbers: stakes, targets and edges in hundredths, multipliers in
// ten-thousandths, money in millionths. A stake times a multiplier is therefore money.
import { phrase } from "./words.js";

/** Input that cannot be read at all, as opposed to a claim that is false. */
export class Unreadable extends Error {}

/** `text` as a BigInt in units of 10^-places. */
export function parseAmount(text, places, name = phrase("An amount")) {
  const match = typeof text === "string" && text.length <= 24 && /^(\d+)(?:\.(\d+))?$/.exec(text);
  if (!match) throw new Unreadable(phrase("{name} must be a plain number, such as 1.50.", { name }));
  const decimals = (match[2] ?? "").replace(/0+$/, "");
  if (decimals.length > places) throw new Unreadable(phrase("{name} has more than {places} decimals.", { name, places }));
  return BigInt(match[1] + decimals.padEnd(places, "0"));
}

/** In the plain spelling, with `least` decimals, and more where the amount has them. */
export function showAmount(value, places, least = 2) {
  const digits = (value < 0n ? -value : value).toString().padStart(places + 1, "0");
  const decimals = digits.slice(-places).replace(/0+$/, "").padEnd(least, "0");
  return `${value < 0n ? "-" : ""}${digits.slice(0, -places)}${decimals && "."}${decimals}`;
}

export const smaller = (a, b) => (a < b ? a : b);
