// What the seed-pair games add to the bet panel.
import "./first-seed.js";
import "./first-throw.js";
import "./play.js";
import "./double-taps.js";
import { payOut } from "./motion.js";
import { count } from "./sitting.js";

const settled = () => document.getElementById("game").dataset;
const beforeThisPage = settled().id;

// htmx posts to the form's address, not to the one on the button, which names the throw.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const thrown = detail.triggeringEvent?.submitter?.dataset.throw;
  if (thrown) detail.parameters.throw = thrown;
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const round = settled();
  if (target.id !== "game" || !round.id || round.id === beforeThisPage) return;
  count(round);
  if (round.fresh && round.payout !== "0") payOut(BigInt(round.payout));
});
