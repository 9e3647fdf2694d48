// Dice: one roll from 0.00 to 99.99, under a target or over it.
import { parseAmount } from "../amounts.js";
import { below } from "../stream.js";
import { Refused, readChoice, requireWithinCap } from "../terms.js";
import { phrase } from "../words.js";

export const name = phrase("Dice");
export const chance = () => 1 / 10_000; // roughly, of one outcome by luck

export function instant(bet, params) {
  const side = readChoice(params, "side", ["under", "over"]);
  const target = parseAmount(params.target, 2, phrase("The target"));
  const winners = side === "under" ? target : 10_000n - target;
  const multiplier = winners < 1n ? 0n : (bet.rtp * 10_000n) / winners;
  if (multiplier < 10_100n) {
    throw new Refused("terms", phrase("A bet on {side} {target} cannot win x1.01 or more.", { side, target: params.target }));
  }
  requireWithinCap(bet, multiplier);
  function judge(draw) {
    const result = BigInt(below(draw, 10_000));
    return { result, won: side === "under" ? result < target : result >= target };
  }
  return { multiplier, judge };
}
