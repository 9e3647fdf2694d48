// Whether a pair's client seed came through saving whole. Its rounds together tell.
import { replay } from "./replay.js";

// How much likelier the fits must be under a right seed, with one round in five falsified, than under a wrong one.
const SURE = 1_000;
const FALSIFIED = 1 / 5;
const MOST_WEIGHED = 100;

async function fits(game, round, draws) {
  try {
    return (await replay(game, round, draws(round.nonce))).outcomes.join() === round.outcomes.join();
  } catch (error) {
    return error.code === "moves" ? false : null; // any other fault is not the seed's, and is reported in its turn
  }
}

/** Whether another encoding could explain the rounds that do not fit. */
export async function isInDoubt(clientSeed, rounds, draws, games) {
  if (!/[^\0-\x7f]|\?/.test(clientSeed)) return false;
  let [odds, allFit] = [1, true];
  for (const round of rounds.slice(0, MOST_WEIGHED)) {
    const game = games.get(round.game);
    const fit = await fits(game, round, draws);
    if (fit === false) [odds, allFit] = [odds * FALSIFIED, false];
    if (fit && round.outcomes.length) {
      odds *= round.outcomes.reduce((gain, outcome) => gain / (game.chance?.(outcome) ?? 1 / 2), 1 - FALSIFIED);
    }
    if (odds >= SURE) return false;
  }
  return !allFit;
}
