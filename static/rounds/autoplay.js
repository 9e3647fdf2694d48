// Auto-play presses the ordinary Bet button, so every bet is an ordinary round.
import { hundredths } from "../ui/amounts.js";
import { byId, cost, quote } from "./quote.js";
import { showCost, showRun, whyStop } from "./stops.js";

const PAUSE_MS = 350;

let run = null;

const stake = () => (quote() && (hundredths(byId("id_stake").value) ?? 0n) * 10_000n) || null;
const stateCost = () => showCost(stake(), quote() && cost(quote()));

function finish(ending) {
  clearTimeout(run.timer);
  showRun(run, ending);
  run = null;
}

function stop(ending) {
  if (!run) return;
  // A bet on its way is a real round, so it is counted before the run ends.
  if (run.waiting) run.ending ??= ending;
  else finish(ending);
}

function bet() {
  const ending = whyStop(run, stake());
  if (ending) return finish(ending);
  showRun(run);
  run.waiting = true;
  byId("start").click();
}

function afterBet({ target }) {
  if (!run || target.id !== "game") return;
  run.waiting = false;
  const round = target.dataset;
  if (round.id && round.id !== run.last) {
    run.last = round.id;
    run.played += 1;
    run.result += BigInt(round.payout) - BigInt(round.stake);
  }
  const ending = run.lost ? "unanswered" : round.fresh ? (run.ending ?? whyStop(run, stake())) : "refused";
  if (ending) return finish(ending);
  showRun(run);
  clearTimeout(run.timer);
  run.timer = setTimeout(bet, PAUSE_MS);
}

/** The bet may have been placed all the same, so the total waits for a look at the board. */
function afterSilence() {
  if (!run) return;
  if (run.lost) return finish("unknown");
  clearTimeout(run.timer);
  run.lost = run.waiting = true;
  const look = () => htmx.ajax("GET", location.pathname, { source: "#game", target: "#game", swap: "outerHTML" });
  run.timer = setTimeout(() => look().catch(() => {}), PAUSE_MS); // a failure comes back here as an event
}

if (byId("autoplay")) {
  byId("autoplay").addEventListener("submit", (event) => {
    event.preventDefault();
    if (run) return;
    run = { played: 0, result: 0n, last: byId("game").dataset.id };
    bet();
    if (run) byId("auto-stop").focus({ preventScroll: true });
  });
  byId("auto-stop").addEventListener("click", () => stop("stopped"));
  document.addEventListener("input", ({ target }) => (target.closest("#game") ? stop("changed") : stateCost()));
  document.addEventListener("fairhand:quote", stateCost);
  document.addEventListener("htmx:afterSettle", afterBet);
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) document.addEventListener(failure, afterSilence);
  stateCost();
}
