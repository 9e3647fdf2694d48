// What ladder games share: one draw a move, and the same price for every win.
import { below } from "./stream.js";
import { ONE, Refused } from "./terms.js";
import { phrase } from "./words.js";

/** `base` to the power of `wins`, cut to two decimals. */
export function compounded(base, wins) {
  const power = BigInt(wins);
  return ((base ** power * 100n) / ONE ** power) * 100n;
}

/** The places in `faces` of the player's move and of the draw that answers it. */
export async function show(faces, move, draw, outcomes) {
  if (!faces.includes(move)) throw new Refused("moves", phrase("\"{move}\" is not a move in this game.", { move }));
  const drawn = below(await draw(), faces.length);
  outcomes.push(faces[drawn]);
  return [faces.indexOf(move), drawn];
}
