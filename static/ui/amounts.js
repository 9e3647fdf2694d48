// Amounts as whole numbers, for the conveniences of a form. The server reads what was typed again,
// in `games/fair/parsing.py`, and the witness relies on the two readings being the same.
import { showAmount } from "../fair/amounts.js";
import { local, plain } from "../fair/language.js";
import { phrase } from "../fair/words.js";
import { element } from "./dom.js";

const LONGEST = 24;
const UNGROUPED = /^(?=.*\d)(\d*)()(?:[.,](\d*))?$/;
const GROUPED = /^([1-9]\d{0,2}([,. '’\xa0\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/;
const AMBIGUOUS = /^[1-9]\d{0,2},\d{3}$/;

/** Plain text, such as a data attribute, in units of 10^-places; null where it is no such number. */
export function decimal(text, places) {
  const match = text.length <= LONGEST && !AMBIGUOUS.test(text) && (UNGROUPED.exec(text) ?? GROUPED.exec(text));
  if (!match) return null;
  const [, whole, mark, part = ""] = match;
  const decimals = part.replace(/0+$/, "");
  return decimals.length > places ? null : BigInt(whole.replaceAll(mark, "") + decimals.padEnd(places, "0"));
}

const withoutTimes = (typed) => plain(typed).trim().match(/[^xX×](?:[^]*[^xX×])?/)?.[0].trim() ?? "";

/** As `decimal`, for what was typed in the page's language. */
export const units = (typed, places) => decimal(plain(typed).trim(), places);

/** As `units`, and a times sign may stand beside it. */
export const factor = (typed, places) => decimal(withoutTimes(typed), places);

export const hundredths = (typed) => factor(typed, 2);

/** A typed amount in the plain spelling, as the house should read it; null where this page cannot tell. */
export function amountSent(typed = "") {
  const value = hundredths(typed);
  return value === null ? null : fixed(value, 2);
}

/** A phrase with both readings of a typed amount that has two, or else "". */
export function ambiguity(typed) {
  const text = withoutTimes(typed);
  if (!AMBIGUOUS.test(text)) return "";
  return phrase("“{text}” is ambiguous: write {whole} or {decimal}.", { text, whole: text.replace(",", ""), decimal: text.replace(",", ".") });
}

export const fixed = showAmount;

/** A plain amount as the page shows it, in its language and with its thousands marked. */
export const shown = (text) => local(text.replace(/\d(?=(\d{3})+\.)/g, "$&,"));

export const chips = (millionths) => shown(fixed(millionths, 6));

/** Cut to whole cents, unless that would leave nothing of it. */
export const money = (millionths) => chips(millionths - (millionths % 10_000n) || millionths);

export const signed = (millionths, write = money) => (millionths < 0n ? `−${write(-millionths)}` : `${millionths ? "+" : ""}${write(millionths)}`);

/** `money` as a node or a text, as the filter `tappable` makes it: a tap or the focus shows the exact figure. */
export function tappable(millionths, { withSign = false } = {}) {
  const [cut, exact] = [money, chips].map((write) => (withSign ? signed(millionths, write) : write(millionths)));
  if (cut === exact) return cut;
  const node = element("span", { className: "amount", tabIndex: 0 }, cut);
  node.dataset.exact = exact;
  return node;
}

export const times = (value, places = 2) => `×${shown(fixed(BigInt(value), places))}`;

/** A quotient rounded half to even, as the server rounds percentages. */
export function nearest(numerator, denominator) {
  if (numerator < 0n) return -nearest(-numerator, denominator);
  const whole = numerator / denominator;
  const twice = 2n * (numerator % denominator);
  return whole + (twice > denominator || (twice === denominator && whole % 2n) ? 1n : 0n);
}

/** In the page's language, without its sign, and with no trailing zeros beyond `least` decimals. */
export const percent = (numerator, denominator, places, least = 0) =>
  local(fixed(nearest(numerator * 100n * 10n ** BigInt(places), denominator), places, least));

export const clamp = (value, least, most) => (value < least ? least : value > most ? most : value);
