// Adds each bet that settles on this page to the sitting.
import { count } from "../rounds/sitting.js";
import { byId } from "../ui/dom.js";

const first = byId("ticket").dataset;
const settledEarlier = first.status === "open" ? null : first.bet;

document.addEventListener("htmx:afterSwap", () => {
  const { bet, status, staked, paid, expected } = byId("ticket").dataset;
  if (bet !== settledEarlier && (status === "won" || status === "lost")) count({ id: bet, stake: staked, payout: paid, expected });
});
