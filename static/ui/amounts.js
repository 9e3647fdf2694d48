// Typed amounts as whole hundredths, for the conveniences of a form. The server reads them again.

export function hundredths(text) {
  const match = /^(\d{0,12})(?:[.,](\d{0,2}))?$/.exec(text.trim());
  if (!match || !/\d/.test(text)) return null;
  return BigInt(match[1] || 0) * 100n + BigInt((match[2] ?? "").padEnd(2, "0"));
}

export function fixed(units, places) {
  const digits = (units < 0n ? -units : units).toString().padStart(places + 1, "0");
  const decimals = digits.slice(-places).replace(/0+$/, "").padEnd(2, "0");
  return `${units < 0n ? "-" : ""}${digits.slice(0, -places)}.${decimals}`;
}

export const clamp = (value, least, most) => (value < least ? least : value > most ? most : value);
