// Draws the board between events. This is a picture: the server settles bets.
import { local } from "../fair/language.js";
import { drawPlot, GROWTH } from "./plot.js";
import { isClosed, serverNow, table } from "./stream.js";
import { byId, say, times, write } from "./words.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

let size = null;
let plotted = "";
new ResizeObserver(([{ contentRect }]) => (size = contentRect)).observe(byId("plot").parentNode);

export const inMotion = () => table.live && table.round?.stage === "flying" && !stillness.matches;

/** The multiplier on show, in hundredths. */
export function shownMultiplier() {
  const { round } = table;
  if (round.crash_point) return Math.round(round.crash_point * 100);
  return Math.floor(100 * climbed());
}

const climbed = () => Math.exp(GROWTH * Math.max(0, serverNow() - table.round.flies_at) * table.round.speed);

function stageNow() {
  if (!table.live) return "offline";
  const stage = table.round?.stage;
  if (stage === "betting" || stage === "flying") return stage;
  return isClosed() ? "closed" : stage === "crashed" ? stage : "offline";
}

function exits() {
  const own = byId("table").dataset.player;
  return [...table.bets.values()]
    .filter((bet) => bet.cashed_at && bet.round === table.round.number)
    .map(({ player, cashed_at }) => {
      const point = times(Math.round(cashed_at * 100));
      return { at: Number(cashed_at), own: player === own, label: player === own ? say("you", { point }) : point };
    });
}

/** `target` is the player's, in hundredths, or null. */
export function drawSky(target) {
  const stage = stageNow();
  const climbing = stage === "flying" || stage === "crashed";
  let readout = climbing ? times(shownMultiplier()) : "–";
  if (stage === "betting") {
    const left = Math.max(0, table.round.flies_at - serverNow());
    readout = say("seconds", { seconds: stillness.matches ? Math.ceil(left / 1000) : local((left / 1000).toFixed(1)) });
    byId("countdown").value = left * table.round.speed;
  }
  write(byId("readout"), readout);
  write(byId("stage"), say(stage === "offline" ? "connecting" : stage));
  if (byId("sky").dataset.stage !== stage) byId("sky").dataset.stage = stage;
  if (!size) return;

  const scene = {
    width: size.width,
    height: size.height,
    multiplier: stage === "crashed" ? Number(table.round.crash_point) : inMotion() ? climbed() : 1,
    target: target && stage !== "closed" ? { at: Number(target) / 100, label: say("target", { target: times(target) }) } : null,
    exits: climbing ? exits() : [],
  };
  if (plotted !== (plotted = JSON.stringify(scene))) drawPlot({ ...scene, seconds: (seconds) => say("seconds", { seconds }) });
}
