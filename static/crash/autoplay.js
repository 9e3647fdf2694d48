// A crash table, as auto-play drives it. Its bets can still be cashed out by hand.
import { autoPlay } from "../systems/run.js";
import { fixed, hundredths } from "../ui/amounts.js";
import { byId } from "../ui/dom.js";
import { upToDate } from "./refresh.js";
import { isClosed, table } from "./stream.js";

const button = () => table.live && byId("act").value === "start" && !byId("act").disabled && byId("act");
const whyClosed = () => isClosed() && byId("table").dataset.whyClosed;

/** Null without a target, since nobody would be there to cash out. */
function bet() {
  const target = hundredths(byId("id_target").value);
  return target ? { game: byId("table").dataset.table, target: fixed(target, 2) } : null;
}

function latest() {
  const { bet: id, status, staked = 0, paid = 0 } = byId("ticket").dataset;
  return { id, status, stake: BigInt(staked), payout: BigInt(paid) };
}

autoPlay({ bet, latest, upToDate, button, whyClosed });
