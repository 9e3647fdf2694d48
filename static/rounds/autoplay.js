// Auto-play presses the ordinary Bet button, so every bet is an ordinary round.
import { fixed, grouped, hundredths, nearest, units } from "../ui/amounts.js";
import { byId, cost, quote } from "./quote.js";

const MOST_ROUNDS = 1000;
const PAUSE_MS = 350;
const chips = (millionths) => grouped(fixed(millionths, 6));

let run = null;

/** What the panel asks for; throws a message for the player where it cannot be read. */
function readPlan() {
  const typed = byId("auto-rounds").value.trim();
  const rounds = /^\d+$/.test(typed) ? Number(typed) : 0;
  if (rounds < 1 || rounds > MOST_ROUNDS) throw `Rounds: use a whole number from 1 to ${MOST_ROUNDS}.`;
  const [loss, profit] = ["loss", "profit"].map((name) => {
    const text = byId(`auto-${name}`).value.trim();
    if (text && !units(text, 6)) throw `Stop at ${name}: use an amount such as 5.00, or leave it empty.`;
    return units(text, 6);
  });
  const stake = hundredths(byId("id_stake").value);
  if (!stake || !quote()) throw "Set a stake and a target first.";
  return { rounds, loss, profit, stake: stake * 10_000n };
}

function stateCost() {
  if (run) return null;
  try {
    const plan = readPlan();
    const staked = plan.stake * BigInt(plan.rounds);
    const [share, of] = cost(quote());
    byId("auto-cost").textContent =
      `Expected cost: ${chips(nearest(staked * share, of))} chips, on ${chips(staked)} staked. ` +
      "A stop can shorten the run; it does not change what each round costs.";
    return plan;
  } catch (problem) {
    if (typeof problem !== "string") throw problem;
    byId("auto-cost").textContent = problem;
    return null;
  }
}

function show(ending = "") {
  Object.assign(byId("auto-progress"), { max: run.rounds, value: run.played });
  byId("auto-status").textContent = `${run.played} of ${run.rounds} played, result ${chips(run.result)}. ${ending}`;
  byId("auto-start").disabled = !ending;
  byId("auto-stop").disabled = Boolean(ending);
}

function finish(ending) {
  clearTimeout(run.timer);
  show(ending);
  run = null;
  stateCost();
}

function stop(ending) {
  if (!run) return;
  // A bet on its way is a real round, so it is counted before the run ends.
  if (run.waiting) run.ending = ending;
  else finish(ending);
}

function bet() {
  run.waiting = true;
  byId("start").click();
}

function afterBet({ target }) {
  if (!run || target.id !== "game") return;
  run.waiting = false;
  const { fresh, stake, payout } = byId("game").dataset;
  if (!fresh) return finish("Stopped: the bet was refused.");
  run.played += 1;
  run.result += BigInt(payout) - BigInt(stake);
  if (run.loss && -run.result >= run.loss) return finish("Stopped at your loss limit.");
  if (run.profit && run.result >= run.profit) return finish("Stopped at your profit limit.");
  if (run.played >= run.rounds) return finish("Finished.");
  if (run.ending) return finish(run.ending);
  show();
  clearTimeout(run.timer);
  run.timer = setTimeout(bet, PAUSE_MS);
}

if (byId("autoplay")) {
  byId("autoplay").addEventListener("submit", (event) => {
    event.preventDefault();
    const plan = stateCost();
    if (!plan) return;
    run = { ...plan, played: 0, result: 0n };
    show();
    byId("auto-stop").focus({ preventScroll: true });
    bet();
  });
  byId("auto-stop").addEventListener("click", () => stop("Stopped."));
  document.addEventListener("input", ({ target }) =>
    target.closest("#game") ? stop("Stopped: the bet was changed.") : stateCost(),
  );
  document.addEventListener("fairhand:quote", stateCost);
  document.addEventListener("htmx:afterSettle", afterBet);
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, () => run && finish("Stopped: the house did not answer."));
  }
  stateCost();
}
