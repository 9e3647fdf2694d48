// Every hash the house uses, from WebCrypto.

export const utf8 = (text) => new TextEncoder().encode(text);
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

export function toHex(buffer) {
  let text = "";
  for (const byte of new Uint8Array(buffer)) text += HEX[byte];
  return text;
}

const fromHex = (text) => Uint8Array.from(text.match(/../g), (pair) => parseInt(pair, 16));

export const sha256 = async (text) => toHex(await crypto.subtle.digest("SHA-256", utf8(text)));
export const sha256OfHex = async (hex) => toHex(await crypto.subtle.digest("SHA-256", fromHex(hex)));
export const sha512 = async (text) => toHex(await crypto.subtle.digest("SHA-512", utf8(text)));

/** HMAC-SHA256 under one key, of a text or of the bytes that a hex text spells. */
export async function keyedWith(keyText) {
  // WebCrypto refuses an empty key. HMAC pads keys with zeros, so one zero byte is the same key.
  const raw = utf8(keyText || "\0");
  const kind = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", raw, kind, false, ["sign"]);
  const sign = async (bytes) => toHex(await crypto.subtle.sign("HMAC", key, bytes));
  return { ofText: (text) => sign(utf8(text)), ofHex: (hex) => sign(fromHex(hex)) };
}

/** The first 13 hex digits of a digest: 52 bits. */
export const leadingBits = (digest) => BigInt(`0x${digest.slice(0, 13)}`);
