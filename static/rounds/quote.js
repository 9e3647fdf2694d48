// Keeps a one-draw game's price in step with its inputs.
import { fixed, grouped, percent } from "../ui/amounts.js";

export const WHOLE = 10_000n;
export const byId = (id) => document.getElementById(id);

let current = null;

/** The bet that the form would place: {ways, of, multiplier}, or null while it makes no sense. */
export const quote = () => current;

/** The share of a stake that this bet costs, as [numerator, denominator]. */
export const cost = ({ ways, of, multiplier }) => [of * WHOLE - ways * multiplier, of * WHOLE];

/** `price(edited, rtp)` updates the other inputs after an edit, and returns the new quote. */
export function priceWith(price) {
  const update = (edited) => {
    current = price(edited, WHOLE - BigInt(byId("price").dataset.edge));
    byId("true-edge").textContent = current ? `${percent(...cost(current), 4)}%` : "–";
    const label = byId("quote");
    if (label) {
      label.textContent = current
        ? `· ${percent(current.ways, current.of, 4)}% for x${grouped(fixed(current.multiplier, 4))}`
        : "";
    }
    document.dispatchEvent(new Event("fairhand:quote"));
  };
  document.addEventListener("input", ({ target }) => target.closest("#game") && update(target.id));
  document.addEventListener("htmx:afterSwap", () => update(null));
  update(null);
}
