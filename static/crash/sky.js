// Draws the countdown and the curve between events. This is a picture: the server settles bets.
import { serverNow, table } from "./stream.js";

const GROWTH = 0.00006;
const byId = (id) => document.getElementById(id);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const inMotion = () => table.live && table.round?.stage === "flying" && !stillness.matches;

/** The multiplier on show, in hundredths. */
export function shownMultiplier() {
  const { round } = table;
  if (round.crash_point) return Math.round(round.crash_point * 100);
  return Math.floor(100 * Math.exp(GROWTH * Math.max(0, serverNow() - round.flies_at) * round.speed));
}

function drawCurve(multiplier) {
  const flown = Math.log(multiplier) / GROWTH;
  const [width, height] = [Math.max(flown * 1.1, 10_000), Math.max((multiplier - 1) * 1.25, 1)];
  const points = Array.from({ length: 33 }, (_, step) => {
    const ms = (flown * step) / 32;
    return `${(100 * ms) / width} ${100 - (100 * (Math.exp(GROWTH * ms) - 1)) / height}`;
  });
  byId("curve").setAttribute("d", `M${points.join("L")}`);
  byId("under-curve").setAttribute("d", `M${points.join("L")}V100z`);
}

function caption() {
  const stage = table.round?.stage;
  if (!table.live) return "Connecting… A bet settles by its target meanwhile.";
  if (stage === "betting") return "Taking bets";
  if (stage === "flying") return "In flight";
  return table.next ? "✕ Crashed" : byId("table").dataset.closed;
}

export function drawSky() {
  const { round, live } = table;
  const climbing = live && (round?.stage === "flying" || round?.stage === "crashed");
  const multiplier = climbing ? shownMultiplier() / 100 : 1;
  let readout = climbing ? `x${round.crash_point ?? multiplier.toFixed(2)}` : "–";
  if (live && round?.stage === "betting") readout = `${(Math.max(0, round.flies_at - serverNow()) / 1000).toFixed(1)} s`;
  byId("readout").textContent = readout;
  byId("stage").textContent = caption();
  byId("sky").dataset.stage = live ? round?.stage : "offline";
  drawCurve(stillness.matches && round?.stage === "flying" ? 1 : multiplier);
}
