// The player's own bet: one button that is bet, withdraw or cash out.
import { local } from "../fair/language.js";
import { decimal, fixed, hundredths, percent, shown } from "../ui/amounts.js";
import { shownMultiplier } from "./sky.js";
import { isClosed, table } from "./stream.js";
import { byId, say, times, write } from "./words.js";

// So that a late click on "Cash out" cannot land on "Bet", nor a double click on "Withdraw".
const GUARD_MS = { start: 1000, withdraw: 500, cashout: 0 };
const HIGHEST_TARGET = 100_000_000n;

let wasBetting = null;
let changedAt = -Infinity;

/** The target to draw, in hundredths: that of the bet in this round, or else the one typed. */
export function ownTarget() {
  const { status, round, target } = byId("ticket").dataset;
  const inPlay = status === "open" || (status !== "withdrawn" && Number(round) === table.round?.number);
  const chosen = inPlay ? decimal(target, 2) : hundredths(byId("id_target").value);
  return chosen > 100n ? chosen : null;
}

function label(action, stake) {
  const stage = table.live && table.round?.stage;
  if (action === "start") return say(isClosed() ? "startClosed" : table.live && stage !== "betting" ? "startNext" : "start");
  if (action === "withdraw" || stage !== "flying") return say(action);
  const cents = decimal(stake, 2);
  return say("cashoutFor", { worth: shown(fixed(cents * BigInt(shownMultiplier()), 4, cents % 100n ? 4 : 2)) });
}

export function drawButton() {
  const button = byId("act");
  if (!button) return;
  const { status, round, stake, target } = byId("ticket").dataset;
  if (status === "open" && table.live && table.round) {
    const flown = table.round.number > round || (table.round.number == round && table.round.stage !== "betting");
    button.value = flown ? "cashout" : "withdraw";
  }
  const betting = button.value === "start";
  if (wasBetting !== null && betting !== wasBetting) changedAt = performance.now();
  wasBetting = betting;
  // A bet's stake and target are fixed once it is placed, here or in another tab.
  for (const id of ["id_stake", "id_target", "half", "double"]) byId(id).disabled = !betting;
  if (!betting && (byId("id_stake").value !== local(stake) || byId("id_target").value !== local(target))) {
    [byId("id_stake").value, byId("id_target").value] = [local(stake), local(target)];
    drawChance();
  }
  const barred = performance.now() - changedAt < GUARD_MS[button.value] || (betting && isClosed());
  if (barred && document.activeElement === button) button.form.focus({ preventScroll: true });
  button.disabled = barred;
  button.className = button.value === "cashout" ? "cashout" : "primary";
  write(button, label(button.value, stake));
  if (table.live && !isClosed()) document.querySelector("#game [data-refused=table_closed]")?.remove();
}

export function drawChance() {
  const { edge, maxProfit } = byId("table").dataset;
  const [typed, stake] = [byId("id_target").value.trim(), hundredths(byId("id_stake").value)];
  const highest = stake && 100n + BigInt(maxProfit) / (stake * 100n);
  const target = typed ? hundredths(typed) : highest > HIGHEST_TARGET ? HIGHEST_TARGET : highest;
  const chance = target > 100n && percent(10_000n - BigInt(edge), 100n * target, target > 100_000n ? 6 : 2);
  write(byId("target-chance"), chance ? say(typed ? "chance" : "highest", { target: times(target), chance: `${chance}%` }) : "");
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  detail.parameters.commitments = [...document.querySelectorAll(".commitment code")].map((each) => each.textContent).join(" ");
});
