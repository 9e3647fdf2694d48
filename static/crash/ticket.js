// The player's own bet: one button that is bet, withdraw or cash out.
import { local } from "../fair/language.js";
import { HIGHEST_TARGET } from "../fair/terms.js";
import { say } from "../fair/words.js";
import { decimal, hundredths, money, percent, times } from "../ui/amounts.js";
import { byId, write } from "../ui/dom.js";
import { shownMultiplier } from "./board.js";
import { isClosed, table } from "./stream.js";

// So that a late click on "Cash out" cannot land on "Bet", nor a double click on "Withdraw".
const GUARD_MS = { start: 1000, withdraw: 500, cashout: 0 };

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
  if (action === "start" && isClosed()) return say("Table closed");
  if (action === "start") return table.live && stage !== "betting" ? say("Bet on the next round") : say("Bet");
  if (action === "withdraw") return say("Withdraw");
  if (stage !== "flying") return say("Cash out");
  return say("Cash out {worth}", { worth: money(decimal(stake, 4) * BigInt(shownMultiplier())) });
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
  const typed = byId("id_target").value.trim();
  const stake = hundredths(byId("id_stake").value);
  const highest = stake && 100n + BigInt(maxProfit) / (stake * 100n);
  const target = typed ? hundredths(typed) : highest > HIGHEST_TARGET ? HIGHEST_TARGET : highest;
  const chance = target > 100n && percent(10_000n - BigInt(edge), 100n * target, target > 100_000n ? 6 : 2);
  if (!chance) return write(byId("target-chance"), "");
  if (stake && highest <= HIGHEST_TARGET && (!typed || target > highest)) {
    return write(byId("target-chance"), say("The max profit stops this stake at {target}.", { target: times(highest) }));
  }
  const values = { target: times(target), chance: `${chance}%` };
  const text = typed ? say("{target} is reached {chance} of the time.", values) : say("No target: out at {target} at the latest.", values);
  write(byId("target-chance"), text);
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  detail.parameters.commitments = [...document.querySelectorAll(".commitment code")].map((each) => each.textContent).join(" ");
});
