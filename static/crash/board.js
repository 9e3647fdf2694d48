// Draws the board between events. This is a picture: the server settles bets.
import { local } from "../fair/language.js";
import { say } from "../fair/words.js";
import { money, times } from "../ui/amounts.js";
import { byId, stillness, write } from "../ui/dom.js";
import { drawPlot, GROWTH } from "./plot.js";
import { isClosed, serverNow, table } from "./stream.js";

const STAGES = {
  offline: say("Connecting… A bet settles by its target meanwhile."),
  betting: say("Taking bets"),
  flying: say("In flight"),
  crashed: say("Crashed"),
  closed: byId("table").dataset.whyClosed,
};
const inSeconds = (seconds) => say("{seconds} s", { seconds });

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
      return { at: Number(cashed_at), own: player === own, label: player === own ? say("You {point}", { point }) : point };
    });
}

/** How this round ended for the player, since a crash after a cash-out is no loss. */
function drawOwnResult(climbing) {
  const { round, status, staked, paid } = byId("ticket").dataset;
  const ended = climbing && Number(round) === table.round.number ? status : "";
  let text = "";
  if (ended === "won") text = say("✓ You cashed out {payout}", { payout: money(BigInt(paid)) });
  if (ended === "lost") text = say("✕ You lost {stake}", { stake: money(BigInt(staked)) });
  write(byId("own-result"), text);
  byId("own-result").classList.toggle("won", ended === "won");
}

/** `target` is the player's, in hundredths, or null. */
export function drawBoard(target) {
  const stage = stageNow();
  const climbing = stage === "flying" || stage === "crashed";
  let readout = climbing ? times(shownMultiplier()) : "–";
  if (stage === "betting") {
    const left = Math.max(0, table.round.flies_at - serverNow());
    readout = inSeconds(stillness.matches ? Math.ceil(left / 1000) : local((left / 1000).toFixed(1)));
    byId("countdown").value = left * table.round.speed;
  }
  write(byId("readout"), readout);
  write(byId("stage"), STAGES[stage]);
  drawOwnResult(climbing);
  if (byId("sky").dataset.stage !== stage) byId("sky").dataset.stage = stage;
  if (!size) return;

  const scene = {
    width: size.width,
    height: size.height,
    multiplier: stage === "crashed" ? Number(table.round.crash_point) : inMotion() ? climbed() : 1,
    target: target && stage !== "closed" ? { at: Number(target) / 100, label: say("Target {target}", { target: times(target) }) } : null,
    exits: climbing ? exits() : [],
  };
  if (plotted !== (plotted = JSON.stringify(scene))) drawPlot({ ...scene, seconds: inSeconds });
}
