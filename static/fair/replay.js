// One round of any seed-pair game, played again from its draws.
import { showAmount } from "./amounts.js";
import { ONE, Refused, UnknownRules, payoutAt, readBet } from "./terms.js";
import { phrase } from "./words.js";

const tooLate = (move) => new Refused("moves", phrase("\"{move}\" comes after the round had ended.", { move }));

async function playRun(start, bet, params, moves, draw) {
  const outcomes = [];
  const run = await start(bet, params, draw, outcomes);
  let [status, multiplier, wins] = ["open", ONE, 0];
  for (const move of moves) {
    if (status !== "open") throw tooLate(move);
    if (move === "cashout") {
      if (wins === 0) throw new Refused("moves", phrase("A run cannot be cashed out before a win."));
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

function betUnder(game, round) {
  if (!game) throw new UnknownRules(phrase("The rules of \"{game!s}\" are not known here, so it was not replayed.", { game: round.game }));
  return readBet(round, game.versions);
}

/** What `round` (terms, params, stake, moves) comes to under `game`, a module of games/, written as an export writes it. */
export async function replay(game, round, draw) {
  const bet = betUnder(game, round);
  const play = game.run ? playRun : playInstant;
  const { outcomes, status, multiplier } = await play(game.run ?? game.instant, bet, round.params, round.moves, draw);
  const payout = status === "open" ? null : showAmount(payoutAt(bet, multiplier), 6);
  return { outcomes, status, multiplier: showAmount(multiplier, 4), payout };
}

/** Refuses the terms that can be judged without the seed. */
export async function requireAllowed(game, round) {
  const bet = betUnder(game, round);
  await (game.run ?? game.instant)(bet, round.params, async () => 0n, []);
}
