// Typed amounts as whole numbers, for the conveniences of a form. The server reads them again.

/** `text` in units of 10^-places, or null where it is not a plain number. */
export function units(text, places) {
  const match = /^(\d{0,12})(?:[.,](\d*))?$/.exec(text.trim());
  if (!match || !/\d/.test(text) || /^[1-9]\d{0,2},\d{3}$/.test(text.trim())) return null;
  const decimals = (match[2] ?? "").replace(/0+$/, "");
  return decimals.length > places ? null : BigInt(match[1] + decimals.padEnd(places, "0"));
}

export const hundredths = (text) => units(text.replace(/^\s*[x×]|[x×]\s*$|,(?=\d{3}\b.*\.)/gi, ""), 2);

export function fixed(value, places, least = 2) {
  const digits = (value < 0n ? -value : value).toString().padStart(places + 1, "0");
  const decimals = digits.slice(-places).replace(/0+$/, "").padEnd(least, "0");
  return `${value < 0n ? "-" : ""}${digits.slice(0, -places)}.${decimals}`;
}

export const grouped = (text) => text.replace(/\d(?=(\d{3})+\.)/g, "$&,");

/** A quotient rounded half to even, as the server rounds percentages. */
export function nearest(numerator, denominator) {
  if (numerator < 0n) return -nearest(-numerator, denominator);
  const [whole, twice] = [numerator / denominator, 2n * (numerator % denominator)];
  return whole + (twice > denominator || (twice === denominator && whole % 2n) ? 1n : 0n);
}

export const percent = (numerator, denominator, places) =>
  fixed(nearest(numerator * 100n * 10n ** BigInt(places), denominator), places, places);

export const clamp = (value, least, most) => (value < least ? least : value > most ? most : value);
