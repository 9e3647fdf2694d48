// The rules of a sitting, as `games/systems/rules.py` states them, in whole millionths of a chip.
// A plan is `{system, stake, rounds, loss, goal, onWin, onLoss}`. A limit may be null. `onWin` and `onLoss` are a
// custom system's changes, in hundredths of a percent, or null to reset.
// The house holds a stake to the balance and to its own limits, by refusing it.

const CENT = 10_000n;
const MIN_STAKE = 10n * CENT;
const WHOLE = 10_000n;

const atLeast = (least, value) => (value < least ? least : value);

function fibonacci(level) {
  let [units, following] = [1n, 1n];
  for (let n = 0n; n < level; n++) [units, following] = [following, units + following];
  return units;
}

const PROGRESSIONS = {
  flat: { units: () => 1n, afterWin: () => 0n, afterLoss: () => 0n },
  martingale: { units: (n) => 1n << n, afterWin: () => 0n, afterLoss: (n) => n + 1n },
  paroli: { units: (n) => 1n << n, afterWin: (n) => (n + 1n) % 3n, afterLoss: () => 0n },
  dalembert: { units: (n) => n + 1n, afterWin: (n) => atLeast(0n, n - 1n), afterLoss: (n) => n + 1n },
  fibonacci: { units: fibonacci, afterWin: (n) => atLeast(0n, n - 2n), afterLoss: (n) => n + 1n },
};

function nextStake(plan, { level, stake }, won) {
  if (plan.system === "custom") {
    const change = won ? plan.onWin : plan.onLoss;
    if (change === null) return { stake: plan.stake };
    const cents = ((stake / CENT) * (WHOLE + change)) / WHOLE;
    return { stake: atLeast(MIN_STAKE, cents * CENT) };
  }
  const { units, afterWin, afterLoss } = PROGRESSIONS[plan.system];
  const next = won ? afterWin(level) : afterLoss(level);
  return { level: next, stake: plan.stake * units(next) };
}

/** Where a sitting stands before its first bet. `stake` is always the next one. */
export const opening = (plan) => ({ played: 0, result: 0n, level: 0n, stake: plan.stake });

/** After one more bet, which paid `payout`. No bet here pays just its stake. */
export const after = (plan, now, payout) => ({
  played: now.played + 1,
  result: now.result + payout - now.stake,
  ...nextStake(plan, now, payout > now.stake),
});

/** Why the next stake is not placed, or null. */
export function ending({ rounds, loss, goal }, { played, result, stake }) {
  if (goal && result >= goal) return "reach";
  if (loss && stake > loss + result) return "broke";
  return played >= rounds ? "unfinished" : null;
}
