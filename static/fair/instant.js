// Dice and limbo: one draw settles the bet. Each gives its multiplier and a judge of that draw.
import { parseAmount, smaller } from "./amounts.js";
import { point } from "./crash.js";
import { below } from "./stream.js";
import { Refused, readTarget, requireWithinCap } from "./terms.js";

export function dice(bet, { target: text, side }) {
  if (side !== "under" && side !== "over") {
    throw new Refused("terms", "The side must be under or over.");
  }
  const target = parseAmount(text, 2, "The target");
  const winners = side === "under" ? target : 10_000n - target;
  const multiplier = winners < 1n ? 0n : (bet.rtp * 10_000n) / winners;
  if (multiplier < 10_100n) {
    throw new Refused("terms", `A bet on ${side} ${text} cannot win x1.01 or more.`);
  }
  requireWithinCap(bet, multiplier);
  function judge(draw) {
    const result = BigInt(below(draw, 10_000));
    return { result, won: side === "under" ? result < target : result >= target };
  }
  return { multiplier, judge };
}

export function limbo(bet, params) {
  const target = readTarget(bet, params.target);
  function judge(draw) {
    const result = smaller(point(draw, bet.rtp), 100_000_000n);
    return { result, won: result >= target };
  }
  return { multiplier: target * 100n, judge };
}
