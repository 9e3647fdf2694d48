// Limbo: one crash point, which wins if it reaches the target.
import { smaller } from "../amounts.js";
import { point } from "../crash.js";
import { HIGHEST_TARGET, readTarget } from "../terms.js";
import { phrase } from "../words.js";

export const name = phrase("Limbo");
export const chance = (outcome) => (outcome === "1.00" ? 1 / 50 : 0.01 / Number(outcome) ** 2); // roughly, of one outcome by luck

export function instant(bet, params) {
  const target = readTarget(bet, params.target);
  function judge(draw) {
    const result = smaller(point(draw, bet.rtp), HIGHEST_TARGET);
    return { result, won: result >= target };
  }
  return { multiplier: target * 100n, judge };
}
