// Auto-play's stop conditions, and the panel that asks for them: `rounds/autoplay.html`.
// A run is `{played, result}`, and amounts are millionths of a chip.
import { worded } from "../fair/words.js";
import { ambiguity, nearest, units } from "../ui/amounts.js";
import { chips, say, signed } from "./words.js";

const MOST_ROUNDS = 1000;
const FIELD_AT_FAULT = { badLoss: "auto-loss", badProfit: "auto-profit" };
const byId = (id) => document.getElementById(id);

function sentence(key, values) {
  const readings = key in FIELD_AT_FAULT && ambiguity(byId(FIELD_AT_FAULT[key]).value);
  return readings ? worded(readings) : say(byId("autoplay"), key, values);
}

/** The limits as they stand in the panel now, or the `problem` with them. */
function limits() {
  const [rounds, loss, profit] = ["rounds", "loss", "profit"].map((name) => byId(`auto-${name}`).value.trim());
  if (!/^\d+$/.test(rounds) || rounds < 1 || rounds > MOST_ROUNDS) return { problem: "badRounds" };
  if (loss && !units(loss, 6)) return { problem: "badLoss" };
  if (profit && !units(profit, 6)) return { problem: "badProfit" };
  return { rounds: Number(rounds), loss: units(loss, 6), profit: units(profit, 6) };
}

/** Ask before every bet: the key of the reason not to place it, or null. */
export function whyStop({ played, result }, stake) {
  const { problem, rounds, loss, profit } = limits();
  if (problem) return problem;
  if (!stake) return "noBet";
  if (profit && result >= profit) return "atProfit";
  if (played >= rounds) return "finished";
  return loss && stake - result > loss ? "atLoss" : null;
}

/** States what a whole run would cost. `cost` is a bet's edge as [numerator, denominator]. */
export function showCost(stake, cost) {
  const { problem = stake && cost ? null : "noBet", rounds } = limits();
  const staked = problem ? 0n : stake * BigInt(rounds);
  byId("auto-cost").textContent = problem
    ? sentence(problem, { most: MOST_ROUNDS })
    : sentence("cost", { cost: chips(nearest(staked * cost[0], cost[1])), staked: chips(staked) });
}

/** Shows a run's progress, and with an `ending` (a key of the panel's) that it is over. */
export function showRun({ played, result }, ending = null) {
  const rounds = Math.max(played, limits().rounds ?? 0);
  Object.assign(byId("auto-progress"), { max: rounds || 1, value: played });
  const progress = sentence("progress", { played, rounds, result: signed(result) });
  byId("auto-status").textContent = ending ? `${progress} ${sentence(ending, { most: MOST_ROUNDS })}` : progress;
  byId("auto-start").disabled = !ending;
  byId("auto-stop").disabled = Boolean(ending);
}
