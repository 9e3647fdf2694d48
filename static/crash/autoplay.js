// Auto-play presses the ordinary Bet button, so every bet is an ordinary one, and can be cashed out by hand.
import { showCost, showRun, whyStop } from "../rounds/stops.js";
import { hundredths } from "../ui/amounts.js";
import { upToDate } from "./refresh.js";
import { isClosed, table } from "./stream.js";
import { byId } from "./words.js";

const LOOK_EVERY_MS = 100;

// `sentAfter` is the ticket's bet when a new one was sent, and `bet` the run's own until it is settled.
// A run outlives its `ending` for as long as it has a bet to count.
let run = null;

/** In millionths. Null without a target, since nobody would be there to cash out. */
function stake() {
  const typed = hundredths(byId("id_stake").value);
  return typed && hundredths(byId("id_target").value) ? typed * 10_000n : null;
}

const stateCost = () => showCost(stake(), [BigInt(byId("table").dataset.edge), 10_000n]);

function end(ending) {
  if (!run || run.ending) return;
  run.ending = ending;
  showRun(run, ending);
}

function readAnswer({ bet = "" }) {
  const placed = bet !== run.sentAfter;
  run.sentAfter = null;
  if (placed) run.bet = bet;
  else if (run.ending === "unknown") showRun(run, (run.ending = "unanswered"));
  // A round that ended as the bet left is no reason to stop.
  else if (!document.querySelector("[data-refused=commitment_unseen]")) end("refused");
}

function countResult({ bet, status, staked, paid }) {
  if (bet !== run.bet) run.ending = "unknown"; // another tab has played on since
  else if (status === "won" || status === "lost") {
    run.played += 1;
    run.result += BigInt(paid) - BigInt(staked);
    if (run.ending === "unknown") run.ending = "unanswered";
  } else run.ending ??= "stopped";
  run.bet = null;
  showRun(run, run.ending);
}

function step() {
  if (!run || !upToDate()) return;
  const ticket = byId("ticket").dataset;
  if (run.sentAfter !== null) readAnswer(ticket);
  if (run.bet && (ticket.bet !== run.bet || ticket.status !== "open")) countResult(ticket);
  if (run.bet) return;
  const reason = whyStop(run, stake()) ?? (isClosed() || !byId("act") ? "refused" : null);
  if (reason) end(reason);
  if (run.ending) run = null;
  else if (table.live && byId("act").value === "start" && !byId("act").disabled) {
    run.sentAfter = ticket.bet ?? "";
    byId("act").click();
  }
}

byId("autoplay").addEventListener("submit", (event) => {
  event.preventDefault();
  run = { played: 0, result: 0n, sentAfter: null, bet: null, ending: null };
  showRun(run);
  byId("auto-stop").focus({ preventScroll: true });
  step();
});
byId("auto-stop").addEventListener("click", () => end("stopped"));
document.addEventListener("input", ({ target }) => {
  if (target.closest("#game")) end("changed");
  stateCost();
});
document.addEventListener("htmx:afterSwap", stateCost);
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail: { xhr } }) => {
    if (run && run.sentAfter !== null) end(xhr.status && xhr.status < 500 ? "refused" : "unknown");
  });
}
setInterval(step, LOOK_EVERY_MS);
stateCost();
