// Asks for the player's ticket again whenever the house may know better than the page.
import { say } from "../fair/words.js";
import { byId } from "../ui/dom.js";
import { mayHaveActed, onFailure } from "../ui/requests.js";
import { showTrouble } from "../ui/site.js";
import { table } from "./stream.js";

const NOT_RECEIVED = say("The house did not get that. Try again: a repeat never acts twice.");

const accountedFor = new Set(); // bets under the player's name that a ticket has been fetched since
let inDoubt = false;
let unanswered = null; // the ticket as it stood when a press got no answer
let connectedBefore = false;
let refreshing = false;

/** Whether the ticket can be acted on: nothing is on its way, and no answer went missing. */
export const upToDate = () => !inDoubt && !refreshing && !byId("game").matches(".htmx-request");

const standing = () => `${byId("ticket").dataset.bet} ${byId("ticket").dataset.status}`;

function overtaken() {
  const { bet, status, round, counts } = byId("ticket").dataset;
  if (status !== "open") return false;
  const streamed = table.bets.get(bet);
  if (!streamed) return table.round?.number > round;
  return streamed.status !== "open" || (counts !== undefined && counts !== String(Boolean(streamed.seed)));
}

export function refreshIfBehind(event) {
  const { player } = byId("table").dataset;
  const { bet } = byId("ticket").dataset;
  if (!player || !table.live) return;
  accountedFor.add(bet);
  // While the stream was away, another tab may have played a whole round.
  if (event.whole) [inDoubt, connectedBefore] = [inDoubt || connectedBefore, true];
  if (event.gone?.includes(bet) && byId("ticket").dataset.status === "open") inDoubt = true;
  const unknown = [...table.bets.values()].filter((each) => each.player === player && !accountedFor.has(each.id));
  if (refreshing || byId("game").matches(".htmx-request") || !(inDoubt || unknown.length || overtaken())) return;
  const before = byId("ticket");
  [refreshing, inDoubt] = [true, false];
  htmx
    .ajax("GET", location.pathname, { source: "#ticket", target: "#ticket", select: "#ticket", swap: "outerHTML" })
    .catch(() => {}) // the page has already said that there was no answer
    .finally(() => {
      refreshing = false;
      if (byId("ticket") === before) return void (inDoubt = true);
      for (const { id } of unknown) accountedFor.add(id);
      // The swap has cleared the page's warning, and the press must not look like a dead button.
      if (unanswered === standing()) showTrouble(NOT_RECEIVED);
      unanswered = null;
    });
}

onFailure(({ requestConfig, xhr }) => {
  if (!mayHaveActed(xhr)) return; // and a new ticket would clear its reason from view
  inDoubt = true;
  if (requestConfig.verb === "post") unanswered = standing();
});
// What the stream told while a request was out has not been acted on yet.
document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "game" && setTimeout(refreshIfBehind, 0, {}));
