// Auto-play's panel, `rounds/autoplay.html`: the plan that it holds, and a run's progress.
import { say, worded } from "../fair/words.js";
import { ambiguity, hundredths, tappable, units } from "../ui/amounts.js";
import { byId } from "../ui/dom.js";
import { lockTabs } from "./tabs.js";

const MOST_ROUNDS = 1000;
const MOST_RISE = 100_000n; // percent
const RESULT_HERE = "\ufffc"; // stands in a sentence for the node that replaces it
const DOUBLE_TAP_MS = 500;
export const IN_DOUBT = say("The last bet may be missing from this total.");
const NO_BET = say("Set a stake and a target first.");
const BAD_CHANGE = say("Use a change above −100 percent, such as 100 or −12.5, or leave it empty to reset.");

// A reader gives undefined for text that it cannot use.
const readRounds = (text) => (/^\d+$/.test(text) && text >= 1 && text <= MOST_ROUNDS ? Number(text) : undefined);
const readLimit = (text) => (text ? units(text, 6) || undefined : null);

function readChange(text) {
  if (!text || byId("auto-system").value !== "custom") return null;
  const size = units(text.replace(/^[-−+]/, "").replace(/%$/, ""), 2);
  if (size === null) return undefined;
  const change = /^[-−]/.test(text) ? -size : size;
  return change > -10_000n && change <= MOST_RISE * 100n ? change : undefined;
}

const FIELDS = {
  onWin: ["auto-on-win", readChange, BAD_CHANGE],
  onLoss: ["auto-on-loss", readChange, BAD_CHANGE],
  rounds: ["auto-rounds", readRounds, say("Rounds: use a whole number from 1 to {most}.", { most: MOST_ROUNDS })],
  loss: ["auto-loss", readLimit, say("Stop at loss: use an amount such as 5.00, or leave it empty.")],
  goal: ["auto-profit", readLimit, say("Stop at profit: use an amount such as 5.00, or leave it empty.")],
};

/** In millionths, or 0n where there is none. */
export const typedStake = () => (hundredths(byId("id_stake").value) ?? 0n) * 10_000n;

/** The panel as a plan of `rules.js` with this unit, and the first `problem` with it. Marks the fields at fault. */
export function readPlan(stake) {
  const plan = { system: byId("auto-system").value, stake };
  for (const [name, [id, read, advice]] of Object.entries(FIELDS)) {
    const text = byId(id).value.trim();
    plan[name] = read(text);
    byId(id).ariaInvalid = plan[name] === undefined ? "true" : null;
    if (plan[name] === undefined) plan.problem ??= worded(ambiguity(text)) || advice;
  }
  if (!stake) plan.problem ??= NO_BET;
  return plan;
}

let justStarted = false;

/** Until a double tap is over, nothing moves under the finger, and neither button takes the second press. */
export function watchRun() {
  const [bar, stop] = [byId("auto-run"), byId("auto-stop")];
  justStarted = true;
  bar.focus({ preventScroll: true });
  setTimeout(() => {
    justStarted = false;
    byId("auto-start").disabled = !stop.disabled;
    if (document.activeElement !== bar) return; // the player has gone on to something else
    stop.focus({ preventScroll: true });
    for (const part of [byId("ticket"), bar, document.querySelector(".table-top .felt")]) part?.scrollIntoView({ block: "nearest" });
  }, DOUBLE_TAP_MS);
}

/** With `why`, the run places no more bets. */
export function showRun({ played, result }, { rounds, why, inDoubt }) {
  const most = Math.max(played, rounds);
  Object.assign(byId("auto-progress"), { max: most, value: played });
  const progress = say("{played} of {rounds} played, result {result}.", { played, rounds: most, result: RESULT_HERE });
  const [before, after] = [progress, why, inDoubt && IN_DOUBT].filter(Boolean).join(" ").split(RESULT_HERE);
  byId("auto-status").replaceChildren(before, tappable(result, { withSign: true }), after);
  byId("auto-start").disabled = !why || justStarted;
  byId("auto-stop").disabled = Boolean(why);
  lockTabs(!why);
}

export function lockSystem(locked) {
  for (const id of ["auto-system", "auto-on-win", "auto-on-loss"]) byId(id).disabled = locked;
}

/** Shows what belongs to the chosen system. */
export function showSystem() {
  for (const part of document.querySelectorAll("[data-system]")) part.hidden = part.dataset.system !== byId("auto-system").value;
}
