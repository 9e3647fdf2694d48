// A ladder's first throw places the bet, so its price follows the stake as typed, which the max profit may cut.
import { say } from "../fair/words.js";
import { hundredths, money, times } from "../ui/amounts.js";
import { byId } from "../ui/dom.js";

document.addEventListener("input", ({ target }) => {
  const terms = target.id === "id_stake" && document.querySelector("[data-first-pays]")?.dataset;
  const cents = terms && hundredths(byId("id_stake").value);
  if (!cents) return;
  const uncut = cents * BigInt(terms.firstPays); // hundredths times ten-thousandths are millionths
  const most = cents * 10_000n + BigInt(terms.maxProfit);
  const payout = uncut < most ? uncut : most;
  for (const button of document.querySelectorAll(".hands .move")) {
    button.querySelector("b").textContent = times(payout / cents, 4);
    button.querySelector(".cap").textContent = payout === most ? say(", capped at {payout}", { payout: money(payout) }) : "";
  }
});
