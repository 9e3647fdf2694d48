// The random numbers of a seed pair.
import { keyedWith, leadingBits } from "./hashes.js";

/** Gives, for a nonce, a function that returns the round's next draw each time it is called. */
export async function seedPair(serverSeed, clientSeed) {
  const hmac = await keyedWith(serverSeed);
  return (nonce) => {
    let cursor = 0;
    return async () => leadingBits(await hmac.ofText(`${clientSeed}-${nonce}-${cursor++}`));
  };
}

/** A draw as a whole number from 0 to n - 1. */
export const below = (draw, n) => Number((draw * BigInt(n)) >> 52n);
