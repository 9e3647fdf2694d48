// Crash points, in hundredths, and the hash chain.
import { keyedWith, leadingBits, sha256, sha512 } from "./hashes.js";
import { ONE } from "./terms.js";

const SPAN = 1n << 52n;
export const TABLE_EDGES = { chain: 100n, crowd: 300n };
export const COUNTED_SEEDS = 3;
export const LONGEST_CHAIN = 20_000_000;

export function point(draw, rtp) {
  const hundredths = (rtp * SPAN) / (100n * (SPAN - draw));
  return hundredths < 100n ? 100n : hundredths;
}

export async function chainPoint(hash, salt) {
  const digest = await (await keyedWith(salt)).ofHex(hash);
  return point(leadingBits(digest), ONE - TABLE_EDGES.chain);
}

export async function crowdPoint(serverSeed, clientSeeds) {
  const digest = await sha512(serverSeed + clientSeeds.slice(0, COUNTED_SEEDS).join(""));
  return point(leadingBits(digest), ONE - TABLE_EDGES.crowd);
}

/** The hash that lies `links` rounds before this one. */
export async function walk(hash, links) {
  for (let link = 0; link < links; link++) hash = await sha256(hash);
  return hash;
}
