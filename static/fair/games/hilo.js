// Hi-Lo: each call is on the rank of the next card.
import { below } from "../stream.js";
import { ONE, Refused, readChoice } from "../terms.js";
import { phrase } from "../words.js";

export const name = phrase("Hi-Lo");
export const chance = () => 1 / 52; // roughly, of one outcome by luck

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const MOST_SKIPS = 500;

/** The calls open on a rank, each with the lowest and highest rank that win it. */
function callsOn(rank) {
  if (rank === 1) return new Map([["higher", [2, 13]], ["same", [1, 1]]]);
  if (rank === 13) return new Map([["same", [13, 13]], ["lower", [1, 12]]]);
  return new Map([["higher", [rank, 13]], ["lower", [1, rank]]]);
}

export async function run({ rtp }, params, draw, outcomes) {
  const pricing = readChoice(params, "pricing", ["classic", "flat"]);
  async function deal() {
    const card = below(await draw(), 52);
    outcomes.push(RANKS[card >> 2] + "CDHS"[card % 4]);
    return (card >> 2) + 1;
  }
  let rank = await deal();
  let [skips, numerator, denominator] = [0, 1n, 1n];

  async function play(move) {
    if (move === "skip") {
      if (++skips > MOST_SKIPS) throw new Refused("moves", phrase("A round allows {most} skips.", { most: MOST_SKIPS }));
      rank = await deal();
      return "level";
    }
    const [low, high] = callsOn(rank).get(move) ?? [];
    if (!low) throw new Refused("moves", phrase("\"{move}\" is not a move on {card}.", { move, card: outcomes.at(-1) }));
    rank = await deal();
    if (rank < low || rank > high) return "loss";
    const winners = BigInt(high - low + 1);
    numerator *= pricing === "flat" ? 13n : 1300n / winners;
    denominator *= pricing === "flat" ? winners : 100n;
    return "win";
  }

  function multiplier() {
    const fourPlaces = (rtp * numerator) / denominator;
    return pricing === "flat" ? fourPlaces : fourPlaces - (fourPlaces % (ONE / 100n));
  }
  return { play, multiplier };
}
