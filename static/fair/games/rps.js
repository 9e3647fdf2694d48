// Rock, paper, scissors: each hand beats the one listed before it.
import { compounded, show } from "../ladder.js";
import { ONE } from "../terms.js";
import { phrase } from "../words.js";

export const name = phrase("RPS");
export const chance = () => 1 / 3; // roughly, of one outcome by luck

export const run = ({ edge }, params, draw, outcomes) => ({
  async play(move) {
    const [mine, theirs] = await show(["rock", "paper", "scissors"], move, draw, outcomes);
    return ["level", "win", "loss"][(mine - theirs + 3) % 3];
  },
  multiplier: (wins) => compounded(2n * ONE - 3n * edge, wins),
});
