// One round of any seed-pair game, played again from its draws.
import { showAmount } from "./amounts.js";
import { flip, rps } from "./guesses.js";
import { hilo } from "./hilo.js";
import { dice, limbo } from "./instant.js";
import { ONE, Refused, UnknownRules, payoutAt, readBet } from "./terms.js";

const RUNS = new Map(Object.entries({ hilo, rps, flip }));
const INSTANTS = new Map(Object.entries({ dice, limbo }));
const tooLate = (move) => new Refused("moves", `"${move}" comes after the round had ended.`);

async function playRun(start, bet, params, moves, draw) {
  const outcomes = [];
  const run = await start(bet, params, draw, outcomes);
  let [status, multiplier, wins] = ["open", ONE, 0];
  for (const move of moves) {
    if (status !== "open") throw tooLate(move);
    if (move === "cashout") {
      if (wins === 0) throw new Refused("moves", "A run cannot be cashed out before a win.");
      status = "won";
      continue;
    }
    const result = await run.play(move);
    if (result === "loss") [status, multiplier] = ["lost", 0n];
    if (result === "win") {
      multiplier = run.multiplier(++wins);
      if (wins === run.mostWins || bet.stake * multiplier >= bet.cap) status = "won";
    }
  }
  return { outcomes, status, multiplier };
}

async function playInstant(start, bet, params, moves, draw) {
  const { multiplier, judge } = start(bet, params);
  if (moves.length) throw tooLate(moves[0]);
  const { result, won } = judge(await draw());
  const outcomes = [showAmount(result, 2)];
  return { outcomes, status: won ? "won" : "lost", multiplier: won ? multiplier : 0n };
}

/** What `round` (game, terms, params, stake, moves) comes to, written as an export writes it. */
export async function replay(round, draw) {
  const start = RUNS.get(round.game) ?? INSTANTS.get(round.game);
  if (!start) throw new UnknownRules(`"${round.game}" is not one of the house's games.`);
  const bet = readBet(round);
  const play = RUNS.has(round.game) ? playRun : playInstant;
  const { outcomes, status, multiplier } = await play(start, bet, round.params, round.moves, draw);
  const payout = status === "open" ? null : showAmount(payoutAt(bet, multiplier), 6);
  return { outcomes, status, multiplier: showAmount(multiplier, 4), payout };
}

/** Refuses the terms that can be judged without the seed. */
export function requireAllowed(round) {
  const bet = readBet(round);
  INSTANTS.get(round.game)?.(bet, round.params);
}
