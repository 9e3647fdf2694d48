// The player's own bet: one button that is bet, withdraw or cash out.
import { fixed, grouped, hundredths, percent } from "../ui/amounts.js";
import { shownMultiplier } from "./sky.js";
import { table } from "./stream.js";

// So that a late click on "Cash out" cannot land on "Bet", nor a double click on "Withdraw".
const GUARD_MS = { start: 1000, withdraw: 500, cashout: 0 };
const byId = (id) => document.getElementById(id);

let wasBetting = null;
let changedAt = -Infinity;
let refreshing = false;

export function drawButton() {
  const button = byId("act");
  if (!button) return;
  const { status, round, stake } = byId("ticket").dataset;
  if (status === "open" && table.live) {
    const flown = table.round.number > round || (table.round.number == round && table.round.stage !== "betting");
    button.value = flown ? "cashout" : "withdraw";
  }
  let label = "Withdraw";
  if (button.value === "cashout") {
    const flying = table.live && table.round.stage === "flying";
    const worth = flying ? hundredths(stake) * BigInt(shownMultiplier()) : null;
    label = `Cash out ${worth ? grouped(fixed(worth, 4, hundredths(stake) % 100n ? 4 : 2)) : ""}`;
  } else if (button.value === "start") {
    label = table.live && table.round?.stage !== "betting" ? "Bet on the next round" : "Bet";
  }
  const betting = button.value === "start";
  if (wasBetting !== null && betting !== wasBetting) changedAt = performance.now();
  wasBetting = betting;
  const guarded = performance.now() - changedAt < GUARD_MS[button.value];
  // A bet's stake and target are fixed once it is placed.
  for (const id of ["id_stake", "id_target", "half", "double"]) byId(id).disabled = !betting;
  if (guarded && document.activeElement === button) button.form.focus({ preventScroll: true });
  button.disabled = guarded;
  button.className = button.value === "cashout" ? "cashout" : "primary";
  if (button.textContent !== label) button.textContent = label;
}

export function drawChance() {
  const { edge, maxProfit } = byId("table").dataset;
  const [typed, stake] = [byId("id_target").value.trim(), hundredths(byId("id_stake").value)];
  const highest = stake && 100n + BigInt(maxProfit) / (stake * 100n);
  const target = typed ? hundredths(typed) : highest > 100_000_000n ? 100_000_000n : highest;
  const chance = target > 100n && percent(10_000n - BigInt(edge), 100n * target, target > 100_000n ? 6 : 2);
  byId("target-chance").textContent = chance ? `x${grouped(fixed(target, 2))} is reached ${chance}% of the time.` : "";
}

/** Asks for the ticket again when the stream knows better than the page. */
export function refreshIfBehind(event) {
  const { bet, status, round } = byId("ticket").dataset;
  const streamed = table.bets.get(bet)?.status;
  const over = table.live && (table.round?.number > round || event.gone?.includes(bet));
  const settled = status === "open" && (over || (streamed && streamed !== "open"));
  if (refreshing || !settled || byId("game").matches(".htmx-request")) return;
  refreshing = true;
  htmx
    .ajax("GET", location.pathname, { source: "#ticket", target: "#ticket", select: "#ticket", swap: "outerHTML" })
    .catch(() => {}) // the page has already said that there was no answer
    .finally(() => (refreshing = false));
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  detail.parameters.commitments = [...document.querySelectorAll(".commitment code")].map((each) => each.textContent).join(" ");
});
