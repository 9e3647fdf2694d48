// Motion is decoration: the page holds the result from the start, and no move waits for it.
import { signed } from "../ui/amounts.js";
import { byId, element, stillness } from "../ui/dom.js";

export const BRIEF_MS = 300;

/** Calls `move` after each answer that played something, unless motion is unwanted. */
export function onResult(move) {
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id === "game" && target.dataset.fresh && !stillness.matches) move();
  });
}

function centre(id) {
  const { x, y, width, height } = byId(id).getBoundingClientRect();
  return `${x + width / 2}px ${y + height / 2}px`;
}

/** Sends a payout from the board to the balance. */
export function payOut(amount) {
  if (stillness.matches) return;
  const chip = element("span", { className: "payout", ariaHidden: "true" }, signed(amount));
  const from = centre("status");
  const to = centre("balance");
  document.body.append(chip);
  const path = [{ translate: from, opacity: 0 }, { opacity: 1, offset: 0.15 }, { opacity: 1, offset: 0.85 }, { translate: to, opacity: 0 }];
  chip.animate(path, { duration: 2 * BRIEF_MS, easing: "ease-in-out" }).onfinish = () => chip.remove();
}
