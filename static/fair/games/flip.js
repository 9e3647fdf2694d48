// Coin flip: a right call wins, and the tenth cashes out.
import { compounded, show } from "../ladder.js";
import { phrase } from "../words.js";

export const name = phrase("Coin flip");
export const chance = () => 1 / 2; // roughly, of one outcome by luck

export const run = ({ rtp }, params, draw, outcomes) => ({
  async play(move) {
    const [called, landed] = await show(["heads", "tails"], move, draw, outcomes);
    return called === landed ? "win" : "loss";
  },
  multiplier: (wins) => compounded(2n * rtp, wins),
  mostWins: 10,
});
