// Rock, paper, scissors and coin flip: one draw a move, and the same price for every win.
import { below } from "./stream.js";
import { ONE, Refused } from "./terms.js";

const HANDS = ["rock", "paper", "scissors"];
const SIDES = ["heads", "tails"];

function compounded(base, wins) {
  const power = BigInt(wins);
  return ((base ** power * 100n) / ONE ** power) * 100n;
}

/** The places in `faces` of the player's move and of the draw that answers it. */
async function show(faces, move, draw, outcomes) {
  if (!faces.includes(move)) throw new Refused("moves", `"${move}" is not a move in this game.`);
  const drawn = below(await draw(), faces.length);
  outcomes.push(faces[drawn]);
  return [faces.indexOf(move), drawn];
}

export const rps = ({ edge }, params, draw, outcomes) => ({
  async play(move) {
    const [mine, theirs] = await show(HANDS, move, draw, outcomes);
    // Each hand beats the one listed before it.
    return ["level", "win", "loss"][(mine - theirs + 3) % 3];
  },
  multiplier: (wins) => compounded(2n * ONE - 3n * edge, wins),
});

export const flip = ({ rtp }, params, draw, outcomes) => ({
  async play(move) {
    const [called, landed] = await show(SIDES, move, draw, outcomes);
    return called === landed ? "win" : "loss";
  },
  multiplier: (wins) => compounded(2n * rtp, wins),
  mostWins: 10,
});
